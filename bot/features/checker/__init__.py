"""`/checker`: sharing a checkerboard or a position."""
