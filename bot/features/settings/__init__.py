"""`/settings`: how a person likes their boards."""
