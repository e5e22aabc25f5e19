"""What was read from a screenshot, by place on the screen, and the position that it means."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.backgammon.board import BAR, CHECKERS, OFF, POINTS, Board, Side, opposite
from games.backgammon.position import Dice

MAX_BYTES = 10_000_000
MAX_PIXELS = 16_000_000

Place = int
"""13 to 24 along the top from the left, 12 to 1 along the bottom from the left, `BAR` or `OFF`."""


class Lies(StrEnum):
    """Where the cube lies."""

    TOP = "top"
    MIDDLE = "middle"
    BOTTOM = "bottom"
    OFFERED = "offered"


@dataclass(frozen=True, slots=True)
class Cube:
    """A cube that was read. One that has not been turned is 1, whatever it shows."""

    value: int
    lies: Lies


@dataclass(frozen=True, slots=True)
class Doubt:
    """A place that may be misread. At `OFF`, it is `side`'s checkers that were not found."""

    place: Place
    side: Side | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """A board as a screenshot shows it. White has the lighter checkers. `None` is not read."""

    white: tuple[int, ...]
    """How many checkers are at each `Place`, 15 in all."""
    red: tuple[int, ...]
    bottom: Side = Side.WHITE
    """The side whose home board is at the bottom."""
    home_left: bool = False
    doubts: tuple[Doubt, ...] = ()
    is_direction_doubtful: bool = False
    is_grid_doubtful: bool = False
    """Whether the points might lie elsewhere in the image, so that any count may be wrong."""
    dice: Dice | None = None
    dice_colour: Side | None = None
    are_dice_right: bool = True
    """Whether the dice lie in the right half of the screen."""
    cube: Cube | None = None

    def swapped(self) -> "Reading":
        """Return the same checkers with the other side's home board at the bottom."""
        return replace(self, bottom=self.bottom.other)

    def mirrored(self) -> "Reading":
        """Return the same checkers with the home boards in the other half."""
        return replace(self, home_left=not self.home_left)

    def point(self, place: Place, side: Side) -> int:
        """Return a side's own number for a place."""
        if place not in POINTS:
            return place
        if self.home_left:
            place = (13 if place <= 12 else 37) - place
        return place if side is self.bottom else opposite(place)

    @property
    def board(self) -> Board:
        """The board, in this direction of play."""
        return Board(self._renumbered(self.white, Side.WHITE), self._renumbered(self.red, Side.RED))

    def with_board(self, board: Board) -> "Reading":
        """Return the reading with other checkers, in the same direction of play."""
        white, red = (self._renumbered(board.checkers(side), side) for side in Side)
        return replace(self, white=white, red=red)

    def _renumbered(self, counts: tuple[int, ...], side: Side) -> tuple[int, ...]:
        """Turn counts by place into counts by the side's own numbers, or back."""
        return tuple(counts[self.point(place, side)] for place in range(BAR + 1))

    @property
    def turn(self) -> Side | None:
        """The side on roll, if the dice both have its colour and lie on its right."""
        thrower = self.bottom if self.are_dice_right else self.bottom.other
        return thrower if thrower is self.dice_colour else None

    def checks(self) -> list[str]:
        """Word each doubt about the checkers. Points have the numbers of the side at the bottom."""
        checks = [self._check(doubt) for doubt in self.doubts]
        if self.is_grid_doubtful:
            checks.insert(0, "the whole board. Its points were hard to make out.")
        if self.is_direction_doubtful:
            checks.append("the direction of play. The checkers fit more than one.")
        return checks

    def _check(self, doubt: Doubt) -> str:
        board = self.board
        if doubt.side:
            off = board.checkers(doubt.side)[OFF]
            return f"{doubt.side} has {CHECKERS - off} on the board, so I took {off} as borne off."
        counts = zip(Side, (self.white[doubt.place], self.red[doubt.place]), strict=True)
        read = " and ".join(f"{count} {side.lower()}" for side, count in counts if count)
        where = "bar" if doubt.place == BAR else f"{self.point(doubt.place, self.bottom)}-point"
        return f"the {where}, which I read as {read or 'empty'}."
