"""Positions, notations, rules and engines. Nothing here draws."""

from games.errors import InputError

__all__ = ["InputError"]
