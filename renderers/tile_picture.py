"""Tiles and their layouts as pictures."""

from functools import lru_cache

from PIL import Image

from games.tiles.layout import Layout, seams
from games.tiles.tile import Tile
from renderers import graphics
from renderers.graphics import INK, Pen

_MARGIN, _GAP = 24, 12


def picture(layout: Layout) -> bytes:
    """Draw a layout as PNG, with a thick red bar between two edges that do not match."""
    rows, columns = len(layout), len(layout[0])
    width = min(max(840 // max(rows, columns) - _GAP, 108), 300)
    pitch = width + _GAP
    image = graphics.framed(*(count * pitch - _GAP + 2 * _MARGIN for count in (columns, rows)))
    for row, tiles in enumerate(layout):
        for column, tile in enumerate(tiles):
            _draw_tile(image, tile, _MARGIN + column * pitch, _MARGIN + row * pitch, width)
    for seam in seams(layout):
        if seam.is_mismatch:
            along = _MARGIN + (seam.column if seam.north else seam.row) * pitch + width // 5
            across = _MARGIN + (seam.row if seam.north else seam.column) * pitch - _GAP
            for inset, colour in ((-4, graphics.WHITE), (-1, graphics.RED)):
                a, b = along + inset, along + width * 3 // 5 - inset
                c, d = across + inset, across + _GAP - inset
                graphics.fill(image, (a, c, b, d) if seam.north else (c, a, d, b), colour)
    return graphics.png(image)


def _draw_tile(image: Image.Image, tile: Tile | None, left: int, top: int, width: int) -> None:
    if tile is None:
        graphics.fill(image, (left, top, left + width, top + width), graphics.RECESS)
        return
    image.paste(_blank(width), (left, top))
    for number, (x, y) in zip(
        tile, [(0.5, 0.19), (0.81, 0.5), (0.5, 0.81), (0.19, 0.5)], strict=True
    ):
        at = (left + x * width, top + y * width)
        graphics.write(image, at, str(number), width * 23 // 100, colour=INK, on=graphics.FELT)


@lru_cache(maxsize=16)
def _blank(width: int) -> Image.Image:
    pen = Pen((0, 0, width, width), graphics.FRAME)
    pen.box((0, 0, width, width), width // 20, graphics.FELT)
    for ends in ([(4, 4), (width - 4, width - 4)], [(4, width - 4), (width - 4, 4)]):
        pen.line(ends, graphics.TAN, 2)
    return pen.sprite()
