"""The comparison of two plays, and the causes of their difference."""

from dataclasses import dataclass, replace
from itertools import pairwise

from games.backgammon.analysis import Chances, PlayAnalysis, Rated
from games.backgammon.engine import sage
from games.backgammon.engine.rolls import NextRoll, next_rolls
from games.backgammon.engine.search import analyze_plays
from games.backgammon.position import Position
from games.backgammon.rules import Play, apply_play


@dataclass(frozen=True)
class Sources:
    """The better play's lead in equity, in four parts that add up to it."""

    wins: float
    gammons_won: float
    gammons_lost: float
    cube: float


@dataclass(frozen=True)
class Comparison:
    """Two plays, the better one first, within the analysis of their roll."""

    analysis: PlayAnalysis
    plays: tuple[Rated, Rated]
    replies: tuple[list[NextRoll], list[NextRoll]]
    """The opponent's rolls after each, or none after a play that ends the game."""
    sources: Sources


def compare(position: Position, first: Play, second: Play) -> Comparison:
    """Compare two plays, both at the full depth."""
    analysis = analyze_plays(position, (first, second))
    better, worse = sorted(analysis.asked, key=analysis.ranked.index)
    replies = _replies(position, better.play), _replies(position, worse.play)
    return Comparison(analysis, (better, worse), replies, _sources(position, better, worse))


def _replies(position: Position, play: Play) -> list[NextRoll]:
    after = apply_play(position, play)
    return [] if after.result else next_rolls(after)


def _sources(position: Position, better: Rated, worse: Rated) -> Sources:
    """Split the lead into its causes, by changing one kind of chance at a time."""
    to: Chances = better.chances
    wins = replace(worse.chances, win=to.win)
    gammons = replace(wins, gammon=to.gammon, backgammon=to.backgammon)
    steps = [sage.cubeless_equity(position, each) for each in (worse.chances, wins, gammons, to)]
    gains = [after - before for before, after in pairwise(steps)]
    return Sources(gains[0], gains[1], gains[2], cube=better.equity - worse.equity - sum(gains))
