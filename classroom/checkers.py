"""American checkers as a student's program sees it: from its own side, in rows and columns."""

from collections.abc import Sequence
from typing import Any

from games.checkers.position import Position
from games.checkers.rules import Move
from games.checkers.variants import Colour
from games.errors import InputError, quote

Route = list[tuple[int, int]]


def arguments(position: Position, moves: Sequence[Move]) -> tuple[list[str], list[Route]]:
    """Give the board and the legal moves, as `choose_move` gets them."""
    size = position.variant.size
    rows = [["."] * size for _ in range(size)]
    for square in position.variant.squares:
        if colour := position.colour_on(square):
            row, column = _place(position, square)
            letter = "x" if colour is position.turn else "o"
            rows[row][column] = letter.upper() if position.is_king(square) else letter
    routes = [[_place(position, square) for square in move.path] for move in moves]
    return ["".join(row) for row in rows], routes


def _place(position: Position, square: int) -> tuple[int, int]:
    row, column = position.variant.place(square)
    last = position.variant.size - 1
    return (row, column) if position.turn is Colour.WHITE else (last - row, last - column)


def chosen_index(answer: Any, routes: Sequence[Route]) -> int:
    """Find the route that a program returned. Raises `InputError` if it is none of them."""
    if isinstance(answer, list | tuple):
        route = [tuple(square) if isinstance(square, list) else square for square in answer]
        if route in routes:
            return routes.index(route)
    if type(answer) is int:
        raise InputError(
            f"Return the move itself, such as `moves[0]`. You returned the number {quote(answer)}."
        )
    raise InputError(f"{quote(repr(answer), 60)} is not one of `moves`.")
