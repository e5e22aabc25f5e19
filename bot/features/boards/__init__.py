"""Showing a position: backgammon, checkers and tiles."""
