"""Tournaments between a class's checkers programs."""
