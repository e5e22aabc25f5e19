import io

import pytest
from PIL import Image, ImageChops, ImageSequence

from bot.chat.services import PER_USER
from bot.storage.schema import DAY
from tests.support.chat import attached, labels
from tests.support.due_work import run_due_work
from tests.support.process import bot_process
from tests.support.selfplay import checkers_moves, written_turns
from tests.support.stored import opened

TWO_TURNS = "31: 8/5 6/5; 62: 24/18 13/11"


def frames(gif):
    image = Image.open(io.BytesIO(gif))
    assert (image.format, image.info["loop"]) == ("GIF", 0)
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize(
    ("command", "moves"),
    [("backgammon", written_turns(20)), ("checker", checkers_moves(20))],
    ids=["backgammon", "checkers"],
)
async def test_twenty_turns_are_twenty_frames_in_under_a_megabyte(chat, command, moves):
    board = await chat.slash(command, moves=moves, style="picture")
    await chat.restart()
    shown = await chat.click(board, "Play through", chat.bob)
    gif = await attached(shown)
    assert (shown.ephemeral, len(frames(gif))) == (True, 20)
    assert len(gif) < 10**6
    shared = await chat.click(shown, "Share", chat.bob)
    assert (shared.ephemeral, await attached(shared)) == (False, gif)


async def test_each_frame_is_the_board_after_its_move(chat):
    moves = ["11-15", "22-18", "15x22"]
    shown = await chat.click(await chat.slash("checker", moves=" ".join(moves)), "Play through")
    assert shown.content == "3 turns: `11-15; 22-18; 15x22`"
    for count, frame in enumerate(frames(await attached(shown)), 1):
        still = await chat.slash("checker", moves=" ".join(moves[:count]), style="picture")
        expected = Image.open(io.BytesIO(await attached(still))).convert("RGB")
        _, top, _, _ = ImageChops.difference(frame, expected).getbbox()
        assert top > 832, "only the line under the board differs"


async def test_turns_that_change_nothing_still_get_their_frames(chat):
    closed_out = "white: bar 6(14) red: 6(2) 5(2) 4(2) 3(2) 2(2) 1(2) bar"
    position = closed_out.replace("6(14)", "6(2) 5(2) 4(2) 3(2) 2(2) 1(2)")
    board = await chat.slash("backgammon", position=position, moves="66:; 66:; 66:; 66:")
    assert len(frames(await attached(await chat.click(board, "Play through")))) == 4


async def test_one_move_offers_nothing_and_stores_nothing(chat):
    for command, moves in (("backgammon", "8/5 6/5"), ("checker", "11-15")):
        assert "Play through" not in labels(await chat.slash(command, moves=moves))
    assert "I keep nothing" in (await chat.slash("privacy")).content


async def test_the_moves_expire(chat, services, clock):
    board = await chat.slash("backgammon", moves=TWO_TURNS)
    clock.seconds += 31 * DAY
    await run_due_work(services)
    assert "Run the command again" in (await chat.click(board, "Play through")).content


async def test_past_the_limit_the_oldest_moves_make_room(chat, clock, monkeypatch):
    monkeypatch.setattr("bot.chat.held.STORED_MB_PER_USER", 0.025)
    boards = []
    for count in (2, 3, 4):
        clock.seconds += 1
        boards.append(await chat.slash("checker", moves=checkers_moves(count)))
    shown = [await chat.click(board, "Play through") for board in boards]
    assert [bool(reply.attachments) for reply in shown] == [False, True, True]


async def test_boards_work_with_the_database_away(loopback, tmp_path):
    (tmp_path / "taken").write_text("a file where the database's folder should be")
    address = f"sqlite:///{tmp_path}/taken/bot.db"
    async with bot_process(loopback, tmp_path, DATABASE_URL=address) as bot:
        board = await (await loopback.slash("backgammon", moves=TWO_TURNS)).message("Red played")
        assert (await (await loopback.click(board, "Picture")).message("Red played"))["files"]
        await (await loopback.click(board, "Play through")).message("cannot use my database")
        await (await loopback.slash("settings", style="picture")).message("cannot use my database")
    assert "ERROR" not in bot.log


async def test_a_locked_database_holds_up_no_board(loopback, tmp_path):
    async with bot_process(loopback, tmp_path):
        with opened(tmp_path / "bot.db") as database:
            database.execute("BEGIN IMMEDIATE")
            for count in [2, *range(2, PER_USER + 3)]:
                exchange = await loopback.slash("checker", moves=checkers_moves(count))
                board = await exchange.message()
                assert "played" in board["content"]
        await (await loopback.click(board, "Play through")).message(f"{count} turns")


def test_in_the_terminal(terminal, tmp_path):
    status, printed, _ = terminal("backgammon", "--moves", TWO_TURNS, "--output", "a.gif")
    assert (status, printed) == (0, f"2 turns: `{TWO_TURNS}`\n")
    assert len(frames((tmp_path / "a.gif").read_bytes())) == 2
