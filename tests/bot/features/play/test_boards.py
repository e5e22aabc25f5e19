"""A board ends up showing the stored game, whatever happens to its edits or to the bot."""

import asyncio

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from bot.chat.outbox import Outbox
from bot.core.errors import RefusalError
from bot.features.play import store
from tests.support import wire
from tests.support.chat import labels
from tests.support.due_work import run_due_work
from tests.support.process import until
from tests.support.seats import challenge, from_more, move, short_game

HOUR = 3600
ONLY_A_BUTTON = ["Show the board"]


@pytest.fixture
def no_access(chat):
    """The bot may not edit messages by itself, as where it is only user-installed."""
    chat.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)


async def second_board(chat):
    return await chat.choose(await chat.slash("games"), "against")


async def test_the_newest_state_is_shown_after_a_late_edit(loopback, running_bot, monkeypatch):
    is_held, go_on, show = asyncio.Event(), asyncio.Event(), Outbox.show

    async def show_late(outbox, reply):
        if not is_held.is_set():
            is_held.set()
            await go_on.wait()
        return await show(outbox, reply)

    async with running_bot() as bot:
        asked = await loopback.slash("play", game="checkers", opponent=wire.User(8))
        accepted = await loopback.click(await asked.message("challenges"), "Accept", 8)
        board = await accepted.message()
        await until(lambda: not bot.services.under_way._tasks)
        monkeypatch.setattr(Outbox, "show", show_late)
        delayed = await loopback.click(board, "11-15")
        await is_held.wait()
        chosen = await (await loopback.click(board, "11-15")).message("Chosen")
        newest = await (await loopback.click(chosen, "Confirm")).message("Your turn, user8")
        go_on.set()
    assert delayed.messages[-1]["content"] == newest["content"]
    assert delayed.messages[-1]["components"] == newest["components"]


async def test_only_the_latest_message_keeps_its_board(chat, services):
    first = await challenge(chat, "checkers")
    second = await second_board(chat)
    await run_due_work(services)
    assert (labels(first), first.attachments) == (ONLY_A_BUTTON, [])

    nudge = await from_more(chat, second, "Nudge", by=chat.bob)
    await chat.click(nudge, "Show the board")
    await move(chat, nudge, "11-15")
    await run_due_work(services)
    assert labels(second) == ONLY_A_BUTTON

    await chat.click(first, "Show the board", by=chat.bob)
    await run_due_work(services)
    assert "Your turn, bob" in first.content
    assert labels(nudge) == ONLY_A_BUTTON


async def test_a_board_that_is_used_again_in_time_stays(chat, services):
    first = await challenge(chat, "checkers")
    second = await second_board(chat)
    await move(chat, first, "11-15")
    await run_due_work(services)
    assert "Your turn, bob" in first.content
    assert labels(second) == ONLY_A_BUTTON


async def test_a_rematch_leaves_the_result_where_it_is(chat, services):
    result = await short_game(chat)
    rematch = await chat.click(result, "Rematch")
    await run_due_work(services)
    assert "The winner is" in result.content
    assert "Rematch" not in labels(result)
    assert labels(rematch) == ["Accept", "Decline", "Withdraw"]


@pytest.mark.usefixtures("no_access")
async def test_a_private_choice_posts_the_board_where_the_bot_cannot_edit_it(chat):
    old = await challenge(chat, "checkers", style="compact")
    new = await from_more(chat, old, "Offer a draw")
    assert ("Black offers a draw" in new.content, new.ephemeral) == (True, False)
    await chat.click(old, "More", by=chat.bob)
    assert old.content == new.content


async def test_a_private_choice_reaches_the_board_after_discord_has_failed(chat, services):
    board = await challenge(chat, "checkers", style="compact")
    await run_due_work(services)
    chat.env.inject_error("PATCH", "/channels/*", status=503)
    assert (await from_more(chat, board, "Offer a draw")).ephemeral
    assert "offers a draw" not in board.content
    await run_due_work(services)
    assert "Black offers a draw" in board.content


@pytest.mark.usefixtures("no_access")
@pytest.mark.parametrize("label", ["More", "9-13"])
@pytest.mark.parametrize("presser", ["ann", "bob"])
async def test_a_press_updates_a_board_that_the_bot_cannot_edit(chat, services, label, presser):
    old = await challenge(chat, "checkers", style="compact")
    await move(chat, await second_board(chat), "11-15")
    await run_due_work(services)
    assert "Your turn, ann" in old.content
    await chat.click(old, label, by=getattr(chat, presser))
    assert "Your turn, bob" in old.content


