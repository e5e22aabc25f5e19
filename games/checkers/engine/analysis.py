"""A position's moves, ranked by what they win or lose, and how far that can be trusted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from games.checkers.draws import LIMITS, drawn_by, nearest_limit
from games.checkers.engine.search import MAX_DEPTH, UNBOUNDED, WIN, LimitReachedError, Search
from games.checkers.evaluation import MAN, lead, material_in, surplus
from games.checkers.position import Position
from games.checkers.rules import Move, apply_move, legal_moves
from games.checkers.words import decision
from games.errors import InputError

SHOWN = 5
NODES = 1_000_000
"""A limit in nodes, and not in seconds, gives the same answer on every machine."""
_GROWTH = 3  # about how many times the nodes so far the next depth would end at
_RETREATS = 3
_FREE_CAPTURES = 2  # that cost no depth and restart no count: from four pieces down to two


class Outcome(NamedTuple):
    """The gains of a line for the side that starts it. Losses are negative."""

    pieces: int
    kings: int
    game: int
    """The result: 1 for a proved win, -1 for a proved loss, and otherwise 0."""


@dataclass(frozen=True)
class RatedMove:
    """A move, with both sides' best play up to the first quiet position that shows its outcome."""

    line: tuple[Move, ...]
    outcome: Outcome
    value: int
    least: int
    most: int
    """The material gained at the last two depths, or `WIN` for the game. A search can put off a
    loss until it is out of sight, so only what both depths show is claimed."""

    @property
    def move(self) -> Move:
        """The first of the line."""
        return self.line[0]

    @property
    def is_settled(self) -> bool:
        """Whether the last two depths agree on the material."""
        return self.least == self.most

    @property
    def is_shot(self) -> bool:
        """Whether it wins the game, or material by captures. Merely crowning is no shot."""
        takes = self.outcome.pieces > 0 or (len(self.line) > 1 and self.line[1].captured > 0)
        return self.outcome.game > 0 or (self.least >= MAN and takes)


@dataclass(frozen=True)
class Analysis:
    """The best few moves of a position, and those that were asked about."""

    position: Position
    depth: int
    ranked: Sequence[RatedMove]
    asked: Sequence[RatedMove]

    def proves_worse(self, other: RatedMove) -> bool:
        """Tell whether the best move is proved to beat another, in pieces or in the result.

        This is what a mistake is, in an analysis, a review, a quiz, practice and for the tutor.
        """
        best, ahead = self.ranked[0], lead(self.position, self.position.turn)
        # A side that ends over a man ahead may well win too, only beyond the horizon.
        if best.outcome.game > 0 and ahead + other.least > MAN:
            return False
        if other.outcome.game < 0 and ahead + best.most < -MAN:
            return False
        differs = (
            best.outcome.pieces > other.outcome.pieces or best.outcome.game > other.outcome.game
        )
        return differs and best.least - other.most >= MAN


def check_analyzable(position: Position) -> None:
    """Check that the game goes on. Raises `InputError` if it is over."""
    if not legal_moves(position):
        raise InputError(f"There is nothing to analyze. {decision(position)}.")
    if not position.pieces(position.turn.other):
        raise InputError(f"There is nothing to analyze: {position.turn.other} has no pieces.")


