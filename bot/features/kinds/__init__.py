"""The kinds of game that `/play` and `/replay` know. `registry.py` lists them."""
