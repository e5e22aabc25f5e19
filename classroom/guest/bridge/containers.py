"""Keeps a list or a dictionary in step with its copy, for as long as both sides use it."""

import sys
from itertools import count
from operator import is_
from typing import Any

from . import plain


def _holders(entry: tuple[Any, list[Any]]) -> int:
    return sys.getrefcount(entry[0])


_ONLY_OURS = _holders(([], []))


class Containers:
    """The containers that have crossed, by number, with the contents that the other side knows."""

    def __init__(self, first_number: int) -> None:
        """Start with none. One side takes the odd numbers, and the other the even ones."""
        self._unused = count(first_number, 2)
        self._entries: dict[int, tuple[Any, list[Any]]] = {}
        self._numbers: dict[int, int] = {}

    def get(self, number: int) -> Any:
        """Find a container by its number, or give `None`."""
        return self._entries.get(number, (None,))[0]

    def number_of(self, container: Any) -> int:
        """Give a container's number, or a new one if it has none."""
        return self._numbers.get(id(container)) or next(self._unused)

    def follow(self, number: int, container: Any) -> list[Any]:
        """Note that both sides know its present contents, and give those."""
        items = plain.contents(container)
        self._entries[number] = (container, items)
        self._numbers[id(container)] = number
        return items

    def changed(self) -> list[Any]:
        """List the containers whose contents the other side does not know."""
        return [
            container for container, known in self._entries.values() if _differs(container, known)
        ]

    def unheld(self) -> list[int]:
        """List the numbers of the containers that no code here uses any more."""
        return [number for number, entry in self._entries.items() if _holders(entry) <= _ONLY_OURS]

    def forget(self, numbers: list[int]) -> None:
        """Stop keeping these containers in step."""
        for number in self._entries.keys() & numbers:
            self._numbers.pop(id(self._entries.pop(number)[0]), None)


def _differs(container: Any, known: list[Any]) -> bool:
    now = plain.contents(container)
    return len(now) != len(known) or not all(map(is_, now, known))
