"""The cross-table of a round robin in which each pair plays twice."""

from collections.abc import Sequence

from PIL import Image

from renderers import graphics
from renderers.graphics import FELT, GOLD, INK, RECESS, SLATE, WHITE
from renderers.names import fitted_name

_CELL, _MARGIN = 44, 16
_NUMBER, _NAME, _TOTAL = 48, 250, 88
_SIZE = 24
_ABOVE = 24  # for the heading over the opponents' numbers
_KEY = "A square shows the points from two games."


def cross_table_picture(names: Sequence[str], points: Sequence[Sequence[float | None]]) -> bytes:
    """Draw the table. `points[row][column]` is the row's score, or `None` if they did not meet.

    Won pairs are light and lost ones dark. A name that the font lacks leaves only its number.
    """
    left, top = _MARGIN + _NUMBER + _NAME + _TOTAL, _MARGIN + _CELL + _ABOVE
    grid = _CELL * len(names)
    image = graphics.framed(left + grid + _MARGIN, top + grid + _CELL + _MARGIN)
    headings = (
        ("#", _MARGIN + _NUMBER - 14, 1),
        ("Player", _MARGIN + _NUMBER, 0),
        ("Points", left - 12, 1),
    )
    for heading, x, align in headings:
        graphics.write(image, (x, top - _CELL / 2), heading, _SIZE, colour=FELT, align=align)
    graphics.write(image, (left + 12, _MARGIN + _ABOVE / 2), "Against", _SIZE, colour=FELT, align=0)
    for index, (name, row) in enumerate(zip(names, points, strict=True)):
        number, offset = str(index + 1), _CELL * index + _CELL / 2
        total = sum(score or 0 for score in row)
        graphics.write(image, (left + offset, top - _CELL / 2), number, _SIZE, colour=FELT)
        y = top + offset
        graphics.write(image, (_MARGIN + _NUMBER - 14, y), number, _SIZE, colour=FELT, align=1)
        graphics.write(image, (_MARGIN + _NUMBER, y), fitted_name(name, 26, _NAME), 26, align=0)
        graphics.write(image, (left - 12, y), f"{total:g}", 26, colour=GOLD, align=1)
        for column, score in enumerate(row):
            _cell(image, left + _CELL * column, top + _CELL * index, score)
    graphics.write(image, (_MARGIN, top + grid + _CELL / 2 + 4), _KEY, _SIZE, colour=FELT, align=0)
    return graphics.png(image)


def _cell(image: Image.Image, left: int, top: int, score: float | None) -> None:
    if score is None:
        return
    ground, ink = (WHITE, INK) if score > 1 else (SLATE, INK) if score == 1 else (RECESS, FELT)
    graphics.fill(image, (left + 1, top + 1, left + _CELL - 1, top + _CELL - 1), ground)
    centre = (left + _CELL / 2, top + _CELL / 2)
    graphics.write(image, centre, f"{score:g}", _SIZE, colour=ink, on=ground)
