"""The private menu behind More: resigning at any time, and what the shared board then shows."""

import asyncio
from dataclasses import replace

import pytest

from bot.features.kinds.checkers_table import CheckersTable
from games.backgammon import Side, read_match, read_position
from games.backgammon.match import live
from tests.support import wire
from tests.support.chat import attached, labels
from tests.support.records import needs_engine
from tests.support.seats import (
    backgammon_table,
    challenge,
    first_play,
    from_more,
    move,
    resign_by_menu,
    short_game,
)


@pytest.fixture
async def match(chat):
    """A match to 5 in which ann has played, and bob is to roll or double."""
    message = await challenge(chat, "backgammon", points=5, style="compact")
    await first_play(chat, message)
    return message


async def test_more_and_its_question_are_private_and_leave_the_board_alone(chat, match):
    before = match.content, labels(match)
    assert before[1] == ["Roll", "Double to 2", "More"]
    for player in (chat.ann, chat.bob):
        question = await from_more(chat, match, "Resign", player)
        assert (question.ephemeral, "really want to resign" in question.content) == (True, True)
    await chat.restart()
    assert "Resign" in labels(await chat.click(question, "Keep playing", by=chat.bob))
    onlookers = await chat.click(match, "More", by=chat.member("carl"))
    assert (onlookers.ephemeral, labels(onlookers)) == (True, [])
    assert (match.content, labels(match)) == before


async def test_more_has_the_hash_from_the_start_and_the_seed_only_after_the_end(chat):
    message = await challenge(chat, "backgammon", style="compact")
    first = await chat.click(message, "More")
    assert ("Hash" in first.content, "0" * 32 in first.content) == (True, False)
    assert "Hash" not in message.content
    message = await short_game(chat)
    assert "seed" not in message.content
    assert f"`boardbot dice {'0' * 32} --rolls 2`" in (await chat.click(message, "More")).content


@pytest.mark.parametrize(
    ("game", "opening"),
    [("checkers", "11-15"), ("draughts", "32-28"), ("russian", "c3-d4"), ("brazilian", "c3-d4")],
)
@pytest.mark.parametrize("is_draw_offered", [False, True])
async def test_the_side_that_is_not_to_move_resigns(chat, game, opening, is_draw_offered):
    message = await challenge(chat, game, style="compact")
    await move(chat, message, opening)
    if is_draw_offered:
        await from_more(chat, message, "Offer a draw")
    assert (await resign_by_menu(chat, message, by=chat.ann)).content == "You have resigned."
    ending = "ann's rating is now 1484 (-16).\nbob's rating is now 1516 (+16)."
    assert "The winner is bob" in message.content
    assert message.content.endswith(ending)
    replay = await chat.slash("replay", file=("game.pdn", await attached(message, -1)))
    assert "bob (White) beat" in replay.content or "bob (Black) beat" in replay.content
    await chat.click(message, "Rematch")  # which shows the stored game again
    assert message.content.endswith(ending)


@pytest.mark.parametrize(("loser", "score"), [("ann", (0, 5)), ("bob", (5, 0))])
async def test_either_player_resigns_the_match_while_a_double_is_offered(chat, match, loser, score):
    await chat.click(match, "Double to 2", by=chat.bob)
    await resign_by_menu(chat, match, "Resign the match", getattr(chat, loser))
    assert f"{loser}'s rating is now 1478 (-22)." in match.content
    assert read_match(await attached(match, -1)).games[-1].score_after == score


async def test_the_waiting_player_must_offer_more_after_a_refusal(chat, match):
    await chat.click(match, "Roll", by=chat.bob)
    await chat.fill(match, "Type it", by=chat.bob, move="24/15")
    before = labels(match)
    await resign_by_menu(chat, match, "Resign a single game", chat.ann)
    assert "White offers to resign a single game" in match.content
    assert "bob's turn" in (await chat.click(match, "Accept")).content
    await chat.click(match, "Refuse", by=chat.bob)
    assert (labels(match), "Chosen" in match.content) == (before, True)
    question = await from_more(chat, match, "Resign", chat.ann)
    assert labels(question)[0] == "Resign a gammon"
    await chat.click(question, "Resign a gammon")
    await chat.click(match, "Accept", by=chat.bob)
    assert "White resigns.\n**Red wins a gammon, 2 points.**" in match.content


async def test_a_question_is_asked_again_if_its_answer_now_costs_more(chat):
    message = await challenge(chat, "backgammon", points=5, style="compact")
    question = await from_more(chat, message, "Resign", chat.ann)
    await first_play(chat, message)
    await chat.click(question, "Cancel the game")
    assert "You lose 1 point," in question.content
    await chat.click(message, "Double to 2", by=chat.bob)
    await chat.click(message, "Take")
    await chat.click(question, "Resign a single game")
    assert "**Resign a single game:** You lose 2 points," in question.content
    assert "resign" not in message.content


async def test_a_menu_that_is_out_of_date_changes_nothing(chat):
    message = await challenge(chat, "checkers", style="compact")
    menu = await chat.click(message, "More")
    await move(chat, message, "11-15")
    await chat.click(menu, "Offer a draw")
    assert (labels(menu)[1:], "draw" in message.content) == (["Nudge", "Resign"], False)
    await chat.click(menu, "Resign")
    await resign_by_menu(chat, message, by=chat.bob)
    assert (await chat.click(menu, "Resign the game")).content == "This game is over."
    assert "The winner is ann" in message.content


async def test_a_released_boards_question_is_only_for_the_player_on_turn(loopback, running_bot):
    async with running_bot():
        asked = await loopback.slash("play", game="checkers", opponent=wire.User(8))
        board = await (await loopback.click(await asked.message(), "Accept", 8)).message()
        chosen = await (await loopback.click(board, "11-15")).message()
        board = await (await loopback.click(chosen, "Confirm")).message()
        yes = wire.controls(board)[-1]["custom_id"].replace("more", "sure|end|resign")
        await (await loopback.press(board, yes, 7)).message("It is user8's turn")
        await (await loopback.press(board, yes, 8)).message("The winner is user7")


async def test_resigning_while_the_bot_thinks_discards_its_move(loopback, running_bot, monkeypatch):
    go_on, bots_turn = asyncio.Event(), CheckersTable.bots_turn

    async def slowly(*arguments):
        await go_on.wait()
        return await bots_turn(*arguments)

    monkeypatch.setattr(CheckersTable, "bots_turn", slowly)
    async with running_bot():
        board = await (await loopback.slash("play", game="checkers", level="easy")).message()
        chosen = await (await loopback.click(board, "11-15")).message()
        confirmed = await loopback.click(chosen, "Confirm")
        menu = await (await loopback.click(await confirmed.message("thinking"), "More")).message()
        question = await (await loopback.click(menu, "Resign")).message()
        presses = [await loopback.click(question, "Resign the game") for _ in range(2)]
        answers = {(await press.message())["content"] for press in presses}
        go_on.set()
        ended = await confirmed.message("The winner is the easy bot")
    assert answers == {"You have resigned.", "This game is over."}
    assert ended["files"]["game.pdn"].endswith(b"1. 11-15 *\n")


@needs_engine
async def test_the_bot_weighs_an_offer_that_is_made_on_its_own_turn(services):
    position = replace(read_position("white: 13(15) red: 2(3)"), turn=Side.RED, length=7)
    match = backgammon_table(position).match
    for kind, accepts in ((1, False), (2, True)):
        table = replace(backgammon_table(position), match=live.resign(match, kind, Side.WHITE))
        after = await table.bots_turn(services.engine, 7, "easy")
        assert after.match.position.score == (0, 2 * accepts)
