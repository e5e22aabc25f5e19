"""`/tile`: sharing tiles."""
