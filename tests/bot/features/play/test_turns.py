import asyncio

import pytest

from games.checkers.pdn import read_pdn
from games.checkers.reader import play_through
from tests.support import wire
from tests.support.chat import attached, choices, labels
from tests.support.process import bot_process
from tests.support.seats import challenge, from_more, on_turn, pings


@pytest.mark.parametrize("game", ["backgammon", "checkers"])
async def test_resigning_is_confirmed(chat, game):
    message = await challenge(chat, game, style="compact")
    player, before = on_turn(chat, message), (message.content, labels(message))
    await from_more(chat, message, "Resign")
    assert "Do you really want to resign" in message.content
    other = chat.bob if player is chat.ann else chat.ann
    assert "turn" in (await chat.click(message, labels(message)[1], by=other)).content
    await chat.restart()
    await chat.click(message, "Keep playing", by=player)
    assert (message.content, labels(message)) == before


async def test_only_the_right_person_can_act(chat):
    carl = chat.member("carl")
    message = await chat.slash("play", game="checkers", opponent=chat.bob)
    assert "somebody else's game" in (await chat.click(message, "Accept", by=carl)).content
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
    await from_more(chat, message, "draw")
    await chat.click(message, "Play on", by=chat.bob)
    await chat.click(message, "More")
    assert choices(message) == ["Resign"]
    await chat.click(message, "Back")
    await chat.click(message, "11-15")
    await chat.click(message, "Confirm")
    await from_more(chat, message, "draw")
    await chat.click(message, "Accept the draw")
    assert '[Result "1/2-1/2"]' in (await attached(message, -1)).decode()
    assert "Replay" in labels(message)
    assert "1 drawn" in (await chat.slash("games")).content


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
        asked = await loopback.press(more, wire.controls(more)[0]["custom_id"], value="resign")
        ended = await loopback.click(await asked.message("really"), "Resign")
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
