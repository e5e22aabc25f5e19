"""Moves as people write them: `11-15`, and captures as `15x22` or in full."""

import re
from collections.abc import Sequence

from games.checkers.fen import check_square
from games.checkers.position import Position
from games.checkers.rules import Move, captures, legal_captures, legal_moves, plain_moves
from games.errors import InputError, quote
from games.typed import tidy
from games.wording import some


def write_move(move: Move, among: Sequence[Move] = ()) -> str:
    """A capture is written short, unless another of `among` has the same two ends."""
    if not move.captured:
        return f"{move.path[0]}-{move.path[-1]}"
    alike = {other.effect for other in (move, *among) if other.effect[:2] == move.effect[:2]}
    return "x".join(map(str, move.path if len(alike) > 1 else move.effect[:2]))


def read_move(position: Position, text: str) -> Move:
    """The legal move that `text` means. The error says why there is none, or more than one."""
    found = re.fullmatch(r"(\d{1,3}(?:(?: ?[-x:/] ?| )\d{1,3}){1,40})[!?]*", tidy(text).lower())
    if not found:
        raise InputError(
            f"I cannot read {quote(text)} as a move. Write it like `11-15` or `15x22`."
        )
    path = tuple(map(int, re.findall(r"\d+", found[1])))
    for square in path:
        check_square(square, position.variant)
    routes = legal_captures(position) or plain_moves(position)
    exact = [route for route in routes if route.path == path]
    readings = {route.effect: route for route in exact or _fitting(path, routes)}
    if not readings:
        raise InputError(f"{quote(text)} is illegal: {_why_not(position, path)}.")
    if len(readings) > 1:
        raise InputError(f"{quote(text)} is ambiguous. Write {_listed(list(readings.values()))}.")
    return next(iter(readings.values()))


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
