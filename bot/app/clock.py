"""What the bot does by the clock: reveal quizzes, catch up on grades, and tidy up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy import Delete, delete

from bot.chat.services import Services
from bot.core.errors import RefusalError
from bot.core.replies import Reply
from bot.features.challenges import marks
from bot.features.challenges.backlog import Backlog
from bot.features.quiz import store as quiz_store
from bot.features.quiz.replies import revealed_reply
from bot.features.replay import store as replay_store
from bot.storage.tables import games, quizzes, replays, submissions

log = logging.getLogger(__name__)

Post = Callable[[int, int, Reply, str], Awaitable[bool]]
"""Takes a channel, the message to quote, a reply and a nonce. False means: try again later."""

_EVERY = 30
_IDLE_WORKER = 10 * 60
_DAY = 24 * 3600


async def keep_house(services: Services, post: Post, stop: asyncio.Event) -> None:
    # Side by side, since a backlog can take minutes and a quiz should not wait for it.
    await asyncio.gather(
        _repeat(lambda: do_chores(services, post), stop), _repeat(Backlog(services).grade, stop)
    )


async def _repeat(chore: Callable[[], Awaitable[None]], stop: asyncio.Event) -> None:
    while not stop.is_set():
        try:
            await chore()
        except RefusalError:
            pass  # the database is away or a queue is full, and the next round tries again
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
        quiz := await quiz_store.claim_due(services.database, now, services.now())
    ):
        reply = await asyncio.to_thread(revealed_reply, quiz)
        if await post(quiz.channel_id, quiz.message_id or 0, reply, quiz.id):
            await quiz_store.note_announced(services.database, quiz.id)


def _expired(now: int) -> list[Delete]:
    return [
        delete(submissions).where(submissions.c.submitted_at < now - marks.KEPT_DAYS * _DAY),
        delete(quizzes).where(quizzes.c.closes_at < now - quiz_store.KEPT_DAYS * _DAY),
        delete(replays).where(replays.c.created_at < now - replay_store.KEPT_DAYS * _DAY),
        delete(games).where(games.c.expires_at <= now, games.c.created_at < now - _DAY),
    ]
