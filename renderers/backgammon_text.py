"""Backgammon boards in text."""

from collections.abc import Iterable, Sequence
from functools import cache

from games.backgammon.board import BAR, OFF, Board, Side, opposite

_MARKS = {Side.WHITE: "O", Side.RED: "X"}
_HALVES = {Side.WHITE: range(12, 0, -1), Side.RED: range(13, 25)}
_CLASSIC_DEPTH = 6
_COMPACT_DEPTH = 5


def render_backgammon(board: Iterable[int]) -> str:
    """Draw the 28-number vector in the classic layout: 17 lines, without a last newline.

    The numbers are White's points 1 to 24, White's bar and Red's, then White's checkers borne off
    and Red's. White is positive and drawn as `O`; Red is negative and drawn as `X`.

    Raises `InputError` if these are not 28 whole numbers, if a bar or a count borne off has the
    wrong sign, or if a side has more than 15 checkers.
    """
    return classic(Board.from_vector(board))


def classic(board: Board, numbers: Side = Side.WHITE, bottom: Side = Side.WHITE) -> str:
    """Draw the classic layout. `numbers` numbers the points, and `bottom` has the lower home."""
    top, upper, lower = bottom.other, _HALVES[bottom.other], _HALVES[bottom]
    return "\n".join(
        [
            _title(top),
            _classic_edge(upper, numbers),
            *_classic_half(board, upper, top),
            f"+{'=' * 19}BB{'=' * 19}+==+",
            *reversed(_classic_half(board, lower, bottom)),
            _classic_edge(lower, numbers),
            _title(bottom),
        ]
    )


def compact(board: Board, numbers: Side = Side.WHITE, bottom: Side = Side.WHITE) -> str:
    """Draw the layout of 28 columns, in which a number of two digits reads downwards."""
    top, upper, lower = bottom.other, _HALVES[bottom.other], _HALVES[bottom]
    hanging = [_compact_stack(*board.stack(point), downwards=True) for point in upper]
    standing = [_compact_stack(*board.stack(point), downwards=False) for point in lower]
    edge = f"+{'-' * 12}+{'-' * 13}+"
    return "\n".join(
        [
            _compact_title(board, top),
            *_compact_numbers(_numbered(upper, numbers)),
            edge,
            *(_compact_row(row, "|") for row in zip(*hanging, strict=True)),
            _compact_row(" " * 12, "|"),
            *(_compact_row(row, "|") for row in zip(*standing, strict=True)),
            edge,
            *_compact_numbers(_numbered(lower, numbers)),
            _compact_title(board, bottom),
        ]
    )


def _title(side: Side) -> str:
    return f"{side} ({_MARKS[side]})"


def _numbered(points: Sequence[int], side: Side) -> Sequence[int]:
    return points if side is Side.WHITE else [opposite(point) for point in points]


@cache
def _classic_edge(points: range, side: Side) -> str:
    numbers = [f"{point:02}" for point in _numbered(points, side)]
    return f"+-{'-'.join([*numbers[:6], 'BB', *numbers[6:]])}-+HH+"


def _classic_half(board: Board, points: Sequence[int], side: Side) -> list[str]:
    """Draw six rows, from the outer edge inwards."""
    stacks = [_classic_stack(*board.stack(point)) for point in points]
    bar = _classic_stack(side, board.checkers(side)[BAR], fill="B")
    home = _classic_stack(side, board.checkers(side)[OFF])
    rows = zip(*stacks[:6], bar, *stacks[6:], home, strict=True)
    return [f"+ {' '.join(cells)} +{off}+" for *cells, off in rows]


@cache
def _classic_stack(side: Side, count: int, fill: str = " ") -> tuple[str, ...]:
    marks = [_MARKS[side] if row < count else "" for row in range(_CLASSIC_DEPTH)]
    if count > _CLASSIC_DEPTH:
        marks[-1] = str(count)
    return tuple(mark.rjust(2, fill) for mark in marks)


def _compact_title(board: Board, side: Side) -> str:
    checkers = board.checkers(side)
    return _title(side).ljust(11) + f"bar {checkers[BAR]:<4}off {checkers[OFF]}"


def _compact_numbers(points: Sequence[int]) -> list[str]:
    digits = zip(*(f"{point:2}" for point in points), strict=True)
    return [_compact_row(row, " ").rstrip() for row in digits]


def _compact_row(cells: Sequence[str], wall: str) -> str:
    return f"{wall}{' '.join(cells[:6])} {wall} {' '.join(cells[6:])} {wall}"


def _compact_stack(side: Side, count: int, *, downwards: bool) -> str:
    """Draw one column, from top to bottom. An empty point has a dot, to count by."""
    total = str(count) if count > _COMPACT_DEPTH else ""
    marks = _MARKS[side] * min(count, _COMPACT_DEPTH - len(total)) or "."
    return (
        (marks + total).ljust(_COMPACT_DEPTH)
        if downwards
        else (total + marks).rjust(_COMPACT_DEPTH)
    )
