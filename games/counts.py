"""Counts and lists, as a sentence gives them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """Write a count, like `1 point` or `1,200 points`. The plural must be a plain `s`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(items: Sequence[str], separator: str = " or ") -> str:
    """Join the first few items of a list that may be long, and say how many more there are."""
    shown, more = separator.join(items[:4]), len(items) - 4
    return f"{shown} {'or' if separator == ' or ' else 'and'} {more:,} more" if more > 0 else shown
