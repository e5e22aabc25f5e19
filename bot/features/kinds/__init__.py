"""The kinds of game, and all that differs between them."""
