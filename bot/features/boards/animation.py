"""Play through: several moves as an animation, with the moves written under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.core.controls import Control
from bot.core.replies import File, Reply
from bot.core.styles import Home
from bot.features.boards import packing
from games.backgammon.position import write_dice
from games.backgammon.rules import Play
from games.checkers.notation import write_move
from games.counts import counted

MAX_FRAMES = 200
_LISTED = 30  # as many as fit a phone's screen under the picture


@dataclass(frozen=True)
class Moves:
    """The frames of an animation: each a position and a move, packed by `packing`."""

    game: Literal["backgammon", "checkers"]
    frames: list[str]

    @property
    def can_be_played_through(self) -> bool:
        """Whether there are at least two frames, and few enough for a worker's memory."""
        return 2 <= len(self.frames) <= MAX_FRAMES


class PlayThrough(Control):
    """The button that shows the moves as an animation."""

    NAME = "through"
    key: str


class ShareAnimation(Control):
    """The button that posts the animation in the channel. `key` is as in `PlayThrough`."""

    NAME = "through.share"
    key: str


def animation_reply(moves: Moves, home: Home = "right") -> Reply:
    """Draw a GIF with a frame for each turn."""
    gif, written = _GAMES[moves.game](moves.frames, home)
    listed = "; ".join(written[:_LISTED]) + "; …" * (len(written) > _LISTED)
    count = counted(len(written), "turn")
    alt = f"Animation of {count} of {moves.game}: {listed}"
    return Reply(f"{count}: `{listed}`", (File("moves.gif", gif, alt),))


def _backgammon(frames: Sequence[str], home: Home) -> tuple[bytes, list[str]]:
    from renderers import backgammon_picture  # text must not wait for Pillow

    turns = [
        (position, play or Play()) for position, play in map(packing.unpack_backgammon, frames)
    ]
    written = [
        f"{write_dice(position.dice)}: {play}" if position.dice else str(play)
        for position, play in turns
    ]
    return backgammon_picture.animation(turns, home_left=home == "left"), written


def _checkers(frames: Sequence[str], _: Home) -> tuple[bytes, list[str]]:
    from renderers import checkers_picture

    moves = [(position, move) for position, move, _flipped in map(packing.unpack_checkers, frames)]
    written = [write_move(position.variant, move) if move else "…" for position, move in moves]
    return checkers_picture.animation(moves), written


_GAMES = {"backgammon": _backgammon, "checkers": _checkers}
