from hypothesis import given
from hypothesis import strategies as st

from bot.checker import packing
from bot.tile.replies import pack, unpack
from games.checkers.position import INTERNATIONAL, Colour, Position, mask
from games.checkers.rules import Move
from games.tiles.tile import Tile
from renderers import render_tile
from tests.support.chat import attached, fenced, labels, last

PDN = """[White "Ann"][Black "Bob"] 1. 11-15 22-18 2. 15x22 25x18 1-0
[Event "Slip"] 1. 11-15 22-18 2. 8-11 *
[GameType "25"] 1. 22-18 *"""


async def test_a_position_with_its_buttons(chat):
    reply = await chat.slash("checker", moves="11-15 22-18 15x22")
    assert "American checkers · Black played 15x22 · White to move\n`W:W21,23," in reply.content
    await chat.restart()
    flipped = await chat.click(reply, "Flip")
    assert flipped.ephemeral
    assert fenced(flipped).split("\n")[1].startswith("32 |")
    picture = await chat.click(flipped, "Picture")
    assert "W:W21,23," in picture.attachments[0].description
    assert (await chat.click(picture, "Share")).attachments


async def test_show_position_finds_a_fen_and_keeps_its_variant(chat):
    posted = await chat.slash("checker", position="W:W21:B1", variant="international")
    message = await chat.bob.send(chat.channel, posted.content)
    assert (
        last(await chat.ann.context_menu(chat.channel, "Show position", message)).content
        == posted.content
    )


async def test_crowning_is_remarked_on(chat):
    message = await chat.bob.send(chat.channel, "W:W3:B48")
    shown = last(await chat.ann.context_menu(chat.channel, "Show position", message))
    for reply in (shown, await chat.slash("checker", position="W:W3:B48", style="picture")):
        assert "`W:WK3:BK48`\n⚠ A man on its last row is a king" in reply.content


async def test_a_replay_steps_over_a_set_up(chat):
    reply = await chat.slash("replay", file=("a.pdn", b'1. 11-15 /FEN "B:W21:B1"/ 2. 1-5 *'))
    shown = await chat.fill(reply, "Go to…", game="1", move="2")
    assert "sets up a new position" in shown.content
    assert "`B:W21:B1`" in (await chat.click(shown, "Next")).content


async def test_the_plain_board_as_a_picture(chat):
    assert (await attached(await chat.slash("checker", size=100, style="picture")))[1:4] == b"PNG"
    assert "limit is 100" in (await chat.slash("checker", size=101, style="picture")).content


async def test_a_pdn_replay_shows_bad_games_as_far_as_they_go(chat):
    reply = await chat.slash("replay", file=("games.txt", PDN.encode()))
    assert reply.content.startswith("3 games.")
    assert "2 of 3 games cannot be played through (game 2, 3)" in reply.content
    assert "Review" not in labels(reply)
    shown = await chat.fill(reply, "Go to…", game="2", move="3")
    assert "a capture is compulsory: 15x22" in shown.content
    assert "White played 22-18" in (await chat.click(shown, "Share")).content
    assert "`25` is Russian" in (await chat.click(shown, "Next")).content
    assert "Back" in labels(shown)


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
    assert unpack(pack(layout)) == layout
    assert len(f"tile.share|picture|{pack(layout)}") <= 100


def test_the_fullest_position_fits_into_its_buttons():
    position = Position(INTERNATIONAL, Colour.BLACK, mask([50]), mask([49]), mask([49, 50]))
    view = (position, Move(tuple(range(35, 51)), mask([48])), True)
    assert packing.unpack(packing.pack(*view)) == view
    assert len(f"ck.share|picture|{packing.pack(*view)}") <= 100
