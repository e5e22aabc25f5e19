"""A checkers position, its last move and the side that it is seen from, for a `custom_id`.

Buttons that were posted hold this text for ever, so the format may grow but never change.
"""

from collections.abc import Sequence
from string import ascii_letters, digits

from games.checkers.position import Position
from games.checkers.rules import Move, apply_move, legal_moves
from games.checkers.variants import VARIANTS, Colour

_LONGEST_PATH = 16
_LONGEST_LINE = 35
_PLACES = ascii_letters + digits + "!#$%&()*+-./:;<=>?@[]^_{}~"


def pack(position: Position, last: Move | None, flipped: bool) -> str:
    """Such as `aW1,40000000,400,40000000`. A very long `last` is left out."""
    variant, turn, *masks = position
    parts = [f"{variant.name[0]}{turn[0]}{flipped:d}", *(f"{mask:x}" for mask in masks)]
    if last and len(last.path) <= _LONGEST_PATH:
        parts += ["".join(ascii_letters[square] for square in last.path), f"{last.captured:x}"]
    return ",".join(parts)


def unpack(packed: str) -> tuple[Position, Move | None, bool]:
    """What `pack` was given, in any release so far. The move is fit to draw, but not to play."""
    head, white, black, kings, *played = packed.split(",")
    variant = next(variant for name, variant in VARIANTS.items() if name[0] == head[0])
    turn = next(colour for colour in Colour if colour[0] == head[1])
    last = Move(tuple(map(ascii_letters.index, played[0])), int(played[1], 16)) if played else None
    return (
        Position(variant, turn, int(white, 16), int(black, 16), int(kings, 16)),
        last,
        head[2] == "1",
    )


def pack_line(position: Position, line: Sequence[Move]) -> str:
    """A character for each move: its place among the legal ones. A very long line is cut short."""
    packed = ""
    for move in line[:_LONGEST_LINE]:
        place = [legal.effect for legal in _in_order(position)].index(move.effect)
        if place >= len(_PLACES):
            break
        packed += _PLACES[place]
        position = apply_move(position, move)
    return packed


def unpack_line(position: Position, packed: str) -> list[Move]:
    """What `pack_line` was given, in any release so far."""
    line = []
    for character in packed:
        line.append(_in_order(position)[_PLACES.index(character)])
        position = apply_move(position, line[-1])
    return line


def _in_order(position: Position) -> list[Move]:
    return sorted(legal_moves(position), key=lambda move: move.effect)
