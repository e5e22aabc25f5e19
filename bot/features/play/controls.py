"""The controls of `/play` and `/games`. `key` is a game's row."""

from dataclasses import dataclass

from bot.core.controls import Control
from bot.core.styles import Style
from bot.features.kinds.table import Verb
from games.levels import Level


@dataclass(frozen=True)
class GameControl(Control):
    """Any control on a game. It counts only while the game is still at this `version`."""

    NAME = "play"
    key: str
    version: int
    verb: Verb
    detail: str | None = None
    """Only tells two controls with the same verb apart."""
    value: str | None = None
    """What a button chooses: a move, a switch, a resignation, or the verb that the tutor held."""


@dataclass(frozen=True)
class Switch(Control):
    """One of a table's options, on the private message of a player who is not on turn."""

    NAME = "play.switch"
    key: str
    value: str


@dataclass(frozen=True)
class StudyGame(Control):
    """Review or Replay, under a finished game."""

    NAME = "play.review"
    key: str
    review_game: int | None = None
    """For a kind that is reviewed by game. Without it, such a kind opens as a replay."""


@dataclass(frozen=True)
class PlayTheBot(Control):
    """Starts a game where nobody could accept a challenge. `kind` is a key of `KINDS`."""

    NAME = "play.bot"
    kind: str
    points: int
    level: Level
    style: Style


@dataclass(frozen=True)
class PostGame(Control):
    """The menu of `/games`. Each value is a game's key."""

    NAME = "play.post"
