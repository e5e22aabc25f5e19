"""The controls of a replay. `key` is its row, and games and moves count from 1."""

from dataclasses import dataclass
from typing import Literal

from bot.core.controls import Control
from bot.core.styles import Style

LAST_MOVE = -1


@dataclass(frozen=True)
class ShowMove(Control):
    """Start, Back, Next, Picture or Text. `move` may be `LAST_MOVE`."""

    NAME = "replay"
    key: str
    style: Style
    game: int
    move: int


@dataclass(frozen=True)
class PickMove(Control):
    """One of the menus. Each value is a game and a move, such as `2 14`."""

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
