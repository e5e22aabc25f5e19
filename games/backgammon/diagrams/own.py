"""The bot's own classic and compact layouts, and the caption under them."""

import re
from collections import Counter
from collections.abc import Sequence

from games.backgammon.board import OPENING, Board, Side
from games.backgammon.diagrams.rows import (
    CUT_SHORT,
    Stack,
    board_from,
    find_rows,
    other_mark,
    read_points,
    read_stack,
)
from games.backgammon.diagrams.stated import Diagram, Stated, doubled_to, with_turn_in_words
from games.backgammon.position import Assumed
from games.errors import InputError

_NAMES = {"O": Side.WHITE, "White": Side.WHITE, "X": Side.RED, "Red": Side.RED}
_BAR_COLUMN = 6
# The lower home is at the right, whichever side the points are numbered for.
_BOTTOM_POINTS = range(12, 0, -1)

CLASSIC_SIGN = re.compile(r"-BB-|=BB=")
_CLASSIC_EDGE = re.compile(r"-BB- [\d-]{12,20} \+HH\+  # -BB-19-20-21-22-23-24-+HH+", re.VERBOSE)
_CLASSIC_ROW = re.compile(
    r"""                                    # +  O           X    BB  X              O +  +
    \+ (?P<cells> (?: \ [\ \w]{2} ){6} \ [B\d]\w (?: \ [\ \w]{2} ){6} ) \ \+ (?P<off> [\ \w]{2} ) \+
    """,
    re.VERBOSE,
)
_TITLE_ABOVE = re.compile(r"(?:White|Red)\ \(([XO])\) \s+ \+[\d-]{12,20} \Z  # Red (X)", re.VERBOSE)
_TITLE_BELOW = re.compile(r"\s+ (?:White|Red)\ \(([XO])\)  # White (O)", re.VERBOSE)
_WHO_IS_BELOW = (
    "That diagram has lost its titles, so I cannot tell who plays at the bottom. Is it O or X? "
    "Paste it again with `White (O)` or `Red (X)` on the line below the board."
)
_CLASSIC_MIDDLE = re.compile(r"\+=+BB=+\+=+\+")

COMPACT_SIGN = re.compile(r"\([XO]\)\ +bar\ \d | \+-{12}\+-{13}\+  # Red (X)    bar 0", re.VERBOSE)
_COMPACT_TITLE = re.compile(
    r"""                                    # Red (X)    bar 0   off 0
    \( (?P<mark> [XO] ) \) \ + bar \ (?P<bar> \d\d? ) \ + off \ (?P<off> \d\d? )
    """,
    re.VERBOSE,
)
_COMPACT_ROW = re.compile(
    r"""                                    # |O . . . X . | X . . . . O |
    \| (?P<left> (?: [\ .\w] \ ){6} ) \| \ (?P<right> (?: [\ .\w] \ ){6} ) \|
    """,
    re.VERBOSE,
)

_HALF_PLAYED = re.compile(r"\sChosen: ")
_PIPS = re.compile(r"Pips: White (\d{1,3}), Red (\d{1,3})")
_DOUBLE = re.compile(r"(White|Red) (?:re)?doubles to (\d{1,5}),")
_CUBE = re.compile(
    r"""
    (White|Red) \ owns\ the\ (\d{1,5}) -cube       # Red owns the 2-cube
    | Cube\ centred (?: \ at\ (\d{1,5}) )?         # Cube centred at 2
    """,
    re.VERBOSE,
)
_MATCH = re.compile(
    r"""                                   # White 6, Red 2 in a match to 7, Crawford game
    White\ (\d{1,5}) ,\ Red\ (\d{1,5}) \ in\ a\ match\ to\ (\d{1,5}) (,\ Crawford\ game)?
    """,
    re.VERBOSE,
)
_MONEY = re.compile(
    r"""                                   # Money game, Jacoby, beavers (White 4, Red 1)
    Money\ game (,\ Jacoby)? (,\ beavers)? (?: \ \( White\ (\d{1,5}) ,\ Red\ (\d{1,5}) \) )?
    """,
    re.VERBOSE,
)


