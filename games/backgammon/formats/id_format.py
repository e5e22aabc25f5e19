"""The interface of an ID format, by which an ID is found in a message."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from games.backgammon.position import Position


class Found(NamedTuple):
    """An ID in a text. It is not read yet, since only the first one counts."""

    start: int
    read: Callable[[], Position]
    """The function that reads it, and raises `InputError` if it is damaged."""


@dataclass(frozen=True, kw_only=True)
class IdFormat:
    """The functions that find and read one kind of ID, whole or damaged."""

    find: Callable[[str], Iterator[Found]]
    """The function that finds, in a message, the first ID for each way of writing one."""
    resembles: Callable[[str], bool]
    """Whether a lone word, in which no format finds anything, was meant as this kind of ID."""
    read: Callable[[str], Position]
    """The function that reads such a word, or raises an `InputError` that names its damage."""


def first_of_each(
    patterns: list[re.Pattern[str]], text: str, read: Callable[[str], Position]
) -> Iterator[Found]:
    """Yield each pattern's first match. `read` will get the text of its group `id`."""
    for pattern in patterns:
        if match := pattern.search(text):
            yield Found(match.start(), partial(read, match["id"]))
