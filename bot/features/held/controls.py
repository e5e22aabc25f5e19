"""The buttons whose data is held. `key` is its row."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class PlayThrough(Control):
    """The play_through feature answers it, with the moves as an animation."""

    NAME = "through"
    key: str


@dataclass(frozen=True)
class OpenReplay(Control):
    """The replay feature answers it, and posts a file that was sent in place of a position."""

    NAME = "replay.open"
    key: str
