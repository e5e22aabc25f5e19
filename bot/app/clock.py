"""What the bot does by the clock: the features' chores, and tidying up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from bot.chat.feature import Feature
from bot.chat.posting import Post
from bot.chat.services import Services
from bot.core.errors import RefusalError

log = logging.getLogger(__name__)

_EVERY = 30
_IDLE_WORKER = 10 * 60


async def run_periodic_tasks(
    features: Sequence[Feature], services: Services, post: Post, stop: asyncio.Event
) -> None:
    """Repeat every chore until `stop`. They run side by side, since one can take minutes."""
    await asyncio.gather(*(_repeat(chore, stop) for chore in chores(features, services, post)))


def chores(
    features: Sequence[Feature], services: Services, post: Post
) -> list[Callable[[], Awaitable[None]]]:
    """Each of these does one round of one chore."""
    own = (partial(chore, services, post) for feature in features for chore in feature.tasks)
    return [partial(_tidy_up, features, services), *own]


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


async def _tidy_up(features: Sequence[Feature], services: Services) -> None:
    for pool in services.pools:
        await pool.retire(_IDLE_WORKER)
    now = services.now()
    async with services.database.begin() as connection:
        for feature in features:
            for expired in feature.expiry:
                await connection.execute(expired(now))
