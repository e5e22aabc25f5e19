"""A checkers position, its last move and the side that it is seen from, for a `custom_id`.

Buttons that were posted hold this text for ever, so the format may grow but never change.
"""

from string import ascii_letters

from games.checkers.position import VARIANTS, Colour, Position
from games.checkers.rules import Move

_LONGEST_PATH = 16


def pack(position: Position, last: Move | None, flipped: bool) -> str:
    """Such as `aW1,40000000,400,40000000`. A very long `last` is left out."""
    variant, turn, *masks = position
    parts = [f"{variant.name[0]}{turn[0]}{flipped:d}", *(f"{mask:x}" for mask in masks)]
    if last and len(last.path) <= _LONGEST_PATH:
        parts += ["".join(ascii_letters[square] for square in last.path), f"{last.captured:x}"]
    return ",".join(parts)


def unpack(packed: str) -> tuple[Position, Move | None, bool]:
    """What `pack` was given, in any release so far."""
    head, white, black, kings, *played = packed.split(",")
    variant = next(variant for name, variant in VARIANTS.items() if name[0] == head[0])
    turn = next(colour for colour in Colour if colour[0] == head[1])
    last = Move(tuple(map(ascii_letters.index, played[0])), int(played[1], 16)) if played else None
    return (
        Position(variant, turn, int(white, 16), int(black, 16), int(kings, 16)),
        last,
        head[2] == "1",
    )
