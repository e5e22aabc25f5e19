"""The move generator, which is fast enough for a search. `tally.py` explains how."""
