"""The two variants, and a position in either. Sets of squares are bit masks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

Ray = tuple[int, ...]


class Colour(StrEnum):
    """A side. Black starts on the lowest squares, and the variant says who moves first."""

    WHITE = "White"
    BLACK = "Black"

    @property
    def other(self) -> "Colour":
        """The opponent."""
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


@dataclass(frozen=True)
class Variant:
    """Squares count from 1 at the top left, and Black starts at the top."""

    name: str
    title: str
    game_type: int
    size: int
    first: Colour
    men_capture_backwards: bool
    flying_kings: bool
    must_take_most: bool
    quiet_moves_to_draw: int
    results: tuple[str, str, str]
    """How PDN writes a win for the first mover, a win for the other side, and a draw."""

    @property
    def squares(self) -> range:
        """The numbers of the playing squares: 1 to 32, or 1 to 50."""
        return range(1, self.size**2 // 2 + 1)

    def place(self, square: int) -> tuple[int, int]:
        """A square's row and column, from 0."""
        row, index = divmod(square - 1, self.size // 2)
        return row, 2 * index + (row + 1) % 2

    @cached_property
    def rays(self) -> dict[int, tuple[Ray, ...]]:
        """From each square, the squares along each diagonal: the two upwards, then the two down."""
        at = {self.place(square): square for square in self.squares}

        def ray(row: int, column: int, down: int, right: int) -> Ray:
            places = ((row + down * n, column + right * n) for n in range(1, self.size))
            return tuple(at[place] for place in places if place in at)

        return {
            square: tuple(ray(*place, down, right) for down in (-1, 1) for right in (-1, 1))
            for place, square in at.items()
        }

    @cached_property
    def jumps(self) -> dict[tuple[int, int], int]:
        """For each pair of distances to a neighbour and to the square behind it, where it holds."""
        starts: dict[tuple[int, int], int] = defaultdict(int)
        for square, rays in self.rays.items():
            for over, onto in (ray[:2] for ray in rays if len(ray) > 1):
                starts[over - square, onto - square] |= 1 << square
        return dict(starts)

    @cached_property
    def crowning_row(self) -> dict[Colour, int]:
        """For each side, the mask of the far row, where its men become kings."""
        row = self.size // 2
        return {Colour.WHITE: mask(self.squares[:row]), Colour.BLACK: mask(self.squares[-row:])}

    @property
    def start(self) -> "Position":
        """The position before the first move, with two empty rows between the sides."""
        men = (self.size // 2 - 1) * self.size // 2
        return Position(self, self.first, mask(self.squares[-men:]), mask(self.squares[:men]), 0)


AMERICAN = Variant(
    name="american",
    title="American checkers",
    game_type=21,
    size=8,
    first=Colour.BLACK,
    men_capture_backwards=False,
    flying_kings=False,
    must_take_most=False,
    quiet_moves_to_draw=40,
    results=("1-0", "0-1", "1/2-1/2"),
)
INTERNATIONAL = Variant(
    name="international",
    title="International draughts",
    game_type=20,
    size=10,
    first=Colour.WHITE,
    men_capture_backwards=True,
    flying_kings=True,
    must_take_most=True,
    quiet_moves_to_draw=25,
    results=("2-0", "0-2", "1-1"),
)
VARIANTS = {variant.name: variant for variant in (AMERICAN, INTERNATIONAL)}


class Position(NamedTuple):
    """Who is to move, and masks of White's pieces, of Black's, and of the kings of both."""

    variant: Variant
    turn: Colour
    white: int
    black: int
    kings: int

    def pieces(self, colour: Colour) -> int:
        """The mask of a side's men and kings together."""
        return self.white if colour is Colour.WHITE else self.black

    def colour_on(self, square: int) -> Colour | None:
        """Whose piece stands on a square, or `None` if it is empty."""
        return next((colour for colour in Colour if self.pieces(colour) >> square & 1), None)

    def is_king(self, square: int) -> bool:
        """Whether a king of either side stands there."""
        return bool(self.kings >> square & 1)


def mask(squares: Iterable[int]) -> int:
    """Squares as one number, in which bit `n` stands for square `n`."""
    return sum(1 << square for square in set(squares))


def squares_in(bits: int) -> Iterator[int]:
    """The squares of a mask, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
