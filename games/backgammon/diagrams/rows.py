"""The parts of every layout: rows of cells, whose columns are stacks."""

import re
from collections import Counter
from collections.abc import Sequence

from games.backgammon.board import BAR, OFF, Board, Side, opposite
from games.errors import InputError, quote

CUT_SHORT = "That diagram is incomplete. Copy all of its rows, with the top and bottom edges."
COLLAPSED = (
    "That diagram's spaces were collapsed or changed, so I cannot tell which point a checker is "
    "on. Copy it again from the original, and paste it in a code block or send it as a text "
    "file. You can also send its ID."
)
_FEWEST_COUNTED = 6  # a smaller stack is drawn whole

Stack = Counter[str]
"""The number of checkers with the mark `X`, and with the mark `O`."""


def find_rows(row: re.Pattern[str], text: str, count: int, wall: str) -> list[re.Match[str]]:
    """Find a board's rows between its edges. Each row has at least three of the `wall`.

    Raises `InputError` unless there are `count` of them, all of the right width.
    """
    rows = list(row.finditer(text))
    if len(rows) == count:
        return rows
    misshapen = row.sub("", text).count(wall) // 3
    raise InputError(COLLAPSED if len(rows) < count <= len(rows) + misshapen else CUT_SHORT)


def read_stack(cells: Sequence[str]) -> Stack:
    """Read a column from top to bottom. A tall stack shows its height, as in `7`, `12` or `C`.

    Raises `InputError` if they hold anything else.
    """
    shown = [cell.strip().upper() for cell in cells]
    stack = Counter(cell for cell in shown if cell in ("X", "O"))
    total = "".join(cell for cell in shown if cell not in ("X", "O"))
    if not total:
        return stack
    if len(stack) == 1 and re.fullmatch(r"[0-9]{1,2}|[A-F]", total):
        height = int(total, 10 if total.isdigit() else 16)
        if height >= _FEWEST_COUNTED:
            return Counter(dict.fromkeys(stack, height))
    raise InputError(f"That diagram has {quote(total)} where a checker should be.")


def read_points(
    top: Sequence[Sequence[str]], bottom: Sequence[Sequence[str]], numbers: Sequence[int]
) -> dict[int, Stack]:
    """Read both halves' rows of 12 cells. `numbers` are the bottom points', from the left.

    Raises `InputError` as `read_stack` does, and if a checker floats above a gap.
    """
    points = {}
    for column, number in enumerate(numbers):
        points[opposite(number)] = _read_point([row[column] for row in top], from_top=True)
        points[number] = _read_point([row[column] for row in bottom], from_top=False)
    return points


def _read_point(cells: Sequence[str], *, from_top: bool) -> Stack:
    filled = [bool(cell.strip()) for cell in cells]
    if filled != sorted(filled, reverse=from_top):
        raise InputError(COLLAPSED)
    return read_stack(cells)


def board_from(points: dict[int, Stack], bar: Stack, off: Stack | None, white: str) -> Board:
    """Build a board from stacks in White's numbers. `white` is White's mark.

    With no `off`, the other checkers are borne off.

    Raises `InputError` if a side has over 15 checkers, or both stand on one point.
    """
    sides = []
    for side, mark in zip(Side, (white, other_mark(white)), strict=True):
        counts = [0] * (BAR + 1)
        for point, stack in points.items():
            counts[point if side is Side.WHITE else opposite(point)] = stack[mark]
        counts[BAR], counts[OFF] = bar[mark], off[mark] if off else 0
        sides.append(tuple(counts))
    if off is None:
        return Board.with_rest_off(*(counts[1:] for counts in sides))
    return Board(*sides).checked()


def other_mark(mark: str) -> str:
    """Return `O` for `X`, and `X` for `O`."""
    return "O" if mark == "X" else "X"
