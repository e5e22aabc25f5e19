from hypothesis import given
from hypothesis import strategies as st

from bot.features.boards.tiles import pack_tiles, unpack_tiles
from games.tiles.tile import Tile
from renderers import render_tile
from tests.support.chat import attached, fenced, last


async def test_tile_in_a_dm(chat):
    reply = last(await chat.ann.user.slash("tile", numbers="1 5 7 9", north=3))
    assert reply.content == f"```\n{render_tile([1, 5, 7, 9], 3)}\n```"


async def test_rotate_turns_a_tile_clockwise(chat):
    turned = await chat.click(await chat.slash("tile", numbers="1 5 7 9"), "Rotate")
    assert fenced(turned) == render_tile([9, 1, 5, 7])
    assert fenced(await chat.click(turned, "Rotate")) == render_tile([7, 9, 1, 5])


async def test_layouts_are_never_wrapped_or_cut(chat):
    small = await chat.slash("tile", numbers="1 5 7 9 | 2 3 4 6 / 7 1 1 1 | .")
    assert "Cost 23 · 1 mismatched pair" in small.content
    assert (await chat.click(small, "Picture")).attachments
    wide = await chat.slash("tile", numbers=" / ".join(["|".join(["1 2 1 2"] * 20)] * 20))
    assert [file.filename for file in wide.attachments] == ["tiles.txt", "tiles.png"]
    assert {len(line) for line in (await attached(wide)).splitlines()} == {7 * 20 + 1}


tiles = st.none() | st.builds(Tile, *[st.integers(1, 99)] * 4)


@given(st.lists(st.lists(tiles, min_size=4, max_size=4), min_size=1, max_size=4))
def test_a_small_layout_fits_into_its_buttons(layout):
    assert unpack_tiles(pack_tiles(layout)) == layout
    assert len(f"tile.share|picture|{pack_tiles(layout)}") <= 100
