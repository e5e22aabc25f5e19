"""The engine's review of a backgammon match."""
