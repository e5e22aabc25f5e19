import pytest

from bot.features.boards import packing
from games.checkers.position import Position
from games.checkers.rules import Move
from games.checkers.variants import INTERNATIONAL, VARIANTS, Colour, mask
from renderers import render_checkerboard
from tests.support.chat import attached, fenced, labels, last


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


async def test_crowning_is_remarked_on(chat):
    message = await chat.bob.send(chat.channel, "W:W3:B48")
    shown = last(await chat.ann.context_menu(chat.channel, "Show position", message))
    for reply in (shown, await chat.slash("checker", position="W:W3:B48", style="picture")):
        assert "`W:WK3:BK48`\n⚠ A man on its last row is a king" in reply.content


async def test_the_plain_board_as_a_picture(chat):
    assert (await attached(await chat.slash("checker", size=100, style="picture")))[1:4] == b"PNG"
    assert "limit is 100" in (await chat.slash("checker", size=101, style="picture")).content


def test_the_fullest_position_fits_into_its_buttons():
    position = Position(INTERNATIONAL, Colour.BLACK, mask([50]), mask([49]), mask([49, 50]))
    view = (position, Move(tuple(range(35, 51)), mask([48])), True)
    assert packing.unpack_checkers(packing.pack_checkers(*view)) == view
    assert len(f"ck.share|picture|{packing.pack_checkers(*view)}") <= 100


@pytest.mark.parametrize(("options", "size"), [({}, 8), ({"size": 1}, 1), ({"size": 25}, 25)])
async def test_a_checkerboard_that_fits_is_a_code_block(chat, options, size):
    reply = await chat.slash("checker", **options)
    assert reply.content == f"```\n{render_checkerboard(size)}```"


@pytest.mark.parametrize("size", [26, 500])
async def test_a_larger_checkerboard_comes_whole_as_a_file(chat, size):
    reply = await chat.slash("checker", size=size)
    assert "too large for a message" in reply.content
    assert await attached(reply) == render_checkerboard(size).encode()


@pytest.mark.parametrize("size", [0, -3])
async def test_no_squares(chat, size):
    assert "is empty" in (await chat.slash("checker", size=size)).content


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_button_keeps_its_variant_by_the_first_letter_alone(variant):
    assert (
        packing.unpack_checkers(packing.pack_checkers(Position.start(variant), None, False))[
            0
        ].variant
        is variant
    )


async def test_russian_is_drawn_and_written_as_its_players_do_and_reads_back(chat):
    reply = await chat.slash("checker", moves="c3-d4 f6-e5 d4xf6")
    assert "Russian draughts · White played d4:f6 · Black to move\n`B:Wa1,a3,b2," in reply.content
    lines = fenced(await chat.click(reply, "Flip")).split("\n")
    assert (lines[6], lines[10]) == (" 6 |b   w   b   b   |", "    h g f e d c b a")
    assert "c3-d4; f6-e5; d4:f6" in (await chat.click(reply, "Play through")).content
    message = await chat.bob.send(chat.channel, reply.content)
    shown = last(await chat.ann.context_menu(chat.channel, "Show position", message))
    assert fenced(shown) == fenced(reply)


async def test_the_empty_board_leads_to_the_starting_positions(chat):
    empty = await chat.slash("checker")
    start = await chat.click(empty, "Set up pieces", chat.bob)
    assert start.ephemeral
    assert start.content == (await chat.slash("checker", position="start")).content
    await chat.click(start, "Picture", chat.bob)
    await chat.choose(start, "International draughts", chat.bob)
    shared = await chat.click(start, "Share", chat.bob)
    assert "International draughts · White to move" in shared.content
    assert shared.attachments
    assert not shared.ephemeral
    assert empty.content == f"```\n{render_checkerboard(8)}```"


@pytest.mark.parametrize(
    ("wrong", "right", "options"),
    [
        ("backgammon", "checker", {"position": "W:W21:B1"}),
        ("backgammon", "checker", {"position": "W:Wc3:Bf6", "moves": "c3-b4 f6-g5"}),
        (
            "checker",
            "backgammon",
            {"position": "4HPwATDgc/ABMA", "moves": "31: 8/5 6/5; 62: 24/16"},
        ),
    ],
)
async def test_the_other_games_position_is_drawn(chat, wrong, right, options):
    given, usual = [await chat.slash(command, **options) for command in (wrong, right)]
    assert not given.ephemeral
    assert (given.content, labels(given)) == (usual.content, labels(usual))


async def test_backgammon_draws_a_checkers_file_but_not_with_dice(chat, terminal):
    reply = await chat.slash("backgammon", file=("a.pdn", b'[FEN "W:W33:B1"]'))
    assert "International draughts · White to move" in reply.content
    assert "no dice" in (await chat.slash("backgammon", position="W:W21:B1", dice="63")).content
    assert "American checkers" in terminal("backgammon", "W:W21:B1")[1]


@pytest.mark.parametrize("command", ["analyze", "backgammon", "checker"])
async def test_a_damaged_fen_gets_the_message_and_example_of_checkers(chat, command):
    incomplete = dict.fromkeys(["W:W21,22", "W21,22:B1"], "A FEN looks like")
    for fen, cause in {"W:Wa1,z9:Bb8": "`z9` as a square", **incomplete}.items():
        reply = await chat.slash(command, position=fen)
        assert cause in reply.content
        assert f"Example: `/{command} position:W:W" in reply.content


async def test_a_text_board_of_the_first_release_reads_back(chat):
    board = fenced(await chat.slash("checker", position="W:Wa1:Bb8", variant="brazilian"))
    old = board.rpartition("\n")[0] + "\n   b w men, BK WK kings"
    for pasted in (board, old):
        assert fenced(await chat.slash("backgammon", position=pasted)) == board


@pytest.mark.parametrize(
    ("words", "caption"),
    [
        (["start"], "American checkers · Black to move"),
        (["W:Wa1:Bb8", "--variant", "brazilian"], "Brazilian draughts · White to move"),
        (["start", "--moves", "c3-d4", "f6-e5", "d4:f6"], "White played d4:f6"),
        (["2"], "[r][b]"),
    ],
)
def test_the_terminal_takes_a_position_or_a_size(terminal, words, caption):
    status, output, _ = terminal("checker", *words)
    assert status == 0
    assert caption in output
