"""Exercises as teachers already have them: a statement, with tests or with input and output."""
