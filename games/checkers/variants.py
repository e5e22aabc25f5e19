"""The variants as data, and the geometry of their boards. Sets of squares are bit masks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

Ray = tuple[int, ...]


class Colour(StrEnum):
    """A side. Black starts on the lowest squares, and the variant says who moves first."""

    WHITE = "White"
    BLACK = "Black"

    @property
    def other(self) -> "Colour":
        """The opponent."""
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


@dataclass(frozen=True, eq=False, kw_only=True)
class Variant:
    """One set of rules. Squares count from 1 at the top left, and Black starts at the top."""

    name: str
    title: str
    game_type: int
    size: int
    first: Colour
    men_capture_backwards: bool
    flying_kings: bool
    must_take_most: bool
    crowns_in_passing: bool
    """Whether a man that reaches the far row in a capture goes on capturing as a king."""
    quiet_moves_to_draw: int
    is_algebraic: bool
    """Whether its players write squares like `c3`, and not as numbers."""
    capture_sign: str
    results: tuple[str, str, str]
    """PDN's words for a win for the first mover, a win for the other side, and a draw."""

    def __reduce__(self) -> str:
        return self.name.upper()  # a worker gets its own constant, so `is` and caches still work

    @property
    def squares(self) -> range:
        """The numbers of the playing squares: 1 to 32, or 1 to 50."""
        return range(1, self.size**2 // 2 + 1)

    def place(self, square: int) -> tuple[int, int]:
        """Return a square's row and column, from 0."""
        row, index = divmod(square - 1, self.size // 2)
        return row, 2 * index + (row + 1) % 2

    @cached_property
    def rays(self) -> dict[int, tuple[Ray, ...]]:
        """The diagonals from each square: the two upwards, then the two downwards."""
        at = {self.place(square): square for square in self.squares}

        def ray(row: int, column: int, down: int, right: int) -> Ray:
            places = ((row + down * n, column + right * n) for n in range(1, self.size))
            return tuple(at[place] for place in places if place in at)

        return {
            square: tuple(ray(*place, down, right) for down in (-1, 1) for right in (-1, 1))
            for place, square in at.items()
        }

    @cached_property
    def crowning_row(self) -> dict[Colour, int]:
        """The mask of each side's far row, where its men become kings."""
        top, bottom = self.squares[: self.size // 2], self.squares[-self.size // 2 :]
        return {Colour.WHITE: mask(top), Colour.BLACK: mask(bottom)}


AMERICAN = Variant(
    name="american",
    title="American checkers",
    game_type=21,
    size=8,
    first=Colour.BLACK,
    men_capture_backwards=False,
    flying_kings=False,
    must_take_most=False,
    crowns_in_passing=False,
    quiet_moves_to_draw=40,
    is_algebraic=False,
    capture_sign="x",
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
    crowns_in_passing=False,
    quiet_moves_to_draw=25,
    is_algebraic=False,
    capture_sign="x",
    results=("2-0", "0-2", "1-1"),
)
BRAZILIAN = replace(
    INTERNATIONAL,
    name="brazilian",
    title="Brazilian draughts",
    game_type=26,
    size=8,
    quiet_moves_to_draw=20,
    is_algebraic=True,
    results=AMERICAN.results,
)
RUSSIAN = replace(
    BRAZILIAN,
    name="russian",
    title="Russian draughts",
    game_type=25,
    must_take_most=False,
    crowns_in_passing=True,
    quiet_moves_to_draw=15,
    capture_sign=":",
)
VARIANTS = {variant.name: variant for variant in (AMERICAN, INTERNATIONAL, RUSSIAN, BRAZILIAN)}


def mask(squares: Iterable[int]) -> int:
    """Pack squares into one number, in which bit `n` stands for square `n`."""
    return sum(1 << square for square in set(squares))


def squares_in(bits: int) -> Iterator[int]:
    """Return the squares of a mask, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
