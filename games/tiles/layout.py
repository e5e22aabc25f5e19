"""Tiles on a grid, and what the layout costs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.tiles.tile import Tile

Layout = Sequence[Sequence[Tile | None]]


class Seam(NamedTuple):
    """The line on the north or the west of a cell, and the edges on its two sides."""

    row: int
    column: int
    north: bool
    before: int
    after: int

    @property
    def cost(self) -> int:
        """The difference between its two edges, where the border or an empty cell is 0."""
        return abs(self.before - self.after)

    @property
    def is_mismatch(self) -> bool:
        """Whether two tiles touch here with different numbers."""
        return bool(self.before and self.after and self.cost)


def seams(layout: Layout) -> Iterator[Seam]:
    """Yield every line of the grid. The border and an empty cell count as 0."""
    rows, columns = len(layout), len(layout[0])

    def at(row: int, column: int) -> Tile:
        inside = 0 <= row < rows and 0 <= column < columns
        return (layout[row][column] if inside else None) or Tile(0, 0, 0, 0)

    for row in range(rows + 1):
        for column in range(columns + 1):
            if column < columns:
                yield Seam(row, column, True, at(row - 1, column).south, at(row, column).north)
            if row < rows:
                yield Seam(row, column, False, at(row, column - 1).east, at(row, column).west)


def cost(layout: Layout) -> int:
    """Add up every seam's cost, the border included. Lower is better."""
    return sum(seam.cost for seam in seams(layout))
