"""The moves of a game that lost material by force, or missed a shot."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.checkers.draws import drawn_by
from games.checkers.engine.analysis import NODES, Analysis, Outcome, is_cut_short
from games.checkers.engine.search import MAX_DEPTH, WIN, LimitReachedError, Search
from games.checkers.evaluation import MAN
from games.checkers.line import Line
from games.checkers.notation import write_legal
from games.checkers.position import Position
from games.checkers.rules import Move, legal_moves
from games.checkers.variants import Colour

Decision = tuple[int, Position, Move]
"""A move's step from 1, the position before it, and the move."""

_QUICK_NODES = 40_000  # which mostly reach an analysis's depth, or one less


@dataclass(frozen=True)
class Mistake:
    """A move that is provably worse than the best one. Both are written out."""

    step: int
    """The move's place among the moves of both sides, from 1."""
    side: Colour
    made: str
    made_outcome: Outcome
    best: str
    best_outcome: Outcome
    is_missed_shot: bool
    """Whether it misses a shot. If not, it loses material or the game."""
    cost: int
    """The loss in the units of `evaluation`, or `WIN` for the game."""

    @property
    def mark(self) -> str:
        """The annotation: `??` if it costs two men or more, or the game, and otherwise `?`."""
        return "??" if self.cost >= 2 * MAN else "?"


def decisions(line: Line) -> list[Decision]:
    """Return the moves for which there was a choice."""
    played = enumerate(zip(line.positions, line.moves, strict=False), 1)
    return [
        (step, position, move)
        for step, (position, move) in played
        if move and len(legal_moves(position)) > 1 and position.pieces(position.turn.other)
    ]


def verified_depth(position: Position, move: Move) -> int:
    """Return the depth at which no move is half a man better, or 0 if it needs an analysis.

    A mistake shows at an analysis's last two depths. To rule out such a gap takes far fewer nodes
    than to rank the moves.
    """
    search, is_beaten = Search(position.variant, most_nodes=NODES), list[bool]()
    others = [other for other in legal_moves(position) if other != move]
    try:
        while (depth := len(is_beaten) + 1) <= MAX_DEPTH and search.nodes < _QUICK_NODES:
            low = search.value(position, move, depth) + MAN // 2
            values = (search.value(position, other, depth, low, low + 1) for other in others)
            is_beaten.append(any(value > low for value in values))
    except LimitReachedError:
        return 0
    return 0 if any(is_beaten[-2:]) else len(is_beaten)


def mistake_in(analysis: Analysis, history: Sequence[Position]) -> Mistake | None:
    """Find what is wrong with the move that was asked about. `history` ends with its position."""
    position, best, made = analysis.position, analysis.ranked[0], analysis.asked[0]
    if not analysis.proves_worse(made):
        return None
    loses = made.most < 0
    # An analysis has only the position, but the game may be near a draw. One that has gone on
    # past a draw has other rules.
    if not drawn_by(history) and is_cut_short(history, (made if loses else best).line):
        return None
    return Mistake(
        step=len(history),
        side=position.turn,
        made=write_legal(position, made.move),
        made_outcome=made.outcome,
        best=write_legal(position, best.move),
        best_outcome=best.outcome,
        is_missed_shot=not loses,
        cost=WIN if best.outcome.game > made.outcome.game else best.least - made.most,
    )
