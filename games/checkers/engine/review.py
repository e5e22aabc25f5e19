"""Finds the moves of a game that lost material by force, or missed a shot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.checkers.engine.analysis import Analysis, Outcome, analyse
from games.checkers.evaluation import MAN
from games.checkers.line import Line
from games.checkers.notation import write_legal
from games.checkers.position import Position
from games.checkers.rules import Move, legal_moves
from games.checkers.variants import Colour

Decision = tuple[int, Position, Move]
"""A move's number from 1, the position before it, and the move."""

_FIRST_LOOK, _SECOND_LOOK = 50_000, 400_000  # nodes


@dataclass(frozen=True)
class Mistake:
    """A move that is provably worse than the best one. Both are written out."""

    number: int
    side: Colour
    made: str
    made_outcome: Outcome
    best: str
    best_outcome: Outcome
    is_missed_shot: bool
    """If not, the move made loses material or the game."""
    cost: int
    """In the units of `evaluation`."""

    @property
    def mark(self) -> str:
        """`??` where it costs two men or more, or the game, and otherwise `?`."""
        return "??" if self.cost >= 2 * MAN else "?"


class Verdict(NamedTuple):
    """How deep a decision was searched, and what was wrong with it."""

    depth: int
    mistake: Mistake | None


def decisions(line: Line) -> list[Decision]:
    """The moves for which there was a choice."""
    played = enumerate(zip(line.positions, line.moves, strict=False), 1)
    return [
        (number, position, move)
        for number, (position, move) in played
        if move and len(legal_moves(position)) > 1 and position.pieces(position.turn.other)
    ]


def judge(batch: Sequence[Decision]) -> list[Verdict]:
    """A suspect move gets a second, deeper look. Raises `InputError` as `analyse` does."""
    verdicts = []
    for number, position, move in batch:
        analysis = analyse(position, [move], 1, _FIRST_LOOK)
        if analysis.ranked[0].value - analysis.asked[0].value > MAN // 2:
            analysis = analyse(position, [move], 1, _SECOND_LOOK)
        verdicts.append(Verdict(analysis.depth, _mistake(number, analysis)))
    return verdicts


def _mistake(number: int, analysis: Analysis) -> Mistake | None:
    position, best, made = analysis.position, analysis.ranked[0], analysis.asked[0]
    loses = made.most < 0
    if not (analysis.proves_worse(made) and (loses or best.is_shot)):
        return None
    return Mistake(
        number=number,
        side=position.turn,
        made=write_legal(position, made.move),
        made_outcome=made.outcome,
        best=write_legal(position, best.move),
        best_outcome=best.outcome,
        is_missed_shot=not loses,
        cost=best.least - made.most,
    )