def read_classic(text: str) -> Diagram:
    """Read the classic layout, with either side at the bottom.

    Raises `InputError` if it is cut short, does not line up, is no possible board, or does not
    show who is at the bottom.
    """
    edges = list(_CLASSIC_EDGE.finditer(text))
    if len(edges) < 2:
        raise InputError(CUT_SHORT)
    between = _CLASSIC_MIDDLE.sub("", text[edges[0].end() : edges[1].start()])
    rows = find_rows(_CLASSIC_ROW, between, 12, "+")
    cells = [[row["cells"][at + 1 : at + 3] for at in range(0, 39, 3)] for row in rows]
    bars = [row.pop(_BAR_COLUMN).replace("B", "") for row in cells]
    homes = [row["off"] for row in rows]
    bar, off = (read_stack(column[:6]) + read_stack(column[6:]) for column in (bars, homes))
    points = read_points(cells[:6], cells[6:], _BOTTOM_POINTS)
    above, below = text[: edges[0].start()], text[edges[1].end() :]
    readings = {
        mark: _with_words(_board(points, bar, off, mark), mark, text, edges) for mark in "OX"
    }
    if title := _TITLE_ABOVE.search(above):
        return readings[other_mark(title[1])]
    if title := _TITLE_BELOW.match(below):
        return readings[title[1]]
    # Red is at the bottom only in a game, where the points are numbered for the bottom side.
    if not (edges[1][0].startswith("-BB-06") and readings["O"].board.is_complete):
        return readings["O"]
    # Each half has its own side's bar and tray.
    lower = [*read_stack(bars[6:]), *read_stack(homes[6:])]
    upper = [*read_stack(bars[:6]), *read_stack(homes[:6])]
    if marks := [*lower, *map(other_mark, upper)]:
        return readings[marks[0]]
    return _by_pips(readings)


def _by_pips(readings: dict[str, Diagram]) -> Diagram:
    """Choose the bottom side by the pip counts. Raises `InputError` if they do not decide it."""
    printed = readings["O"].pips
    fitting = [d for d in readings.values() if d.pips == {s: d.board.pips(s) for s in Side}]
    if printed and len(fitting) < 2:
        return fitting[0] if fitting else readings["O"]  # whose pips are then refused
    for mark, diagram in readings.items():
        # Turned round, such a board has both sides over 40 pips behind their start, on average.
        if sum(map(diagram.board.pips, Side)) <= sum(map(OPENING.pips, Side)):
            return diagram._replace(assumed=Assumed.DIRECTION if mark == "X" else Assumed.O_BELOW)
    raise InputError(_WHO_IS_BELOW)


def read_compact(text: str) -> Diagram:
    """Read the compact layout.

    Raises `InputError` if it is cut short, does not line up, or is no possible board.
    """
    titles = list(_COMPACT_TITLE.finditer(text))
    if {title["mark"] for title in titles[:2]} != {"X", "O"}:
        raise InputError(CUT_SHORT)
    top, bottom = titles[:2]
    rows = find_rows(_COMPACT_ROW, text[top.end() : bottom.start()], 11, "|")
    cells = [(row["left"] + row["right"])[::2].replace(".", " ") for row in rows]
    bar, off = (
        Counter({title["mark"]: int(title[place]) for title in (top, bottom)})
        for place in ("bar", "off")
    )
    points = read_points(cells[:5], cells[6:], _BOTTOM_POINTS)
    return _with_words(_board(points, bar, off, bottom["mark"]), bottom["mark"], text, titles)


def _board(points: dict[int, Stack], bar: Stack, off: Stack, bottom: str) -> Board:
    """Build the board. `bottom` is the mark of the lower side, and White is always `O`."""
    board = board_from(points, bar, off, bottom)
    return board if _NAMES[bottom] is Side.WHITE else board.flipped()


def _with_words(board: Board, bottom: str, text: str, edges: Sequence[re.Match[str]]) -> Diagram:
    """Add what the caption says. A third entry in `edges` is the start of another board."""
    caption = text[edges[1].end() : edges[2].start() if edges[2:] else None]
    if _HALF_PLAYED.search(caption):
        raise InputError(
            "That board shows a play that is chosen but not confirmed, so it is not a position of "
            "the game. Try again once it is confirmed."
        )
    stated = Stated()
    if double := _DOUBLE.search(caption):
        stated |= doubled_to(int(double[2]), Side(double[1]))
    elif cube := _CUBE.search(caption):
        stated |= Stated(cube=int(cube[2] or cube[3] or 1), cube_owner=_NAMES.get(cube[1]))
    if match := _MATCH.search(caption):
        white, red, length = map(int, match.groups()[:3])
        stated |= Stated(score=(white, red), length=length, crawford=bool(match[4]))
    elif money := _MONEY.search(caption):
        score = (int(money[3] or 0), int(money[4] or 0))
        stated |= Stated(score=score, length=0, jacoby=bool(money[1]), beavers=bool(money[2]))
    stated = with_turn_in_words(stated, _NAMES, caption, text[: edges[0].start()])
    pips = _PIPS.search(caption)
    printed = dict(zip(Side, map(int, pips.groups()), strict=True)) if pips else {}
    return Diagram(board, stated, printed, bottom=_NAMES[bottom])
