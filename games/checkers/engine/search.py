"""Alpha-beta search.

Depth counts the moves of both sides that capture nothing. Captures are followed to their end at
any depth, and no move is pruned on a guess, so a value is exactly what full minimax would give.
"""

import math
import time
from collections.abc import Iterable

from games.checkers.evaluation import MAN, TRADE
from games.checkers.generator.moves import generator
from games.checkers.generator.tally import ALL_MASKS, EVEN, MASK, Route, tallies
from games.checkers.position import Position
from games.checkers.rules import Move, apply_move, legal_moves
from games.checkers.variants import Colour, Variant

WIN = 10**6
"""A value this large, for or against, is a game that is decided by force."""
UNBOUNDED = 2 * WIN
MAX_DEPTH = 40

_AHEAD = MAN // 4
_DEEP = 2  # nearer to the horizon, remembering a position costs more than searching it again
_NODES_BETWEEN_CHECKS = 200


class LimitReachedError(Exception):
    """The search has used up its time or its nodes."""


class Search:
    """A search that keeps what it learns between calls. A node is a position that it visits."""

    def __init__(
        self,
        variant: Variant,
        *,
        seconds: float = math.inf,
        most_nodes: float = math.inf,
        drawn: Iterable[Position] = (),
    ) -> None:
        """Prepare a search in which any position of `drawn` counts as a draw."""
        self._most_nodes = most_nodes
        self._deadline, self._tallies = time.monotonic() + seconds, tallies(variant)
        self._sides = {colour: _Side(self, variant, colour) for colour in Colour}
        for colour, side in self._sides.items():
            side.opponent = self._sides[colour.other]
        for position in drawn:
            self._sides[position.turn].drawn.add(self._tallies.of(position) & ALL_MASKS)

    @property
    def nodes(self) -> int:
        """The number of nodes visited so far."""
        return sum(side.nodes for side in self._sides.values())

    def value(
        self,
        position: Position,
        move: Move,
        depth: int,
        low: int = -UNBOUNDED,
        high: int = UNBOUNDED,
    ) -> int:
        """Rate a move for its player. At or past `low` or `high`, the value is only a bound.

        Raises `LimitReachedError`.
        """
        after = apply_move(position, move)
        side, tally = self._sides[after.turn], self._tallies.of(after)
        return -side.value(tally, _depth_after(move, depth), -high, -low)

    def value_above(self, position: Position, move: Move, depth: int, low: int) -> int:
        """Rate a move as `value` does, but faster if it is unlikely to beat `low`."""
        bound = self.value(position, move, depth, low, low + 1) if low > -UNBOUNDED else UNBOUNDED
        return bound if bound <= low else self.value(position, move, depth, low)

    def line(self, position: Position, move: Move, depth: int) -> list[Move]:
        """List a move and the best replies up to the horizon. Raises `LimitReachedError`."""
        value, line = self.value(position, move, depth), [move]
        while True:
            position, depth, value = apply_move(position, move), _depth_after(move, depth), -value
            moves = legal_moves(position)
            if not moves or not (depth or moves[0].captured):
                return line
            move = next(
                m for m in moves if self.value(position, m, depth, value - 1, value) >= value
            )
            line.append(move)

    def allow(self, nodes: int) -> None:
        """Set the limit to this many more nodes."""
        self._most_nodes = self.nodes + nodes

    def check_limits(self) -> None:
        """Check the time and the nodes. Raises `LimitReachedError` once either is used up."""
        if self.nodes > self._most_nodes or time.monotonic() > self._deadline:
            raise LimitReachedError


def _depth_after(move: Move, depth: int) -> int:
    return depth if move.captured else depth - 1


class _Side:
    """The half of a search in which one side is to move."""

    opponent: "_Side"

    def __init__(self, search: Search, variant: Variant, colour: Colour) -> None:
        self.nodes = 0
        self.drawn: set[int] = set()
        self._search, self._next_check = search, _NODES_BETWEEN_CHECKS
        self._moves, self._lead_at = generator(variant, colour), tallies(variant).lead_at
        self._is_white = colour is Colour.WHITE
        depths = range(MAX_DEPTH + 1)
        self._bounds: list[dict[int, tuple[int, int]]] = [{} for _ in depths]
        self._best: dict[int, Route] = {}
        self._last_refutation: list[Route | None] = [None for _ in depths]

    def value(self, tally: int, depth: int, alpha: int, beta: int) -> int:
        """Rate a position for this side. It is one long method because calls are slow."""
        self.nodes += 1
        moves = self._moves
        if tally & moves.capture_flags and (routes := moves.captures(tally)):
            if len(routes) == 1:
                return -self.opponent.value(tally + routes[0][0], depth, -beta, -alpha)
            left = depth
        elif not depth and (tally & moves.step_flags or moves.steps(tally)):
            lead = (tally >> self._lead_at) - EVEN
            if lead > _AHEAD:
                lead -= TRADE * (tally & MASK).bit_count()
            elif lead < -_AHEAD:
                lead += TRADE * (tally & MASK).bit_count()
            return lead if self._is_white else -lead
        elif routes := moves.steps(tally):
            left = depth - 1
        else:
            return -WIN - depth  # a sooner loss is worse

        if self.nodes > self._next_check:
            self._next_check += _NODES_BETWEEN_CHECKS
            self._search.check_limits()
        likeliest = self._last_refutation[depth]
        if depth >= _DEEP:
            if (key := tally & ALL_MASKS) in self.drawn:
                return 0
            low, high = self._bounds[depth].get(key) or (-WIN - depth, WIN + depth)
            if low >= beta or low == high:
                return low
            if high <= alpha:
                return high
            likeliest = self._best.get(key, likeliest)
        if likeliest in routes:
            routes.remove(likeliest)
            routes.insert(0, likeliest)

        best, floor, reply = -UNBOUNDED, alpha, self.opponent.value
        for route in routes:
            found = -reply(tally + route[0], left, -beta, -floor)
            if found > best:
                best, choice = found, route
                if found >= beta:
                    if left < depth:
                        self._last_refutation[depth] = route
                    break
                if found > floor:
                    floor = found

        if depth >= _DEEP:
            if best > alpha:
                low, self._best[key] = best, choice
            self._bounds[depth][key] = low, best if best < beta else high
        return best
