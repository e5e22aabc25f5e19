import asyncio

import pytest

from games.checkers.pdn import read_pdn
from games.checkers.reader import play_through
from tests.support.chat import attached, fenced, labels
from tests.support.process import bot_process
from tests.support.seats import challenge, from_more, on_turn, pings


async def test_only_the_right_person_can_act(chat):
    carl = chat.member("carl")
    message = await chat.slash("play", game="checkers", opponent=chat.bob)
    assert "not a player" in (await chat.click(message, "Accept", by=carl)).content
    assert "your own challenge" in (await chat.click(message, "Accept")).content
    await chat.click(message, "Accept", by=chat.bob)
    before = message.content
    for member in (chat.bob, carl):
        assert (await chat.click(message, "11-15", by=member)).ephemeral
    assert message.content == before


async def test_typing_undo_and_an_illegal_move(chat):
    message = await challenge(chat, "checkers")
    assert "can only play" in (await chat.fill(message, "Type it", move="11-18")).content
    await chat.fill(message, "Type it", move="11 15")
    assert "Chosen: 11-15" in message.content
    await chat.click(message, "Undo")
    assert "Confirm" not in labels(message)


async def test_a_draw_can_be_offered_once_a_move(chat):
    message = await challenge(chat, "checkers")
    await from_more(chat, message, "Offer a draw")
    await chat.click(message, "Refuse", by=chat.bob)
    assert labels(await chat.click(message, "More")) == ["Ping me every turn", "Resign"]
    await chat.click(message, "11-15")
    await chat.click(message, "Confirm")
    await from_more(chat, message, "Offer a draw")
    await chat.click(message, "Accept the draw")
    assert '[Result "1/2-1/2"]' in (await attached(message, -1)).decode()
    assert "Replay" in labels(message)
    assert "ann's rating is now 1500 (no change)." in message.content
    assert fenced(await chat.slash("games")).splitlines() == [
        "Game     Won Lost Drawn",
        "Checkers   0    0     1",
    ]


@pytest.mark.usefixtures("no_thinking")
async def test_a_player_who_has_been_away_is_pinged_once(chat, clock):
    message = await challenge(chat, "checkers")
    clock.seconds += 601
    await chat.click(message, "11-15")
    chat.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    for _ in range(2):  # the first edit fails, and the second press shows the present board
        await chat.click(message, "Confirm")
    await chat.click(message, "24-20", by=chat.bob)
    await chat.click(message, "Confirm", by=chat.bob)
    assert pings(chat) == [chat.bob.id] * 2


async def test_an_outdated_message_shows_the_present_board(chat):
    old = await challenge(chat, "checkers")
    listed = await chat.slash("games")
    assert "American checkers against bob: your turn" in listed.content
    new = await chat.choose(listed, "American")
    assert not new.ephemeral
    await chat.click(new, "11-15")
    await chat.click(new, "Confirm")
    await chat.click(old, "9-13")
    assert old.content == new.content
    assert "Black 11-15" in old.content


@pytest.mark.slow
@pytest.mark.usefixtures("no_thinking")
async def test_double_clicks_refused_edits_and_sigkill_lose_nothing(loopback, tmp_path):
    async def chosen(message, move):
        return await (await loopback.click(message, move)).message("Chosen")

    async with bot_process(loopback, tmp_path) as bot:
        board = await (await loopback.slash("play", game="checkers", level="hard")).message(
            "Your turn"
        )
        loopback.fail("callback", 400, 30046)
        afresh = await chosen(board, "11-15")
        assert afresh["id"] != board["id"]
        clicks = await asyncio.gather(*(loopback.click(afresh, "Confirm") for _ in range(2)))
        thinking = [await click.message("thinking") for click in clicks]
        bot.process.kill()
    async with bot_process(loopback, tmp_path) as bot:
        present = await (await loopback.click(thinking[0], "Continue")).message("Your turn")
        again = await (await loopback.click(afresh, "Confirm")).message()
        assert again["content"] == present["content"]
        more = await (await loopback.click(present, "More")).message()
        asked = await (await loopback.click(more, "Resign")).message("really")
        await (await loopback.click(asked, "Resign the game")).message("You have resigned")
        ended = await loopback.click(present, "More")
        (written,) = read_pdn((await ended.message("winner"))["files"]["game.pdn"].decode())
    assert (written.moves[0], play_through(written).fault) == ("11-15", "")
    assert "ERROR" not in bot.log


async def test_forced_moves_are_shown_with_the_choices_that_led_to_them(chat):
    message = await challenge(chat, "checkers", style="classic")
    for move in ("11-15", "21-17", "15-18", "23x14"):
        await chat.click(message, move, by=on_turn(chat, message))
        await chat.click(message, "Confirm", by=on_turn(chat, message))
    assert (
        "Black 15-18 · White 23x14 · Black 9x18 (forced) · White 22x15 (forced)" in message.content
    )
