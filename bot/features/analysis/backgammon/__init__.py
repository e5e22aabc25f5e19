"""The analysis of a backgammon position."""
