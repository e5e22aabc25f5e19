"""Legal moves in a position of any variant."""

from collections.abc import Sequence
from typing import NamedTuple

from games.checkers.generator.moves import generator
from games.checkers.generator.tally import ALL_MASKS, KINGS_AT, SIDE_AT, Route, tallies
from games.checkers.position import Position
from games.checkers.variants import Colour


class Move(NamedTuple):
    """One piece's whole turn. `captured` is the mask of the squares whose pieces it takes."""

    path: tuple[int, ...]
    """The start, and every square landed on."""
    captured: int = 0
    ends_as_king: bool = False

    @property
    def effect(self) -> tuple[int, int, int]:
        """The start, the end and the captures. Routes with the same effect are one move."""
        return self.path[0], self.path[-1], self.captured


def legal_moves(position: Position) -> list[Move]:
    """List one move for each effect, and only captures if there are any.

    With none, a side loses.
    """
    # PDN wants the first route of each: it pauses straight behind each piece where it can.
    moves: dict[tuple[int, int, int], Move] = {}
    for route in legal_routes(position):
        moves.setdefault(route.effect, route)
    return sorted(moves.values())


def legal_routes(position: Position, ends: tuple[int, int] | None = None) -> list[Move]:
    """Return the legal moves, including captures that differ only in where they pause.

    With `ends`, only those from the one square to the other.
    """
    side, tally = generator(position.variant, position.turn), tallies(position.variant).of(position)
    return [
        _move(position, tally, (change, path))
        for change, path in side.captures(tally) or side.steps(tally, ends[0] if ends else 0)
        if ends is None or ends == (path[0], path[-1])
    ]


def move_along(position: Position, path: Sequence[int]) -> Move:
    """Return the move with this whole path, which must be a legal one."""
    routes = legal_routes(position, (path[0], path[-1]))
    return next(route for route in routes if route.path == tuple(path))


def captures(position: Position) -> list[Move]:
    """Return every capture played to its end, whether or not it takes the most."""
    side, tally = generator(position.variant, position.turn), tallies(position.variant).of(position)
    return [_move(position, tally, route) for route in side.captures(tally, any_size=True)]


def _move(position: Position, tally: int, route: Route) -> Move:
    (change, path), opponent = route, position.turn.other
    after = tally + change & ALL_MASKS
    captured = position.pieces(opponent) & ~(after >> SIDE_AT[opponent])
    return Move(path, captured, bool(after >> KINGS_AT[position.turn] + path[-1] & 1))


def apply_move(position: Position, move: Move) -> Position:
    """Return the position after one of its legal moves."""
    variant, turn, white, black, kings = position
    start, end = 1 << move.path[0], 1 << move.path[-1]
    kings = kings & ~start & ~move.captured | end * move.ends_as_king
    if turn is Colour.WHITE:
        return Position(variant, Colour.BLACK, white & ~start | end, black & ~move.captured, kings)
    return Position(variant, Colour.WHITE, white & ~move.captured, black & ~start | end, kings)
