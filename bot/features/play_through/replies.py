"""Several moves as an animation, with the moves written under it."""

from collections.abc import Sequence

from bot.core.replies import File, Reply
from bot.core.styles import Home
from bot.features.backgammon import packing as backgammon
from bot.features.checker import packing as checker
from bot.features.held.moves import Moves
from games.backgammon.position import write_dice
from games.backgammon.rules import Play
from games.checkers.notation import write_move
from games.counting import counted
from renderers import backgammon_picture, checkers_picture

_LISTED = 30  # as many as fit a phone's screen under the picture


def animation_reply(moves: Moves, home: Home = "right") -> Reply:
    """A GIF with a frame for each turn."""
    gif, written = _GAMES[moves.game](moves.frames, home)
    listed = "; ".join(written[:_LISTED]) + "; …" * (len(written) > _LISTED)
    count = counted(len(written), "turn")
    alt = f"Animation of {count} of {moves.game}: {listed}"
    return Reply(f"{count}: `{listed}`", (File("moves.gif", gif, alt),))


def _backgammon(frames: Sequence[str], home: Home) -> tuple[bytes, list[str]]:
    turns = [(position, play or Play()) for position, play in map(backgammon.unpack, frames)]
    written = [
        f"{write_dice(position.dice)}: {play}" if position.dice else str(play)
        for position, play in turns
    ]
    return backgammon_picture.animation(turns, home_left=home == "left"), written


def _checkers(frames: Sequence[str], _: Home) -> tuple[bytes, list[str]]:
    moves = [(position, move) for position, move, _flipped in map(checker.unpack, frames)]
    written = [write_move(position.variant, move) if move else "…" for position, move in moves]
    return checkers_picture.animation(moves), written


_GAMES = {"backgammon": _backgammon, "checkers": _checkers}
