"""The reader of the bot's own text board, also where Discord has joined its lines."""

import re

from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN, Variant
from games.errors import InputError

_ROW = re.compile(
    r"""                                    #  5 |b   .   WK  .   |
    (?<!\d) (?P<label> \d\d? ) \ {0,3} \| \s{0,9}
    (?P<cells> (?: (?: [bw]k? | \. ) \s{0,9} ){4,5}+ ) \|
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CELL = re.compile(r"[bw]k?|\.", re.IGNORECASE)
_BRAZILIAN = re.compile(r"-Brazilian-|Brazilian draughts\** ·")  # in the frame or the caption
_FEWEST_ROWS = 3  # that make a board, if a damaged one


def contains_diagram(text: str) -> bool:
    """Tell whether there is such a board in the text, whole or not."""
    return len(_ROW.findall(text)) >= _FEWEST_ROWS


def read_diagram(text: str) -> tuple[Variant, str]:
    """Read the variant, and a FEN with no side to move. Raises `InputError` if a row is wrong."""
    rows = [(int(row["label"]), _CELL.findall(row["cells"])) for row in _ROW.finditer(text)]
    algebraic = BRAZILIAN if _BRAZILIAN.search(text) else RUSSIAN
    for variant in (AMERICAN, INTERNATIONAL, algebraic):
        for flipped in (False, True):
            layout = rows_of(variant, flipped=flipped)
            if [(n, len(cells)) for n, cells in rows] == [(n, len(row)) for n, row in layout]:
                cells = [cell.upper() for _, row in rows for cell in row]
                pieces = list(zip(cells, (s for _, row in layout for s in row), strict=True))
                white, black = (
                    ",".join(f"{cell[1:]}{square}" for cell, square in pieces if cell[0] == side)
                    for side in "WB"
                )
                return variant, f"W{white}:B{black}"
    raise InputError(
        f"I can read {len(rows)} rows of that checkers board, but not a whole board. Paste "
        "one board with the numbers at its left, or the FEN under it."
    )


def rows_of(variant: Variant, *, flipped: bool) -> list[tuple[int, range]]:
    """List each row's label and squares, from the top."""
    squares, each = variant.squares[:: -1 if flipped else 1], variant.size // 2
    rows = [squares[row * each : (row + 1) * each] for row in range(variant.size)]
    if variant.is_algebraic:
        return [(variant.size - variant.place(row[0])[0], row) for row in rows]
    return [(row[0], row) for row in rows]
