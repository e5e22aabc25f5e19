"""What a replay is made of, whichever game it records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.replies import Button, Reply, Row
from bot.core.styles import Style, View


class StoredGame(NamedTuple):
    """One game of a file: its line in the menu, and the JSON from which its kind makes frames."""

    title: str
    data: str


@dataclass(frozen=True)
class Recording:
    """A file that has been read. `kind` is a key of `KINDS`, and `summary` is the first reply."""

    kind: str
    summary: str
    games: Sequence[StoredGame]


@dataclass(frozen=True)
class Frame:
    """One step of a replay. It is drawn only when somebody goes there."""

    label: str
    """For the menu of moves."""
    draw: Callable[[str, View, tuple[Row, ...]], Reply]
    """Takes the heading, the view and the controls."""
    buttons: Callable[[Style], tuple[Button, ...]]
    """What can be done with this position."""
