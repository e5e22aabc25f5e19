"""The direction of play, from how often real games have stacks on each point."""

from dataclasses import replace

import numpy as np

from games.backgammon.board import BAR, Checkers, Side
from screenshots.networks import Array, weights
from screenshots.reading import Reading

STAGES, TALLEST = 10, 4
_PIPS_A_STAGE = 20
_SURE = 6  # log odds against the next direction


def stage_and_stacks(checkers: Checkers) -> tuple[int, Array, Array]:
    """Return where a side's stacks count in a table by stage of the game, place and height."""
    pips = sum(point * count for point, count in enumerate(checkers))
    stage = min(pips // _PIPS_A_STAGE, STAGES - 1)
    return stage, np.arange(BAR + 1), np.minimum(checkers, TALLEST)


def in_likeliest_direction(reading: Reading) -> Reading:
    """Choose among the four directions in which the same checkers can be played."""
    ways = [reading, reading.mirrored(), reading.swapped(), reading.swapped().mirrored()]
    best, *others = sorted(ways, key=_likelihood, reverse=True)
    rivals = [way for way in others if way.board != best.board]
    is_close = any(_likelihood(best) - _likelihood(way) < _SURE for way in rivals)
    return replace(best, is_direction_doubtful=is_close)


def _likelihood(reading: Reading) -> float:
    table = weights("direction")
    places = [stage_and_stacks(reading.board.checkers(side)) for side in Side]
    return float(sum(table["stages"][at[0]] + table["stacks"][at].sum() for at in places))
