"""Lay tiles on a grid at the lowest cost. It is scored, so it has a leaderboard."""

import random
from typing import Any

from classroom.challenge import Arguments, Challenge
from games.errors import InputError, quote
from games.tiles.layout import Layout, cost
from games.tiles.tile import Tile, make_tile
from renderers.tile_text import grid

Tiles = list[list[int]]


def read_layout(answer: Any, tiles: Tiles, rows: int, columns: int) -> Layout:
    """Lay `tiles` as a student's answer says: rows of `[index, north]` or `None`.

    Raises `InputError` if the answer has another shape, or if a tile does not exist, is placed
    twice or has a north other than 1 to 4.
    """
    if not _is_list(answer, rows) or not all(_is_list(row, columns) for row in answer):
        raise InputError(f"The answer must be a list of {rows} rows, each of {columns} cells.")
    used: set[int] = set()

    def laid(cell: Any) -> Tile | None:
        if cell is None or cell in ([], ()):  # MATLAB writes an empty cell as []
            return None
        if not _is_list(cell, 2) or any(type(number) is not int for number in cell):
            raise InputError(f"A cell is `None` or `[index, north]`, not {quote(cell)}.")
        index, north = cell
        if not 0 <= index < len(tiles):
            raise InputError(f"An index must be from 0 to {len(tiles) - 1}, not {quote(index)}.")
        if index in used:
            raise InputError(f"Tile {index} is placed twice.")
        used.add(index)
        return make_tile(tiles[index], north)

    return [[laid(cell) for cell in row] for row in answer]


def _is_list(value: Any, length: int) -> bool:
    return isinstance(value, list | tuple) and len(value) == length


def _cost(answer: Any, tiles: Tiles, rows: int, columns: int) -> int:
    layout = read_layout(answer, tiles, rows, columns)
    none_played = sum(map(sum, tiles))
    total = cost(layout) + none_played - sum(sum(tile) for row in layout for tile in row if tile)
    if total >= none_played:
        raise InputError("No two tiles touch. At least two tiles must touch.")
    return total


def _in_order(tiles: Tiles, rows: int, columns: int) -> list[list[list[int] | None]]:
    cells = [[index, 1] if index < len(tiles) else None for index in range(rows * columns)]
    return [cells[row * columns : (row + 1) * columns] for row in range(rows)]


def _random_case(rng: random.Random) -> Arguments:
    rows, columns = rng.randint(2, 4), rng.randint(2, 4)
    count = rows * columns + rng.randint(-2, 3)
    return [[[rng.randint(1, 99) for _ in range(4)] for _ in range(count)], rows, columns]


PLACE = 13
CHALLENGE = Challenge(
    name="tile-layout",
    function="place_tiles",
    parameters=["tiles", "rows", "columns"],
    statement="""\
Lay tiles on a grid at the lowest cost. It has a leaderboard.
Each of `tiles` is four edge numbers from 1 to 99, clockwise. There are 2 to 19 tiles, and the \
grid has at most 4 rows and 4 columns. Return a list of `rows` lists, top row first, each of \
`columns` cells. A cell is `None` if it is empty, or `[index, north]`: the tile `tiles[index]`, \
turned so that its number `north` (1 to 4) is on top. Use each tile at most once.
- Two edges that touch cost the difference between their numbers.
- An edge that faces the border or an empty cell costs its own number.
- A tile that you leave out costs the sum of its numbers.
To pass, return a valid layout with at least two tiles touching in every case. Your score is the \
total cost, and lower is better. Everyone in a server gets the same cases. The example is valid \
but not the best: it costs 25.""",
    solve=_in_order,
    examples=[[[[1, 5, 2, 3], [2, 4, 6, 7], [1, 1, 1, 2]], 1, 2]],
    edge_cases=[[[[1, 2, 3, 4], [4, 3, 2, 1]], 2, 1], [[[9, 9, 9, 9]] * 2, 3, 3]],
    random_case=_random_case,
    cost=_cost,
    draw=lambda *case: grid(read_layout(*case)),
    seconds=10,
)
