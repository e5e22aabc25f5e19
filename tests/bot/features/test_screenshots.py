"""Real images, through the real reader."""

import io
import json

import pytest
from PIL import Image

from games.backgammon import Side, read_position
from games.backgammon.formats.xgid import write_cells
from renderers.backgammon_picture import picture
from screenshots.reading import MAX_BYTES
from tests.support import wire
from tests.support.chat import attached, labels, last

POSITION = read_position("XGID=-b---BD-B---dE-a-c-e---AA-:0:0:1:62:0:0:0:0:10")
CELLS = write_cells(POSITION.board)
PNG = picture(POSITION)
DETAILS = {"dice": "White 62", "cube": "1", "match": "money"}


def saved_as(kind, image):
    output = io.BytesIO()
    image.convert("RGB").save(output, kind)
    return output.getvalue()


async def confirmed(chat, asking):
    await chat.fill(asking, "Edit", **DETAILS)
    return await chat.click(asking, "That's right")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
async def test_an_image_is_known_by_its_content_and_is_not_stored(chat, kind):
    image = saved_as(kind, Image.open(io.BytesIO(PNG)))
    asking = await chat.slash("backgammon", file=("position.xgp", image))
    assert (asking.ephemeral, chat.channel.history(viewer=chat.bob)) == (True, [])
    data = json.loads(await attached(await chat.click(await chat.slash("privacy"), "Export")))
    assert len(json.dumps(data["held"])) < 1000
    posted = await confirmed(chat, asking)
    assert (posted.ephemeral, CELLS in posted.content) == (False, True)


async def test_the_reading_is_laid_out_as_the_screenshot_is(chat):
    image = picture(POSITION, numbers=Side.RED, bottom=Side.RED, home_left=True)
    message = await chat.bob.send(chat.channel, "What now?", attachments=[("a.png", image)])
    asking = last(await chat.ann.context_menu(chat.channel, "Show position", message))
    assert "Red bears off at the bottom left" in asking.content
    board = await confirmed(chat, asking)
    assert (CELLS in board.content, "Share" in labels(board)) == (True, True)


@pytest.mark.parametrize("command", ["backgammon", "analyze", "quiz", "practice"])
async def test_an_image_with_no_board_is_refused_privately(chat, command):
    blank = saved_as("PNG", Image.new("RGB", (600, 400), "white"))
    for image, reason in ((blank, "board"), (PNG[:2000], "damaged")):
        reply = await chat.slash(command, file=("a.png", image))
        assert (reply.ephemeral, labels(reply), reason in reply.content) == (True, [], True)
    assert chat.channel.history(viewer=chat.bob) == []


async def test_a_replay_says_where_a_screenshot_goes(chat):
    assert "`/backgammon`" in (await chat.slash("replay", file=("a.png", PNG))).content


async def test_too_large_an_image_is_not_downloaded(loopback, running_bot):
    photo = loopback.upload("a.jpg", b"", lost=True)
    photo |= {"content_type": "image/jpeg", "size": MAX_BYTES + 1}
    async with running_bot():
        reply = await (await loopback.slash("backgammon", file=photo)).message("too large")
    assert reply["flags"] & wire.EPHEMERAL


def test_the_terminal_prints_the_board_and_its_id(terminal, tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    status, output, _ = terminal("backgammon", "--file", "a.png")
    assert (status, "White (O)" in output, f"XGID={CELLS}:" in output) == (0, True, True)
    assert "Not read: the score." in output
