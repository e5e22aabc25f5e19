"""A screenshot in, a backgammon position out. Only `reader` and what it uses need numpy."""
