"""A layout of tiles, short enough for a `custom_id`.

Buttons that were posted hold this text for ever, so the format may grow but never change.
"""

import base64

from games.tiles.layout import Layout
from games.tiles.tile import Tile


def pack(layout: Layout) -> str:
    """The columns, then every edge as a digit in base 100."""
    digits = "".join(f"{edge:02}" for row in layout for tile in row for edge in tile or [0] * 4)
    number = int(f"1{digits}")
    packed = base64.urlsafe_b64encode(number.to_bytes(number.bit_length() // 8 + 1)).decode()
    return f"{len(layout[0])},{packed}"


def unpack(packed: str) -> Layout:
    """The layout that `pack` was given, in any release so far."""
    columns, _, encoded = packed.partition(",")
    digits = str(int.from_bytes(base64.urlsafe_b64decode(encoded)))[1:]
    edges = [int(digits[at : at + 2]) for at in range(0, len(digits), 2)]
    tiles = [Tile(*edges[at : at + 4]) if edges[at] else None for at in range(0, len(edges), 4)]
    return [tiles[at : at + int(columns)] for at in range(0, len(tiles), int(columns))]
