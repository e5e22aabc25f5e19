"""What pieces are worth.

Placement counts for so little that it only ever decides between equal material. So a search's
value says exactly how much material is won or lost.
"""

import math

from games.checkers.position import Position
from games.checkers.variants import Colour, Variant

MAN = 1000
TRADE = 3
"""What the side that is ahead gains with each piece that leaves the board."""


def king(variant: Variant) -> int:
    """A flying king is worth three men, and any other one and a half."""
    return 3 * MAN if variant.flying_kings else 3 * MAN // 2


def surplus(position: Position, colour: Colour) -> tuple[int, int]:
    """How many more pieces a side has than its opponent, and how many more kings."""
    own, other, kings = position.pieces(colour), position.pieces(colour.other), position.kings
    pieces = own.bit_count() - other.bit_count()
    return pieces, (own & kings).bit_count() - (other & kings).bit_count()


def lead(position: Position, colour: Colour) -> int:
    """By how much material a side is ahead."""
    pieces, kings = surplus(position, colour)
    return MAN * pieces + (king(position.variant) - MAN) * kings


def material_in(variant: Variant, value: int) -> int:
    """A value without its placement."""
    unit = math.gcd(MAN, king(variant))
    return unit * round(value / unit)


def worth(variant: Variant, colour: Colour, is_king: bool, square: int) -> int:
    """A piece's material, and a little for holding the centre, the back row or the far half."""
    row, column = variant.place(square)
    inner = range(2, variant.size - 2)
    centre = 4 * (row in inner and column in inner)
    if is_king:
        return king(variant) + centre
    advance = row if colour is Colour.BLACK else variant.size - 1 - row
    return MAN + centre + 8 * (advance == 0) + 6 * (advance >= variant.size // 2)
