"""A move does not load its game again, and still meets what has changed in the database."""

import pytest
from sqlalchemy import update

from bot.features.play import store
from bot.features.play.game import IDLE_DAYS
from bot.features.play.store import games
from bot.storage.schema import DAY
from tests.support.seats import challenge


@pytest.fixture
async def board(chat):
    message = await challenge(chat, "checkers", style="compact")
    await chat.click(message, "11-15")
    return message


async def change(services, **values):
    """As another process does it."""
    async with services.database.begin() as connection:
        return await connection.scalar(update(games).values(values).returning(games.c.id))


async def test_the_game_in_memory_is_the_stored_one(chat, services, board):
    await chat.click(board, "Confirm")
    assert "Your turn, bob" in board.content
    key = await change(services, nudged=False)
    assert store.last_saved(services, key) == await store.load(services, key)


async def test_a_move_loses_against_a_newer_version(chat, services, board):
    await change(services, version=games.c.version + 1)
    await chat.click(board, "Confirm")
    assert "Your turn, ann" in board.content
    await chat.click(board, "Confirm")
    assert "Your turn, bob" in board.content


async def test_a_move_counts_after_time_was_given_back(chat, services, board, clock):
    await store.note_uptime(services)
    clock.seconds += DAY
    await store.note_uptime(services)
    await chat.click(board, "Confirm")
    assert "Your turn, bob" in board.content


async def test_a_move_knows_that_its_board_has_moved(services, chat, board):
    key = await change(services, board_id=1)
    await chat.click(board, "Undo")
    assert (await store.load(services, key)).board.message_id == board.id


async def test_no_move_brings_back_an_expired_game(chat, board, clock):
    clock.seconds += IDLE_DAYS * DAY
    assert "has expired" in (await chat.click(board, "Confirm")).content
