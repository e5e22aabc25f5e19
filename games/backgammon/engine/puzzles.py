"""Positions for a quiz, found by self-play."""

import random

from games.backgammon.analysis import PlayAnalysis, Rated
from games.backgammon.engine.search import analyze_fully, rank_at_one_ply
from games.backgammon.position import Position, with_dice
from games.backgammon.rules import apply_play

_CLEAR, _OBVIOUS = 0.04, 0.15  # how far the best play may lie ahead of the second


def find_puzzle(seed: int) -> tuple[Position, PlayAnalysis]:
    """Find a roll for White whose best play is clear but not obvious, with its analysis."""
    rng = random.Random(seed)
    while True:
        position, turns_to_skip = Position(), rng.randint(4, 24)
        while not position.result:
            position = with_dice(position.for_roller(), (rng.randint(1, 6), rng.randint(1, 6)))
            screened = rank_at_one_ply(position)
            turns_to_skip -= 1
            if turns_to_skip < 0 and _is_instructive(screened):
                analysis = analyze_fully(position)
                if _is_instructive(list(analysis.ranked)):
                    return position, analysis
            position = apply_play(position, screened[0].play)


def _is_instructive(ranked: list[Rated]) -> bool:
    return (
        len(ranked) >= 4
        and 0.2 < ranked[0].chances.win < 0.8
        and _CLEAR <= ranked[0].equity - ranked[1].equity <= _OBVIOUS
    )
