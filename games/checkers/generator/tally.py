"""A board as one long integer, its tally, in which making a move is a single addition.

A tally is the sum of a constant for each piece. From its lowest bits up, it holds:

- five masks: the occupied squares, each side's pieces, and each side's kings
- a three-bit counter for each hop, which is a step or a single jump that a piece could make
- White's lead, by `evaluation.worth`

The right piece on a hop's start adds one to its counter, as does an opponent on the square that
it jumps, and any piece on its end takes one off. The counter's top bit, its flag, is set exactly
when the hop is possible. So one `&` finds all of a side's jumps, or all of its steps.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from games.checkers.evaluation import worth
from games.checkers.position import Position
from games.checkers.variants import Colour, Variant, squares_in

_WIDTH = 51  # of a mask
MASK = (1 << _WIDTH) - 1
SIDE_AT = {Colour.WHITE: _WIDTH, Colour.BLACK: 2 * _WIDTH}
KINGS_AT = {Colour.WHITE: 3 * _WIDTH, Colour.BLACK: 4 * _WIDTH}
_COUNTERS_AT = 5 * _WIDTH
ALL_MASKS = (1 << _COUNTERS_AT) - 1
EVEN = 1 << 20
"""The value for no lead. It is not 0, since Python is slower with a negative tally."""

_FLAG = 0b100
_STRIPS = [0x3FF << start for start in range(1, _WIDTH, 10)]

Path = tuple[int, ...]
Route = tuple[int, Path]
"""A move's change to the tally, and its start with every square that it lands on."""


class Piece(NamedTuple):
    """A man or a king, on its square."""

    colour: Colour
    is_king: bool
    square: int


class Hop(NamedTuple):
    """A step or a single jump. `over` is the square that is jumped, or 0 for a step."""

    piece: Piece
    over: int
    end: int


def _hops(variant: Variant) -> Iterator[Hop]:
    """Yield every hop of men and short kings. A flying king depends on too many squares."""
    for piece in _pieces(variant):
        if piece.is_king and variant.flying_kings:
            continue
        for way, ray in enumerate(variant.rays[piece.square]):
            may_step = piece.is_king or (way < 2) == (piece.colour is Colour.WHITE)
            if ray and may_step:
                yield Hop(piece, 0, ray[0])
            if len(ray) > 1 and (may_step or variant.men_capture_backwards):
                yield Hop(piece, ray[0], ray[1])


def _pieces(variant: Variant) -> list[Piece]:
    return [Piece(c, king, s) for c in Colour for king in (False, True) for s in variant.squares]


class Tallies:
    """The constants of one variant. `tallies` keeps them."""

    def __init__(self, variant: Variant) -> None:
        hops = sorted(_hops(variant), key=lambda hop: not hop.over)  # jumps are asked for most
        self.lead_at = _COUNTERS_AT + 3 * len(hops)
        self.flags: dict[Hop, int] = {}
        self.of_piece: dict[Piece, int] = defaultdict(int)
        self._empty = EVEN << self.lead_at
        for index, hop in enumerate(hops):
            self._add_counter(hop, 1 << _COUNTERS_AT + 3 * index)
        for piece in _pieces(variant):
            colour, is_king, square = piece
            masks = (1 | 1 << SIDE_AT[colour] | is_king << KINGS_AT[colour]) << square
            lead = worth(variant, *piece) * (1 if colour is Colour.WHITE else -1)
            self.of_piece[piece] += masks + (lead << self.lead_at)
        # White's men and kings, then Black's. Each remembers its sum for any strip of a mask.
        self._of_strip = [
            cache(partial(self._sum, c, king)) for c in Colour for king in (False, True)
        ]

    def of(self, position: Position) -> int:
        """Return a position's tally, which does not say whose move it is."""
        _, _, white, black, kings = position
        tally, kinds = self._empty, (white & ~kings, white & kings, black & ~kings, black & kings)
        for pieces, of_strip in zip(kinds, self._of_strip, strict=True):
            for strip in _STRIPS if pieces else ():
                if part := pieces & strip:
                    tally += of_strip(part)
        return tally

    def _sum(self, colour: Colour, is_king: bool, squares: int) -> int:
        return sum(self.of_piece[Piece(colour, is_king, square)] for square in squares_in(squares))

    def _add_counter(self, hop: Hop, one: int) -> None:
        self.flags[hop] = _FLAG * one
        self._empty += (_FLAG - (2 if hop.over else 1)) * one
        self.of_piece[hop.piece] += one
        for is_king in (False, True):
            if hop.over:
                self.of_piece[Piece(hop.piece.colour.other, is_king, hop.over)] += one
            for colour in Colour:
                self.of_piece[Piece(colour, is_king, hop.end)] -= one


tallies = cache(Tallies)
