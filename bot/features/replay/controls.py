"""The controls of a replay. `key` is its row, and games count from 1.

So does `move`, which is a step of the replay. Readers see the file's own number instead.
"""

from dataclasses import dataclass
from typing import Literal

from bot.core.controls import Control
from bot.core.styles import Style

LAST_MOVE = -1

Part = Literal["play", "cube"]
"""One turn of backgammon can hold a mistake of each kind."""


@dataclass(frozen=True)
class ShowMove(Control):
    """Start, Back, Next, Picture or Text. `move` may be `LAST_MOVE`."""

    NAME = "replay"
    key: str
    style: Style
    game: int
    move: int


@dataclass(frozen=True)
class ShareMove(Control):
    """Posts a move in the channel, as its reader sees it."""

    NAME = "replay.move.share"
    key: str
    style: Style
    game: int
    move: int


@dataclass(frozen=True)
class PickMove(Control):
    """One of the menus. A value is a game and a move, as in `2 14`, and may add a `Part`."""

    NAME = "replay.pick"
    key: str
    style: Style
    menu: Literal["move", "game", "mistake"]


@dataclass(frozen=True)
class OpenGoToForm(Control):
    """Go to…, with `game` filled in."""

    NAME = "replay.ask"
    key: str
    style: Style
    game: int


@dataclass(frozen=True)
class GoToForm(Control):
    """The form that holds a game and a move."""

    NAME = "replay.go"
    key: str
    style: Style


@dataclass(frozen=True)
class StartReview(Control):
    """Has the engine rate both players: in a whole match, or else in one `game`."""

    NAME = "replay.review"
    key: str
    game: int | None = None


@dataclass(frozen=True)
class ShareReview(Control):
    """Posts a finished review in the channel."""

    NAME = "replay.share"
    key: str
    game: int | None = None


@dataclass(frozen=True)
class ReviewAgain(Control):
    """Replaces a review that an earlier release has made."""

    NAME = "replay.again"
    key: str


@dataclass(frozen=True)
class ListMistakes(Control):
    """A page of one player's mistakes. Page 0 is the first, in a message of its own."""

    NAME = "replay.mistakes"
    key: str
    seat: int
    page: int
    game: int | None = None


@dataclass(frozen=True)
class ShowMistake(Control):
    """Back or Next, under a mistake."""

    NAME = "replay.mistake"
    key: str
    game: int
    move: int
    part: Part


@dataclass(frozen=True)
class ShareMistake(Control):
    """Posts a mistake in the channel."""

    NAME = "replay.mistake.share"
    key: str
    game: int
    move: int
    part: Part


@dataclass(frozen=True)
class SaveMistakes(Control):
    """The practice feature answers it, and keeps one player's mistakes for the presser."""

    NAME = "practice.save"
    key: str
    seat: int
    game: int | None = None
