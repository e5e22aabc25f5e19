"""Help, settings and privacy."""
