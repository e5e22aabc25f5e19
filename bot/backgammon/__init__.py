"""`/backgammon`: sharing a position."""
