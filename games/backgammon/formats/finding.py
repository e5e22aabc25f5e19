"""What each kind of ID offers, so that it can be picked out of a message."""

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
    """Raises `InputError` if the ID is damaged."""


@dataclass(frozen=True, kw_only=True)
class IdFormat:
    """How one kind of ID is recognised, whole or damaged."""

    find: Callable[[str], Iterator[Found]]
    """Takes a whole message, and gives the first ID for each way of writing one."""
    resembles: Callable[[str], bool]
    """Whether a lone word, in which no format finds anything, was meant as this kind of ID."""
    read: Callable[[str], Position]
    """Reads such a word, or raises the `InputError` that names its damage."""


def first_of_each(
    patterns: list[re.Pattern[str]], text: str, read: Callable[[str], Position]
) -> Iterator[Found]:
    """Where each pattern first matches. `read` is for what its group `id` holds."""
    for pattern in patterns:
        if match := pattern.search(text):
            yield Found(match.start(), partial(read, match["id"]))