def analyze(
    position: Position, asked: Sequence[Move] = (), shown: int = SHOWN, nodes: int = NODES
) -> Analysis:
    """Rank the moves, at depth 2 or as much deeper as is likely to end within `nodes`.

    It stays short of any depth at which a rule would draw the game before a win or a gain.
    Raises `InputError` if the game is over, or if not even the captures can be searched.
    """
    check_analyzable(position)
    limit = max(nodes, NODES)
    search, moves, depth = Search(position.variant, most_nodes=limit), legal_moves(position), 0
    most_depth, orders = min(MAX_DEPTH, nearest_limit([position])[0]), []
    with suppress(LimitReachedError):
        while depth < most_depth and (depth < 2 or search.nodes * _GROWTH < nodes):
            values = _values(search, position, moves, depth + 1, shown)
            moves, depth = sorted(moves, key=lambda move: -values[move]), depth + 1
            orders.append(moves[:shown])
            if all(abs(values[move]) >= WIN for move in moves[:shown]):
                break
    # The lines cost little more. A poor move that is asked about can, and then less depth must do.
    retreats = 0
    while depth and retreats < _RETREATS:
        search.allow(limit // 2)
        try:
            best = [_rated(search, position, move, depth) for move in orders[depth - 1]]
            rated = [_rated(search, position, move, depth) for move in asked]
            if all(_comes_in_time(search, position, each, depth) for each in (*best, *rated)):
                return Analysis(position, depth, sorted(best, key=lambda each: -each.value), rated)
        except LimitReachedError:
            retreats += 1
        depth -= 1
    raise InputError("That position has too many possible captures for me to search.")


def is_cut_short(history: Sequence[Position], line: Sequence[Move]) -> bool:
    """Tell whether a rule draws the game before the last move of a line that continues it."""
    positions = [*history[:-1], *accumulate(line[:-1], apply_move, initial=history[-1])]
    return any(drawn_by(positions[:end]) for end in range(len(history) + 1, len(positions) + 1))


def _comes_in_time(search: Search, position: Position, rated: RatedMove, depth: int) -> bool:
    if is_cut_short([position], rated.line):
        return False
    return not rated.outcome.game or _ends_before_a_draw(search, [position], rated.move, depth)


def _ends_before_a_draw(search: Search, history: list[Position], move: Move, depth: int) -> bool:
    """Tell whether a proved win or loss comes before any draw rule, which the search ignores.

    One line is not enough: a defence that loses sooner may start a count sooner too.
    """
    search.check_limits()
    value = search.value(history[-1], move, depth)
    depth -= abs(value) - WIN + (not move.captured)  # what the proof needs after this move
    history = [*history, position := apply_move(history[-1], move)]
    if not (replies := legal_moves(position)):
        return True
    left, shortest = nearest_limit(history)[0], min(each.moves for each in LIMITS[position.variant])
    if left <= 0 or depth + _FREE_CAPTURES < min(left, 2 * shortest):
        return left > 0
    if value > 0:
        return all(_ends_before_a_draw(search, history, reply, depth) for reply in replies)
    return any(
        _ends_before_a_draw(search, history, reply, depth)
        for reply in replies
        if search.value(position, reply, depth, WIN - 1, WIN) >= WIN
    )


def _values(
    search: Search, position: Position, moves: Sequence[Move], depth: int, shown: int
) -> dict[Move, int]:
    """Rate the moves: exactly for the best `shown`, and with an upper bound for the others."""
    values: dict[Move, int] = {}
    for move in moves:
        to_beat = sorted(values.values())[-shown] if len(values) >= shown else -UNBOUNDED
        values[move] = search.value_above(position, move, depth, to_beat)
    return values


def _rated(search: Search, position: Position, move: Move, depth: int) -> RatedMove:
    value, line = search.value(position, move, depth), search.line(position, move, depth)
    positions = list(accumulate(line, apply_move, initial=position))
    if abs(value) >= WIN:  # a proof needs no second depth
        game = 1 if value > 0 else -1
        outcome = _outcome(position, positions[-1])._replace(game=game)
        return RatedMove(tuple(line), outcome, value, game * WIN, game * WIN)
    both = (value, search.value(position, move, max(depth - 1, 1)))
    ahead = lead(position, position.turn)
    least, most = sorted(material_in(position.variant, each) - ahead for each in both)
    outcome = _outcome(position, positions[-1])
    quiet = (index for index in range(1, len(line)) if not line[index].captured)
    length = next((i for i in quiet if _outcome(position, positions[i]) == outcome), len(line))
    return RatedMove(tuple(line[:length]), outcome, value, least, most)


def _outcome(start: Position, end: Position) -> Outcome:
    (pieces, kings), (pieces_before, kings_before) = (surplus(p, start.turn) for p in (end, start))
    return Outcome(pieces - pieces_before, kings - kings_before, 0)
