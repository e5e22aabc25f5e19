"""Backgammon, at the table and as a replay."""
