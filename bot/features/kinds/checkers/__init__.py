"""Checkers in any variant, at the table and as a replay."""
