"""What somebody asks about a backgammon position, typed or packed into a button."""

from typing import NamedTuple

from bot.features.analysis.rivals import split_rivals
from bot.features.backgammon.packing import pack_play, unpack, unpack_play
from bot.features.backgammon.replies import read_options
from games.backgammon.analysis import check_analysable
from games.backgammon.notation import implied_roll, read_turns
from games.backgammon.position import Position, with_dice
from games.backgammon.rules import Play, apply_play
from games.errors import InputError


class Question(NamedTuple):
    """A position, and up to two plays of its roll to rate."""

    position: Position
    plays: tuple[Play, ...] = ()

    @property
    def with_roll(self) -> Position:
        """The position. Raises `InputError` if it has no dice to play."""
        if not self.position.dice:
            raise InputError("That is a cube decision. For plays, give the dice.")
        return self.position


def read_question(position: Position | str | None, moves: str | None, dice: str | None) -> Question:
    """The position has its roller as White. The plays are the last of `moves`, and any after `vs`.

    Raises `InputError` for a wrong option, or a position that the engine cannot rate.
    """
    moves, rival = split_rivals(moves)
    start, turns = read_options(position, moves, dice)
    before, play = turns[-1] if turns else (start, None)
    if play and not before.dice:
        before = with_dice(before, implied_roll(before, play))
    check_analysable(before)
    plays = [play] if play else []
    if play and rival:
        plays.append(_read_rival(before, play, rival))
    return Question(before.for_roller(), tuple(plays))


def _read_rival(position: Position, play: Play, text: str) -> Play:
    (_, rival), *later = read_turns(position, text)
    if later:
        raise InputError("After `vs` comes one play of the same roll, and no later turn.")
    if apply_play(position, rival) == apply_play(position, play):
        raise InputError(f"Both are the same play, `{play}`. Give two that differ.")
    return rival


def pack_plays(*plays: Play) -> str | None:
    """For a control's field, or a menu's value."""
    return ",".join(map(pack_play, plays)) or None


def unpacked(packed: str, plays: str | None = None) -> Question:
    """From `pack`, which may hold a play, and from `pack_plays`."""
    position, play = unpack(packed)
    if plays:
        return Question(position, tuple(map(unpack_play, plays.split(","))))
    return Question(position, (play,) if play else ())
