"""Tiles and their layouts in text."""

from collections.abc import Iterable

from games.tiles.layout import Layout, seams
from games.tiles.tile import make_tile


def render_tile(numbers: Iterable[int], north: int = 1) -> str:
    """Draw a tile as 3 lines of 6 columns, with entry `north` of `numbers` on top.

    `numbers` lists the edges clockwise, and `north` counts from 1. Spaces at the end of a line are
    kept, and there is no last newline.

    Raises `InputError` unless they are four whole numbers from 1 to 99, and `north` is 1 to 4.
    """
    tile = make_tile(numbers, north)
    return f"  {tile.north:2}  \n{tile.west:2}  {tile.east:2}\n  {tile.south:2}  "


def grid(layout: Layout, *, border: bool = True) -> str:
    """Draw tiles with lines between them. `*` marks two touching edges that do not match.

    Raises `InputError` if a tile has a number that is not 1 to 99.
    """
    marked = {seam[:3] for seam in seams(layout) if seam.is_mismatch}
    columns = range(len(layout[0]))

    def rule(row: int) -> str:
        return "".join("+--**--" if (row, c, True) in marked else "+------" for c in columns) + "+"

    lines = []
    for row, tiles in enumerate(layout):
        drawn = [render_tile(tile).split("\n") if tile else [" " * 6] * 3 for tile in tiles]
        lines.append(rule(row))
        for line in range(3):
            walls = ["*" if line == 1 and (row, c, False) in marked else "|" for c in columns]
            lines.append("".join(walls[c] + drawn[c][line] for c in columns) + "|")
    lines.append(rule(len(layout)))
    return "\n".join(lines if border else (line[1:-1] for line in lines[1:-1]))
