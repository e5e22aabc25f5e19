"""The layout that FIBS began, and that GNU Backgammon and XG draw too.

    +13-14-15-16-17-18------19-20-21-22-23-24-+
    | X           O    |   | O              X |
    |                  |BAR|                  |
    | O           X    |   | X              O |
    +12-11-10--9--8--7-------6--5--4--3--2--1-+

The numbers may be either side's, and the home boards on the left.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from games.backgammon.board import opposite
from games.backgammon.diagrams.rows import (
    COLLAPSED,
    CUT_SHORT,
    Stack,
    find_rows,
    read_points,
    read_stack,
)
from games.errors import InputError

MIDDLE = 5
_ROWS = 11
_RUNS = (range(1, 13), range(12, 0, -1), range(13, 25), range(24, 12, -1))
_NUMBERS = re.compile(
    # 13-14-15-16-17-18------19-20-21-22-23-24, or any other run. FIBS may put spaces between them.
    "|".join(rf"(?<!\d)0?{'[- ]{1,12}+0?'.join(map(str, run))}(?!\d)" for run in _RUNS)
)
_ROW = re.compile(
    r"""                                    # | X           O    |   | O              X |
    \| (?P<left> [\ \w]{18} ) \| (?P<bar> [\ \w]{3} ) \|
    (?P<gap> \ ?? ) (?P<right> [\ \w]{18} ) \|          # FIBS's right half is a column wider
    """,
    re.VERBOSE,
)
FRAME_SIGN = re.compile(
    r"\|\ ?BAR\ ?\| | \+(?:13-14|12-11|24-23|-1-+2)-  # |BAR| or +13-14-", re.VERBOSE
)


@dataclass(frozen=True)
class Frame:
    """The checkers, and the text round them."""

    points: dict[int, Stack]
    """The stack on each point, by the bottom side's numbers."""
    bar: Stack
    is_numbered_for_bottom: bool
    is_wide: bool
    """Whether the right half is one column wider, as FIBS draws it."""
    before: str
    head: str
    """The text from the top numbers to the first row."""
    margins: Sequence[str]
    """The text after each row, up to the next."""
    after: str
    """The text after the last row."""


def read_frame(text: str) -> Frame:
    """Read the first board in a text.

    Raises `InputError` if it is cut short or does not line up.
    """
    edges = list(islice(_NUMBERS.finditer(text), 3))
    if len(edges) < 2:
        raise InputError(CUT_SHORT)
    top, bottom = ([int(n) for n in re.findall(r"\d+", edge[0])] for edge in edges[:2])
    if top != list(map(opposite, bottom)):
        raise InputError(CUT_SHORT)
    between = text[edges[0].end() : edges[1].start()]
    rows = find_rows(_ROW, between, _ROWS, "|")
    halves = [row["left"] + row["right"] for row in rows]
    if len({row["gap"] for row in rows}) > 1 or not _is_centred(halves):
        raise InputError(COLLAPSED)
    is_numbered_for_bottom = max(bottom) < min(top)
    cells = [[half[at : at + 3] for at in range(0, len(half), 3)] for half in halves]
    numbers = bottom if is_numbered_for_bottom else top
    bars = [row["bar"] for row in rows]
    margins = [between[row.end() : below.start()] for row, below in pairwise(rows)]
    return Frame(
        points=read_points(cells[:MIDDLE], cells[MIDDLE + 1 :], numbers),
        bar=read_stack(bars[:MIDDLE]) + read_stack(bars[MIDDLE + 1 :]),
        is_numbered_for_bottom=is_numbered_for_bottom,
        is_wide=bool(rows[0]["gap"]),
        before=text[: edges[0].start()],
        head=between[: rows[0].start()],
        margins=[*margins, between[rows[-1].end() :]],
        after=text[edges[0].end() + rows[-1].end() : edges[2].start() if edges[2:] else None],
    )


def _is_centred(halves: Sequence[str]) -> bool:
    """Tell whether every checker is in the middle of its columns, and the middle row is empty."""
    sides = "".join(half[::3] + half[2::3] for half in halves)
    return not re.search("[XOxo]", sides) and not halves[MIDDLE].strip()