@pytest.mark.parametrize("has_access", [True, False])
async def test_the_board_shows_a_deadline_that_downtime_has_moved(
    chat, services, clock, request, has_access
):
    board = await challenge(chat, "checkers", hours=1)
    for _ in range(33):
        clock.seconds += 60
        await store.note_uptime(services)
    if not has_access:
        request.getfixturevalue("no_access")
    clock.seconds += 30 * HOUR
    await run_due_work(services)
    moved = f"Deadline: <t:{clock.seconds + 27 * 60}:R>"
    assert (moved in board.content) == has_access
    await chat.click(board, "11-15")  # its buttons still count
    assert moved in board.content
    assert "Chosen: 11-15" in board.content


@pytest.mark.usefixtures("no_access")
async def test_more_shows_a_deadline_that_downtime_has_moved(chat, services, clock):
    board = await challenge(chat, "checkers", hours=1)
    await run_due_work(services)
    clock.seconds += 30 * HOUR
    await run_due_work(services)
    await chat.click(board, "More", by=chat.bob)
    assert f"Deadline: <t:{clock.seconds + HOUR}:R>" in board.content


@pytest.mark.parametrize(("label", "shown"), [("Accept", "Your turn"), ("Decline", "cancelled")])
@pytest.mark.usefixtures("no_thinking")
async def test_a_failed_edit_is_made_later(chat, services, clock, label, shown):
    await run_due_work(services)
    board = await chat.slash("play", game="checkers", opponent=chat.bob)
    chat.env.inject_error("POST", "/interactions/*", status=503)
    chat.env.inject_error("PATCH", "/channels/*", status=503)
    await chat.bob.click(board, label=label)
    await run_due_work(services)
    assert "challenges you" in board.content
    clock.seconds += 60
    await run_due_work(services)
    assert shown in board.content


async def test_a_repair_is_text_where_the_bot_may_not_attach_files(chat, services):
    board = await challenge(chat, "checkers")
    chat.env.inject_error("PATCH", "/channels/*", status=403, code=50013)
    await run_due_work(services)  # the first round repairs the latest boards
    assert (board.attachments, "```" in board.content) == ([], True)


@pytest.mark.parametrize(
    ("step", "against_bot"), [("show", False), ("show", True), ("_bots_turn", True)]
)
async def test_a_restart_shows_the_stored_move_and_finishes_the_bots_turn(
    chat, services, clock, monkeypatch, step, against_bot
):
    async def killed(*_, **__):
        raise asyncio.CancelledError

    await run_due_work(services)
    if against_bot:
        board = await chat.slash("play", game="checkers", level="easy")
    else:
        board = await challenge(chat, "checkers")
    await chat.click(board, "11-15")
    with monkeypatch.context() as patch:
        patch.setattr(f"bot.features.play.board.{step}", killed)
        await chat.ann.click(board, label="Confirm")
    assert "Your turn, bob" not in board.content
    assert "White 2" not in board.content
    clock.seconds += 5
    store._started.discard(services)
    await run_due_work(services)
    assert "Black 11-15" in board.content
    assert ("Your turn, ann" if against_bot else "Your turn, bob") in board.content


async def test_the_bot_tries_its_turn_again_after_a_busy_worker(chat, services, monkeypatch):
    async def busy(*_):
        raise RefusalError("I am busy.")

    await run_due_work(services)
    board = await chat.slash("play", game="checkers", level="easy")
    with monkeypatch.context() as patch:
        patch.setattr("bot.features.play.board._bots_turn", busy)
        await move(chat, board, "11-15")
    assert labels(board) == ["Continue", "More"]
    await run_due_work(services)
    assert "Your turn, ann" in board.content


async def test_an_ordinary_press_takes_one_write_and_no_read(chat):
    board = await challenge(chat, "checkers", style="compact")
    await move(chat, board, "11-15")
    await chat.click(board, "24-20", by=chat.bob)
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement.split()[0])

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await chat.click(board, "Confirm", by=chat.bob)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert [word for word in statements if word != "BEGIN"] == ["UPDATE"]
