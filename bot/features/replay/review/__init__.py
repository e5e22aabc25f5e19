"""The review of a backgammon match, or of a game of checkers."""
