"""The analysis of a checkers position, and stepping through its lines."""
