"""The replies that show a tile or a layout, and their controls."""

import base64
from dataclasses import replace

from bot.core.controls import Control
from bot.core.markdown import code_block
from bot.core.replies import MAX_MESSAGE, Button, File, Reply, Row
from bot.core.styles import Style, other_style
from games.counts import counted
from games.errors import with_example
from games.tiles.layout import Layout, cost, seams
from games.tiles.reader import read_layout
from games.tiles.tile import Tile, make_tile
from renderers.tile_text import grid, render_tile

_WIDEST = {"classic": 6, "compact": 4}  # tiles a row: 43 and 27 columns
_MOST_IN_A_BUTTON = 16


class ShowTiles(Control):
    """Picture, Text or Rotate: another view of the tiles, for the presser."""

    NAME = "tile"
    style: Style
    packed: str


class ShareTiles(Control):
    """The button that posts the tiles in the channel."""

    NAME = "tile.share"
    style: Style
    packed: str


def tile_reply(numbers: str, north: int | None = None, style: Style = "classic") -> Reply:
    """Answer `/tile`. Raises `InputError` for a wrong option."""
    with with_example("numbers:1 5 7 9 north:3"):
        return layout_reply(read_layout(numbers, north), style)


def layout_reply(layout: Layout, style: Style) -> Reply:
    """Draw one tile or a grid. A grid that would wrap is a file. A large one has no buttons."""
    single = layout[0][0] if len(layout) == len(layout[0]) == 1 else None
    has_buttons = len(layout) * len(layout[0]) <= _MOST_IN_A_BUTTON
    rows = _controls(layout, single, style) if has_buttons else ()
    if style == "picture":
        text = (
            "North {}, east {}, south {}, west {}".format(*single) if single else _caption(layout)
        )
        return Reply(text, (_picture(layout),), rows, fallback=layout_reply(layout, "classic"))
    if single:
        return Reply(code_block(render_tile(single)), rows=rows)
    drawing, caption = grid(layout, border=style == "classic"), _caption(layout, ", marked `*`")
    reply = Reply(f"{code_block(drawing)}\n{caption}", rows=rows)
    if len(layout[0]) > _WIDEST[style] or len(reply.text) > MAX_MESSAGE:
        text = f"{caption}\nThe grid is too large for a message, so here is all of it as a file."
        reply = Reply(text, (File("tiles.txt", f"{drawing}\n".encode()),), rows)
    if has_buttons:
        return reply
    # No button can hold this layout, so phones get its picture straight away.
    return replace(reply, files=(*reply.files, _picture(layout)), fallback=reply)


def _controls(layout: Layout, single: Tile | None, style: Style) -> tuple[Row, ...]:
    label, other = other_style(style)
    buttons = [Button(label, ShowTiles(other, pack_tiles(layout)))]
    if single:
        clockwise = make_tile(single, north=4)
        buttons.append(Button("Rotate", ShowTiles(style, pack_tiles([[clockwise]]))))
    return (tuple(buttons),)


def _caption(layout: Layout, marked: str = "") -> str:
    count = sum(seam.is_mismatch for seam in seams(layout))
    edges = f"{counted(count, 'mismatched pair')} of edges{marked}" if count else "All edges match"
    return f"Cost {cost(layout):,} · {edges}"


def _picture(layout: Layout) -> File:
    from renderers.tile_picture import picture  # text must not wait for Pillow

    rows = (" | ".join(" ".join(map(str, tile or ".")) for tile in row) for row in layout)
    return File(
        "tiles.png", picture(layout), f"Tiles, each clockwise from the top: {' / '.join(rows)}"
    )


def pack_tiles(layout: Layout) -> str:
    """Pack a layout for a button: the columns, then every edge as a digit in base 100."""
    digits = "".join(f"{edge:02}" for row in layout for tile in row for edge in tile or [0] * 4)
    number = int(f"1{digits}")
    packed = base64.urlsafe_b64encode(number.to_bytes(number.bit_length() // 8 + 1)).decode()
    return f"{len(layout[0])},{packed}"


def unpack_tiles(packed: str) -> Layout:
    """Read a layout that `pack_tiles` wrote, in any release."""
    columns, _, encoded = packed.partition(",")
    digits = str(int.from_bytes(base64.urlsafe_b64decode(encoded)))[1:]
    edges = [int(digits[at : at + 2]) for at in range(0, len(digits), 2)]
    tiles = [Tile(*edges[at : at + 4]) if edges[at] else None for at in range(0, len(edges), 4)]
    return [tiles[at : at + int(columns)] for at in range(0, len(tiles), int(columns))]
