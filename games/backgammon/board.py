"""The board, and the checkers on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.errors import InputError, quote
from games.typed import whole_numbers

CHECKERS = 15
OFF = 0
HOME = 6
BAR = 25
POINTS = range(1, 25)

Checkers = tuple[int, ...]
"""One side's counts in its own numbers: `OFF`, the points 1 to 24, then `BAR`."""


class Side(StrEnum):
    """A player's colour: `WHITE` or `RED`. As text it is `White` or `Red`."""

    WHITE = "White"
    RED = "Red"

    @property
    def other(self) -> "Side":
        """The opponent."""
        return Side.RED if self is Side.WHITE else Side.WHITE


def opposite(point: int) -> int:
    """Return the other side's number for the same point."""
    return 25 - point


@dataclass(frozen=True, slots=True)
class Board:
    """Both sides' checkers, each side in its own numbers.

    `white[6]` is how many White has on its 6-point, and `red[6]` how many Red has on its own, which
    is White's 19-point. Index 0 counts those borne off, and 25 those on the bar.

    A board never changes. `Board(white, red)` checks nothing, so build one with `from_vector`.
    """

    white: Checkers
    red: Checkers

    @classmethod
    def from_vector(cls, vector: Iterable[int]) -> "Board":
        """Read 28 numbers: White's points 1 to 24, both bars, both homes. Red is negative.

        White's bar and home come before Red's, and a home holds the checkers borne off. A side may
        have fewer than 15 checkers: such a board can be drawn, but not played.

        Raises `InputError` if these are not 28 whole numbers, if a bar or a home has the wrong
        sign, or if a side has more than 15 checkers.
        """
        numbers = whole_numbers(vector, 28, "A board")
        for place, name in enumerate(("White's bar", "Red's bar", "White's home", "Red's home")):
            count, white = numbers[24 + place], place % 2 == 0
            if count < 0 if white else count > 0:
                raise InputError(
                    f"Entry {25 + place} is {name}, so its sign is wrong: it must be 0 or "
                    f"{'positive' if white else 'negative'}, not {quote(count)}."
                )
        points = numbers[:24]
        return cls(
            (numbers[26], *(max(count, 0) for count in points), numbers[24]),
            (-numbers[27], *(max(-count, 0) for count in reversed(points)), -numbers[25]),
        ).checked()

    @classmethod
    def with_rest_off(cls, white: Iterable[int], red: Iterable[int]) -> "Board":
        """Build a board from each side's points 1 to 24 and bar. The rest are borne off.

        Raises `InputError` if a side has more than 15 checkers, or both stand on one point.
        """
        sides = [(max(CHECKERS - sum(side), 0), *side) for side in (tuple(white), tuple(red))]
        return cls(*sides).checked()

    @classmethod
    def from_signed(cls, points: Sequence[int], white_bar: int, red_bar: int) -> "Board":
        """Build a board from a vector's first 26 numbers, with the other checkers borne off.

        A bar may have either sign.

        Raises `InputError` if a side has more than 15 checkers.
        """
        return cls.with_rest_off(
            [*(max(count, 0) for count in points), abs(white_bar)],
            [*(max(-count, 0) for count in reversed(points)), abs(red_bar)],
        )

    def checked(self) -> "Board":
        """Return this board.

        Raises `InputError` if a side has over 15 checkers, or both share a point.
        """
        for side in Side:
            if (count := sum(self.checkers(side))) > CHECKERS:
                shown = count if count < 10**12 else "far too many"
                raise InputError(f"{side} has {shown} checkers, but a side has at most 15.")
        for point in POINTS:
            if self.white[point] and self.red[opposite(point)]:
                raise InputError(
                    f"Both sides stand on White's {point}-point, which is Red's "
                    f"{opposite(point)}-point."
                )
        return self

    @property
    def vector(self) -> tuple[int, ...]:
        """The 28 numbers that `from_vector` reads, with White positive and Red negative."""
        points = (self.white[point] - self.red[opposite(point)] for point in POINTS)
        return (*points, self.white[BAR], -self.red[BAR], self.white[OFF], -self.red[OFF])

    @property
    def is_complete(self) -> bool:
        """Whether all thirty checkers are accounted for."""
        return sum(self.white) == sum(self.red) == CHECKERS

    def check_complete(self, id_name: str) -> None:
        """Check that no checker is missing.

        Raises `InputError` if one is, naming the ID, like `XGID`.
        """
        if not self.is_complete:
            raise InputError(f"A board with checkers missing has no {id_name}.")

    def checkers(self, side: Side) -> Checkers:
        """Return a side's 26 counts in its own numbers: off, the points 1 to 24, then the bar."""
        return self.white if side is Side.WHITE else self.red

    def stack(self, point: int) -> tuple[Side, int]:
        """Return the side and the count on White's `point`. An empty point gives White and 0."""
        if count := self.red[opposite(point)]:
            return Side.RED, count
        return Side.WHITE, self.white[point]

    def pips(self, side: Side) -> int:
        """Return a side's pip count: 167 at the start. A checker on the bar counts 25."""
        return sum(point * count for point, count in enumerate(self.checkers(side)))

    def is_off_too_soon(self, side: Side) -> bool:
        """Tell whether a side has checkers off although others are still on their way home.

        A hit in the bear-off explains one or two of those, on the bar or late in the game.
        """
        checkers = self.checkers(side)
        outside = sum(checkers[HOME + 1 :])
        was_hit = outside <= 2 and (checkers[BAR] > 0 or checkers[OFF] > 2)
        return checkers[OFF] > 0 and outside > 0 and not was_hit

    def flipped(self) -> "Board":
        """Return the board with the colours swapped, so that each side has the other's position."""
        return Board(self.red, self.white)


def starting_board(stacks: dict[int, int]) -> Board:
    """Build a board on which both sides have the same stacks, given by point.

    Raises `InputError` if they are more than 15 checkers, or the sides would share a point.
    """
    side = [stacks.get(point, 0) for point in range(1, BAR + 1)]
    return Board.with_rest_off(side, side)


OPENING = starting_board({24: 2, 13: 5, 8: 3, 6: 5})
