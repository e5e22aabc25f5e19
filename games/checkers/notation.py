"""Moves as people write them: `11-15`, and captures as `15x22` or in full."""

import re
from collections.abc import Sequence
from functools import lru_cache

from games.checkers.fen import check_square
from games.checkers.position import Position
from games.checkers.rules import Move, captures, legal_captures, legal_moves, plain_moves
from games.counting import some
from games.errors import InputError, quote
from games.typed import tidy

_MOVE = re.compile(r"\d{1,3}(?:(?: ?[-xX:/] ?| )\d{1,3}){1,40}[!?]*")  # 11-15, or 1x10x19!


def write_move(move: Move, among: Sequence[Move] = ()) -> str:
    """A capture is written short, unless another of `among` has the same two ends."""
    if not move.captured:
        return f"{move.path[0]}-{move.path[-1]}"
    alike = {other.effect: other for other in (move, *among) if other.effect[:2] == move.effect[:2]}
    return "x".join(map(str, alike[move.effect].path if len(alike) > 1 else move.effect[:2]))


def read_move(position: Position, text: str) -> Move:
    """The legal move that `text` means.

    Raises `InputError` if the text is unreadable, illegal or ambiguous, and says which.
    """
    move, *others = possible_moves(position, tidy(text))
    if others:
        raise InputError(ambiguity(text, [move, *others]))
    return move


def possible_moves(position: Position, text: str) -> list[Move]:
    """Every legal move that `text` can mean. Raises `InputError`, saying why, if there is none."""
    path = _path(text)
    routes = legal_captures(position) or plain_moves(position, only=1 << path[0])
    if exact := [route for route in routes if route.path == path]:
        return exact
    if readings := {route.effect: route for route in _fitting(path, routes)}:
        return list(readings.values())
    for square in path:
        check_square(square, position.variant)
    raise InputError(f"{quote(text)} is illegal: {_why_not(position, path)}.")


def ambiguity(text: str, readings: Sequence[Move]) -> str:
    """The message for a move with several readings, which shows how to write them apart."""
    return f"{quote(text)} is ambiguous. Write {_listed(readings)}."


@lru_cache(maxsize=4096)  # a file has the same few hundred moves again and again
def _path(text: str) -> tuple[int, ...]:
    if not _MOVE.fullmatch(text):
        raise InputError(
            f"I cannot read {quote(text)} as a move. Write it like `11-15` or `15x22`."
        )
    return tuple(map(int, re.findall(r"\d+", text)))


def _fitting(path: Sequence[int], routes: Sequence[Move]) -> list[Move]:
    """The routes with these two ends that pass the other squares in order."""

    def fits(route: Move) -> bool:
        stops = iter(route.path[1:-1])
        return route.effect[:2] == (path[0], path[-1]) and all(s in stops for s in path[1:-1])

    return list(filter(fits, routes))


def _why_not(position: Position, path: tuple[int, ...]) -> str:
    legal, start, end = legal_moves(position), path[0], path[-1]
    if not legal:
        return f"the game is over, since {position.turn} cannot move"
    if (owner := position.colour_on(start)) is None:
        return f"square {start} is empty"
    if owner is not position.turn:
        return f"the piece on {start} is {owner}'s, and it is {position.turn}'s move"
    if legal[0].captured:
        routes = captures(position)
        if _fitting(path, routes):
            return f"the most pieces must be taken: {_listed(legal)}"
        if any(route.path[: len(path)] == path for route in routes):
            return f"a capture must be played to its end: {_listed(legal)}"
        return f"a capture is compulsory: {_listed(legal)}"
    if position.colour_on(end):
        return f"square {end} is not empty"
    if own := [move for move in legal if move.path[0] == start]:
        return f"the piece on {start} can only play {_listed(own)}"
    return f"the piece on {start} cannot move"


def _listed(moves: Sequence[Move]) -> str:
    return some([write_move(move, moves) for move in moves])
