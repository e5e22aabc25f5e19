"""Keeps a list or a dictionary in step with its copy, for as long as both sides hold it."""

import sys
from collections.abc import Collection
from itertools import count
from operator import is_
from typing import Any

from . import plain

_MOST = 1000  # every message looks through them all


def _holders(entry: tuple[Any, list[Any]]) -> int:
    return sys.getrefcount(entry[0])


_ONLY_OURS = _holders(([], []))


class Containers:
    """Those that have crossed, by number, each with its contents as the other side knows them."""

    def __init__(self, first_number: int) -> None:
        """One side takes the odd numbers, and the other the even ones."""
        self._unused = count(first_number, 2)
        self._entries: dict[int, tuple[Any, list[Any]]] = {}
        self._numbers: dict[int, int] = {}

    def get(self, number: int) -> Any:
        """`None` if it is not known."""
        return self._entries.get(number, (None,))[0]

    def number_of(self, container: Any) -> int:
        """A new one if it has none."""
        return self._numbers.get(id(container)) or next(self._unused)

    def follow(self, number: int, container: Any) -> list[Any]:
        """Note that both sides know its present contents, and give those."""
        items = plain.contents(container)
        self._entries[number] = (container, items)
        self._numbers[id(container)] = number
        return items

    def changed(self) -> list[Any]:
        """Those whose contents the other side does not know."""
        return [
            container for container, known in self._entries.values() if _differs(container, known)
        ]

    def unheld(self) -> list[int]:
        """The numbers of those that no code here holds any more."""
        return [number for number, entry in self._entries.items() if _holders(entry) <= _ONLY_OURS]

    def oldest(self, spared: Collection[int]) -> list[int]:
        """The numbers of those past the limit."""
        return [number for number in self._entries if number not in spared][:-_MOST]

    def forget(self, numbers: list[int]) -> None:
        """They are mere copies from now on."""
        for number in self._entries.keys() & numbers:
            self._numbers.pop(id(self._entries.pop(number)[0]), None)


def _differs(container: Any, known: list[Any]) -> bool:
    now = plain.contents(container)
    return len(now) != len(known) or not all(map(is_, now, known))
