"""What the bot does by the clock: it runs the timers that fall due, and its periodic tasks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from bot.app.client import BoardBot
from bot.chat.feature import Feature, Task
from bot.chat.services import Services, wind_down
from bot.chat.timers import Timer, claim_due, note_who_awaits_notices
from bot.core.errors import RefusalError

log = logging.getLogger(__name__)

_TASK_SECONDS = 30
_TIMER_SECONDS = 1
_TIMERS_A_ROUND = 20  # so that a thousand clubs at nine o'clock leave room for people's requests
_IDLE_WORKER = 10 * 60


class Dispatcher:
    """Runs each due timer in a task of its own, so that none waits for another server's."""

    def __init__(self, features: Sequence[Feature], services: Services) -> None:
        self._handlers = {kind: each for feature in features for kind, each in feature.timers}
        self._services = services
        self.running: dict[asyncio.Task[None], Timer] = {}

    async def start_due(self) -> None:
        """Claim some timers that are due, and start them."""
        for timer in await claim_due(self._services, self.running.values(), _TIMERS_A_ROUND):
            task = asyncio.create_task(timer.run(self._handlers[timer.kind]))
            self.running[task] = timer
            task.add_done_callback(self.running.pop)


async def run_clock(bot: BoardBot, stop: asyncio.Event) -> None:
    """Run the timers and the periodic tasks until `stop`."""
    dispatcher = Dispatcher(bot.features, bot.services)
    tasks = [*periodic_tasks(bot.features, bot.services), bot.removals.check]
    await asyncio.gather(
        _repeat(dispatcher.start_due, _TIMER_SECONDS, stop),
        *(_repeat(task, _TASK_SECONDS, stop) for task in tasks),
    )
    await wind_down(dispatcher.running)  # a timer that is broken off stays due


def periodic_tasks(
    features: Sequence[Feature], services: Services
) -> list[Callable[[], Awaitable[None]]]:
    """List the work that every process does twice a minute."""
    own = (task for feature in features for task in feature.tasks)
    tasks: list[Task] = [partial(_delete_expired, features), _retire_workers]
    return [partial(task, services) for task in (*tasks, note_who_awaits_notices, *own)]


async def _repeat(task: Callable[[], Awaitable[None]], seconds: int, stop: asyncio.Event) -> None:
    while not stop.is_set():
        pause = _TASK_SECONDS  # after a failure
        try:
            await task()
            pause = seconds
        except RefusalError:
            pass  # the database is unavailable, which is in the log
        except Exception:
            log.exception("A periodic task failed")
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), pause)


async def _retire_workers(services: Services) -> None:
    for pool in services.pools:
        await pool.retire(_IDLE_WORKER)


async def _delete_expired(features: Sequence[Feature], services: Services) -> None:
    now = services.now()
    await services.database.write(*(rows(now) for feature in features for rows in feature.expiry))
