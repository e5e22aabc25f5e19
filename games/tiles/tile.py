"""Square tiles with a number on each edge."""

from collections.abc import Iterable
from typing import NamedTuple

from games.errors import InputError, quote
from games.typed import whole_number, whole_numbers


class Tile(NamedTuple):
    """A tile as it lies on the table."""

    north: int
    east: int
    south: int
    west: int


def make_tile(numbers: Iterable[int], north: int = 1) -> Tile:
    """Lay down four edge numbers, listed clockwise, with entry `north` on top.

    Raises `InputError` unless they are four whole numbers from 1 to 99, and `north` is 1 to 4.
    """
    edges = whole_numbers(numbers, 4, "A tile")
    for place, edge in enumerate(edges, 1):
        if not 1 <= edge <= 99:
            raise InputError(f"Entry {place} is {quote(edge)}, but tile numbers run from 1 to 99.")
    north = whole_number(north, "North")
    if not 1 <= north <= 4:
        raise InputError(
            f"North is {quote(north)}, but it must be 1, 2, 3 or 4. "
            "It says which of the four numbers goes on top."
        )
    return Tile(*edges[north - 1 :], *edges[: north - 1])
