"""One tile or a layout of several, as people type and paste them."""

import re

from games.counts import counted
from games.errors import InputError, quote
from games.tiles.layout import Layout
from games.tiles.tile import Tile, make_tile
from games.typed import read_number, read_numbers, tidy, without_assignment

MAX_SIDE = 20
_NORTH = re.compile(r"\bnorth *[=:]? *([^\s,;]+)", re.IGNORECASE)
_TURN = re.compile(r"@ *([^\s,;|/\])]*)")
_EMPTY = re.compile(r"(?:^|[|/\n]) *\. *(?:$|[|/\n])")


def read_layout(text: str, north: int | None = None) -> Layout:
    """Read one tile or a layout. `1 5 7 9 | 2 3 4 5 @2 / 7 1 1 1 | .` is two rows of two.

    `north` turns a single tile. Raises `InputError` if a tile or its north is wrong, if the rows
    differ in length, or if there are over `MAX_SIDE` rows or columns.
    """
    text, north = _take_north(_NORTH, tidy(text), north)
    text = without_assignment(re.sub(r", *dtype=[\w.]+", "", text))
    rows = _rows(text)
    if rows is None:
        return [[_read_tile(re.sub(r"[|/]", " ", text), north)]]
    if north is not None:
        raise InputError("`north` turns a single tile. In a layout, write `@3` after a tile.")
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise InputError(f"A layout can have at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {number} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0])}. "
                "Write `.` for an empty cell."
            )
    return [
        [_read_cell(cell, f"Row {r}, cell {c}") for c, cell in enumerate(row, 1)]
        for r, row in enumerate(rows, 1)
    ]


def _rows(text: str) -> list[list[str]] | None:
    """Return the text of each cell, or `None` if this is meant as one tile."""
    if len(re.findall(r"\d+(?:\.\d*)?", _TURN.sub("", text))) <= 4 and not _EMPTY.search(text):
        return None
    if re.search(r"[|/]", text) or _EMPTY.search(text):
        rows = (row.strip("| ") for row in re.split(r"[/\n]", text))
        return [row.split("|") for row in rows if row.strip(",;[]")] or None
    matrix = re.split(r"[;\n]|[\])](?! *@)|(?=[\[(])", re.sub(r"(?:np\.)?array\(", "", text))
    tiles = [row for row in matrix if re.search(r"\w", row)]
    is_matrix = len(tiles) > 1 and len(re.findall(r"\d+", tiles[0])) > 2
    if is_matrix:
        return [tiles]
    # Discord may have turned a matrix's line breaks into spaces.
    numbers = [str(number) for number in read_numbers(text)]
    fours = [" ".join(numbers[at : at + 4]) for at in range(0, len(numbers), 4)]
    return None if len(numbers) % 4 else [fours]


def _read_cell(text: str, place: str) -> Tile | None:
    try:
        return None if text.strip(" ,;[]") == "." else _read_tile(text, None)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _read_tile(text: str, north: int | None) -> Tile:
    text, north = _take_north(_TURN, text, north)
    return make_tile(read_numbers(text), 1 if north is None else north)


def _take_north(pattern: re.Pattern[str], text: str, north: int | None) -> tuple[str, int | None]:
    written = pattern.search(text)
    if not written:
        return text, north
    value = read_number(written[1], "North")
    if north not in (None, value):
        raise InputError(f"North is given twice, as {value} and as {quote(north)}.")
    return (text[: written.start()] + text[written.end() :]).strip(",; \n"), value
