"""What the bot does by the clock: reveal quizzes, forget old data, and rest idle workers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy import Delete, delete

from bot.classroom import marks
from bot.quiz import store as quiz_store
from bot.quiz.replies import revealed_reply
from bot.replay import store as replay_store
from bot.replies import Reply
from bot.services import Services
from bot.storage.database import DatabaseAwayError
from bot.storage.tables import games, quizzes, replays, submissions

log = logging.getLogger(__name__)

Post = Callable[[int, int, Reply], Awaitable[None]]
"""Posts into a channel, as a reply to a message."""

_EVERY = 30
_IDLE_WORKER = 10 * 60
_DAY = 24 * 3600


async def keep_house(services: Services, post: Post, stop: asyncio.Event) -> None:
    while not stop.is_set():
        try:
            await do_chores(services, post)
        except DatabaseAwayError:
            pass  # it is in the log, and the next round tries again
        except Exception:
            log.exception("The chores failed")
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), _EVERY)


async def do_chores(services: Services, post: Post) -> None:
    for pool in services.pools:
        await pool.retire(_IDLE_WORKER)
    now = services.now()
    async with services.database.begin() as connection:
        for statement in _expired(now):
            await connection.execute(statement)
    while not services.under_way.is_stopping and (
        quiz := await quiz_store.claim_due(services.database, now)
    ):
        reply = await asyncio.to_thread(revealed_reply, quiz)
        await post(quiz.channel_id, quiz.message_id or 0, reply)


def _expired(now: int) -> list[Delete]:
    return [
        delete(submissions).where(submissions.c.submitted_at < now - marks.KEPT_DAYS * _DAY),
        delete(quizzes).where(quizzes.c.closes_at < now - quiz_store.KEPT_DAYS * _DAY),
        delete(replays).where(replays.c.created_at < now - replay_store.KEPT_DAYS * _DAY),
        delete(games).where(games.c.expires_at <= now, games.c.created_at < now - _DAY),
    ]
