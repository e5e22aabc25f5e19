"""The single things that the reader finds: checkers on the bar, dice, and the cube."""

from dataclasses import dataclass

import numpy as np

from screenshots.networks import (
    BAR_COLUMN,
    BESIDE,
    COLUMN,
    COLUMNS,
    DEPTH,
    LOOKS,
    MARGIN,
    NUMBERS,
    READER_CELL,
    Array,
    Kind,
    probabilities,
    probability,
)
from screenshots.reading import Cube, Lies

_POSSIBLE, _LIKELY, _SURE = 0.02, 0.5, 0.85
_UNTURNED, _TURNED = (1, 64), (2, 4, 8, 16, 32)


@dataclass(frozen=True)
class Thing:
    """Something on the straightened board."""

    x: float
    """Points from the middle of the bar."""
    y: float
    """0 at the top of the points, and 1 at the bottom."""
    likely: float
    numbers: Array
    """The probability of each of `NUMBERS`."""
    look: Array

    @property
    def number(self) -> int | None:
        """What it shows, if that is clear."""
        return NUMBERS[self.numbers.argmax()] if self.numbers.max() > _SURE else None

    @property
    def is_among_points(self) -> bool:
        """Whether it lies on the playing field."""
        return 0.5 < abs(self.x) < BAR_COLUMN - BESIDE + 0.5


def find(cells: Array, kind: Kind, columns: slice = slice(None)) -> list[Thing]:
    """Return all that may be of a kind, in these columns of cells, the likeliest first."""
    likely = np.zeros(cells.shape[:2])
    likely[:, columns] = probability(cells[:, columns, kind])
    reach = 2 if kind is Kind.CHECKER else 3  # checkers may overlap
    things = []
    while likely.max() > _POSSIBLE:
        row, column = map(int, np.unravel_index(likely.argmax(), likely.shape))
        x = (column + 0.5) * READER_CELL[0] / COLUMN - COLUMNS / 2
        y = ((row + 0.5) * READER_CELL[1] - MARGIN) / DEPTH
        numbers, look = cells[row, column, len(Kind) : -LOOKS], cells[row, column, -LOOKS:]
        things.append(Thing(x, y, likely[row, column], probabilities(numbers), look))
        likely[max(row - reach, 0) : row + reach + 1, max(column - 1, 0) : column + 2] = 0
    return things


def on_the_bar(cells: Array) -> list[Thing]:
    """Return all that may be a checker on the bar."""
    return find(cells, Kind.CHECKER, slice(3 * BAR_COLUMN, 3 * BAR_COLUMN + 3))


def read_dice(cells: Array) -> list[Thing]:
    """Return the two dice of the roll. There are none unless the board shows one clear roll."""
    dice = [die for die in find(cells, Kind.DIE) if die.likely > _SURE]
    dice = [die for die in dice if abs(die.x) < BAR_COLUMN - BESIDE + 0.5]  # others are not in play
    numbers = {die.number for die in dice}
    is_one_roll = len(dice) == 2 or (len(dice) == 4 and len(numbers) == 1)
    return dice[:2] if is_one_roll and numbers <= set(range(1, 7)) else []


def read_cube(cells: Array) -> Cube | None:
    """Read the cube, if just one box can be it."""
    boxes = [box for box in find(cells, Kind.BOX) if box.likely > _LIKELY]
    cubes = {_as_cube(box) for box in boxes if not any(_are_scores(box, it) for it in boxes)}
    cubes.discard(None)
    return cubes.pop() if len(cubes) == 1 else None


def _are_scores(box: Thing, other: Thing) -> bool:
    """Tell whether two boxes mirror each other, one for each player."""
    return box is not other and abs(box.x - other.x) < 0.5 and abs(box.y + other.y - 1) < 0.05


def _as_cube(box: Thing) -> Cube | None:
    is_central = abs(box.y - 0.5) < 0.08
    if box.number in _UNTURNED and not box.is_among_points and (is_central or box.number == 64):
        return Cube(1, Lies.MIDDLE)
    if not box.number or box.number not in _TURNED:
        return None
    if box.is_among_points:
        return Cube(box.number, Lies.OFFERED) if is_central else None
    return None if is_central else Cube(box.number, Lies.TOP if box.y < 0.5 else Lies.BOTTOM)
