"""The requests being handled: how many one person may have, and how they end at shutdown."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.core.allowance import Allowance
from bot.core.errors import RefusalError

PER_USER = 10
GRACE_SECONDS = 5
RESTARTING = "I am restarting, and could not finish this. Please try again in a minute."


class UnderWay:
    """Knows every task that is handling a request."""

    def __init__(self) -> None:
        self.is_stopping = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._allowance = Allowance("requests", PER_USER)

    @contextmanager
    def track(self, user_id: int) -> Iterator[None]:
        """Count the block as a request. Raises `RefusalError` for one too many, or at shutdown."""
        task = asyncio.current_task()
        assert task
        if task not in self._tasks:  # the backlog's one task comes back for each submission
            self._tasks.add(task)  # until it ends, so that shutdown also waits for an error message
            task.add_done_callback(self._tasks.discard)
        if self.is_stopping:
            raise RefusalError(RESTARTING)
        try:
            with self._allowance.hold(user_id):
                yield
        except asyncio.CancelledError:
            if self.is_stopping:
                task.uncancel()
                raise RefusalError(RESTARTING) from None
            raise

    async def finish(self) -> None:
        """Give the requests a moment to end, then break off the rest, which tell their users."""
        self.is_stopping = True
        for _ in range(2):
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=GRACE_SECONDS)
            for task in self._tasks:
                task.cancel()
