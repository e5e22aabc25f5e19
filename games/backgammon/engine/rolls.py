"""The equity of each of the 21 rolls, and so the luck of one."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from games.backgammon.analysis import PLIES
from games.backgammon.engine import sage
from games.backgammon.engine.search import rank_at_depth, rank_at_one_ply
from games.backgammon.position import ROLLS, Dice, Position, ways_to_roll
from games.backgammon.rules import Play


class NextRoll(NamedTuple):
    """A roll, the play that looks best with it, and the equity that this leaves the roller."""

    dice: Dice
    play: Play
    equity: float


def next_rolls(position: Position) -> list[NextRoll]:
    """Rate each roll, in the order of `ROLLS`. Their average is the equity of no double."""
    rolls = []
    for dice in ROLLS:
        rolled = replace(position, dice=dice, offer=None)
        (best,) = rank_at_depth(rolled, rank_at_one_ply(rolled)[:1], PLIES - 1)
        rolls.append(NextRoll(dice, best.play, best.equity))
    return rolls


def average(rolls: Sequence[NextRoll]) -> float:
    """Return the mean equity over the 36 ways in which two dice fall."""
    return sum(roll.equity * ways_to_roll(roll.dice) for roll in rolls) / 36


def luck(position: Position, *, is_opening: bool) -> float:
    """Return the equity that the position's roll gains over an average one, at 1-ply."""
    assert position.dice
    if is_opening:  # it is no double, and the opponent might have had it
        rolls = [dice for dice in ROLLS if dice[0] != dice[1]]
        other = replace(position, turn=position.turn.other)
        usual = (
            fmean(_one_ply_equity(position, dice) - _one_ply_equity(other, dice) for dice in rolls)
            / 2
        )
    else:
        usual = sum(_one_ply_equity(position, dice) * ways_to_roll(dice) for dice in ROLLS) / 36
    return _one_ply_equity(position, position.dice) - usual


def _one_ply_equity(position: Position, dice: Dice) -> float:
    return max(equity for equity, _, _ in sage.one_ply_values(position, dice))
