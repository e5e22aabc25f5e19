"""A position in any variant."""

from typing import NamedTuple

from games.checkers.variants import Colour, Variant, mask


class Position(NamedTuple):
    """The side to move, and masks of White's pieces, of Black's, and of the kings of both."""

    variant: Variant
    turn: Colour
    white: int
    black: int
    kings: int

    @classmethod
    def start(cls, variant: Variant) -> "Position":
        """Return the position before the first move, with two empty rows between the sides."""
        men, squares = (variant.size // 2 - 1) * variant.size // 2, variant.squares
        return cls(variant, variant.first, mask(squares[-men:]), mask(squares[:men]), 0)

    def pieces(self, colour: Colour) -> int:
        """Return the mask of a side's men and kings together."""
        return self.white if colour is Colour.WHITE else self.black

    def colour_on(self, square: int) -> Colour | None:
        """Return the side whose piece stands on a square, or `None` if it is empty."""
        return next((colour for colour in Colour if self.pieces(colour) >> square & 1), None)

    def is_king(self, square: int) -> bool:
        """Tell whether a king of either side stands there."""
        return bool(self.kings >> square & 1)
