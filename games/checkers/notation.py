"""Moves as people write them: `11-15` or `c3-d4`, and captures as `15x22`, `c3:e5` or in full."""

import re
from collections.abc import Sequence
from functools import lru_cache

from games.checkers.position import Position
from games.checkers.rules import Move, apply_move, captures, legal_moves, legal_routes
from games.checkers.squares import ALGEBRAIC, CAPTURE_SIGN, is_algebraic, read_square, square_name
from games.checkers.variants import Variant
from games.counts import some
from games.errors import InputError, quote
from games.typed import tidy

_SIGN = rf"\ ? (?: [-/] | {CAPTURE_SIGN} ) \ ? | \ "
_MOVE = re.compile(
    rf"""
    (?: \d{{1,3}} (?: (?:{_SIGN} ) \d{{1,3}} ){{1,40}}          # 11-15, or 1x10x19
    | {ALGEBRAIC} (?: (?:{_SIGN} )? {ALGEBRAIC} ){{1,40}}     # c3-d4, c3:e5:g7 or c3d4
    ) [!?]*
    """,
    re.VERBOSE,
)


def write_move(variant: Variant, move: Move, among: Sequence[Move] = ()) -> str:
    """Write a move. A capture is short, unless another of `among` has the same two ends."""
    alike = {other.effect: other for other in (move, *among) if other.effect[:2] == move.effect[:2]}
    squares = alike[move.effect].path if len(alike) > 1 else move.effect[:2]
    sign = variant.capture_sign if move.captured else "-"
    return sign.join(square_name(variant, square) for square in squares)


def write_legal(position: Position, move: Move) -> str:
    """Write one of a position's legal moves, so that it differs from the others."""
    return write_move(position.variant, move, legal_moves(position))


def write_moves(position: Position, moves: Sequence[Move]) -> list[str]:
    """Write moves that are played one after another from a position."""
    written = []
    for move in moves:
        written.append(write_legal(position, move))
        position = apply_move(position, move)
    return written


def read_move(position: Position, text: str) -> Move:
    """Read the legal move that `text` means.

    Raises `InputError` if the text is unreadable, illegal or ambiguous, and says which.
    """
    text, readings, errors = tidy(text), [], []
    for turned in orientations(position.variant, text):
        try:
            readings += possible_moves(position, text, turned=turned)
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    if len(readings) > 1:
        raise InputError(ambiguity(position.variant, text, readings))
    return readings[0]


def orientations(variant: Variant, text: str) -> list[bool]:
    """List the values of `turned` to try. Where `c3` is unusual, either side may be below."""
    return [False, True] if is_algebraic(text) and not variant.is_algebraic else [False]


def possible_moves(position: Position, text: str, *, turned: bool = False) -> list[Move]:
    """List every legal move that `text` can mean. Raises `InputError`, saying why, for none.

    `turned` is as in `read_square`.
    """
    path = _path(text, position.variant, turned)
    routes = legal_routes(position, (path[0], path[-1]))
    if exact := [route for route in routes if route.path == path]:
        return exact
    if readings := {route.effect: route for route in _fitting(path, routes)}:
        return list(readings.values())
    raise InputError(f"{quote(text)} is illegal: {_why_not(position, path)}.")


def ambiguity(variant: Variant, text: str, readings: Sequence[Move]) -> str:
    """Return the message for a move with several readings, which shows how to write them apart."""
    return f"{quote(text)} is ambiguous. Write {_listed(variant, readings)}."


@lru_cache(maxsize=4096)  # a file has the same few hundred moves again and again
def _path(text: str, variant: Variant, turned: bool) -> tuple[int, ...]:
    if not _MOVE.fullmatch(text):
        like = (
            ("c3-d4", f"c3{variant.capture_sign}e5") if variant.is_algebraic else ("11-15", "15x22")
        )
        raise InputError(
            f"I cannot read {quote(text)} as a move. Write it like `{like[0]}` or `{like[1]}`."
        )
    words = re.findall(rf"{ALGEBRAIC}|\d+", text)
    return tuple(read_square(word, variant, turned=turned) for word in words)


def _fitting(path: Sequence[int], routes: Sequence[Move]) -> list[Move]:
    """Return the routes with these two ends that pass the other squares in order."""

    def fits(route: Move) -> bool:
        stops = iter(route.path[1:-1])
        return route.effect[:2] == (path[0], path[-1]) and all(s in stops for s in path[1:-1])

    return list(filter(fits, routes))


def _why_not(position: Position, path: tuple[int, ...]) -> str:
    variant, legal = position.variant, legal_moves(position)
    start, end = square_name(variant, path[0]), square_name(variant, path[-1])
    if not legal:
        return f"the game is over, since {position.turn} cannot move"
    if (owner := position.colour_on(path[0])) is None:
        return f"square {start} is empty"
    if owner is not position.turn:
        return f"the piece on {start} is {owner}'s, and it is {position.turn}'s move"
    if legal[0].captured:
        routes = captures(position)
        if _fitting(path, routes):
            return f"the most pieces must be taken: {_listed(variant, legal)}"
        if any(route.path[: len(path)] == path for route in routes):
            return f"a capture must be played to its end: {_listed(variant, legal)}"
        return f"a capture is compulsory: {_listed(variant, legal)}"
    if position.colour_on(path[-1]):
        return f"square {end} is not empty"
    if own := [move for move in legal if move.path[0] == path[0]]:
        return f"the piece on {start} can only play {_listed(variant, own)}"
    return f"the piece on {start} cannot move"


def _listed(variant: Variant, moves: Sequence[Move]) -> str:
    return some([write_move(variant, move, moves) for move in sorted(moves)])
