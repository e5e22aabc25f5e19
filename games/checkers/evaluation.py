"""The value of the pieces.

Placement counts for so little that it only ever decides between equal material. So a search's
value says exactly how much material is won or lost.
"""

import math

from games.checkers.position import Position
from games.checkers.variants import Colour, Variant

MAN = 1000
TRADE = 3
"""The gain for the side that is ahead with each piece that leaves the board."""


def king(variant: Variant) -> int:
    """Return a king's value: three men if it flies, and otherwise one and a half."""
    return 3 * MAN if variant.flying_kings else 3 * MAN // 2


def surplus(position: Position, colour: Colour) -> tuple[int, int]:
    """Count how many more pieces a side has than its opponent, and how many more kings."""
    own, other, kings = position.pieces(colour), position.pieces(colour.other), position.kings
    pieces = own.bit_count() - other.bit_count()
    return pieces, (own & kings).bit_count() - (other & kings).bit_count()


def lead(position: Position, colour: Colour) -> int:
    """Return the material by which a side is ahead."""
    pieces, kings = surplus(position, colour)
    return MAN * pieces + (king(position.variant) - MAN) * kings


def material_in(variant: Variant, value: int) -> int:
    """Round a value to its material, without the part for placement."""
    unit = math.gcd(MAN, king(variant))
    return unit * round(value / unit)


def worth(variant: Variant, colour: Colour, is_king: bool, square: int) -> int:
    """Return a piece's material, and a little for the centre, the back row or the far half."""
    row, column = variant.place(square)
    inner = range(2, variant.size - 2)
    centre = 4 * (row in inner and column in inner)
    if is_king:
        return king(variant) + centre
    advance = row if colour is Colour.BLACK else variant.size - 1 - row
    return MAN + centre + 8 * (advance == 0) + 6 * (advance >= variant.size // 2)
