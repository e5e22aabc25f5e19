"""What a replay is made of, whichever game it records."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from games.errors import InputError, quote
from games.typed import read_number, tidy

_SIDE = re.compile(r"(?<=\d) [.\s]* ( [a-z]* ) $", re.VERBOSE)  # what ends `63 black` or `63.`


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

    number: int
    """The move's number in the file, which both sides' moves may share. Buttons hold the step."""
    side: str
    """The colour that acts."""
    label: str
    """For the menu of moves."""
    draw: Callable[[str, View, tuple[Row, ...]], Reply]
    """Takes the heading, the view and the controls."""
    buttons: Callable[[], tuple[Button, ...]]
    """What can be done with this position."""


def typed_step(frames: Sequence[Frame], typed: str) -> int:
    """The step, from 1, that somebody means by `63`, `63 black` or `end`.

    No text is the first step, and so is 1 in a game whose numbers start later.
    Raises `InputError` if the game has no such move.
    """
    text = tidy(typed).lower()
    if text in ("", "1", "end"):
        return len(frames) if text == "end" else 1
    side = found[1] if (found := _SIDE.search(text)) else ""
    number = read_number(_SIDE.sub("", text), "The move")
    for step, frame in enumerate(frames, 1):
        if frame.number == number and frame.side.lower().startswith(side):
            return step
    first, last = frames[0], frames[-1]
    raise InputError(
        f"There is no move {quote(text)}: this game runs from {first.number} to {last.number}. "
        f"Write it like `{first.number}`, `{first.number} {first.side}` or `end`."
    )
