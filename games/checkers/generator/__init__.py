"""Finds the legal moves, fast enough for a search. `tally.py` explains how."""
