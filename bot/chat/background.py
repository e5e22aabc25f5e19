"""Writes that no reply waits for, so that an outage holds up no board."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress

from bot.storage.database import DatabaseAwayError

_MOST_WAITING = 50
_SECONDS_TO_FINISH = 1


class BackgroundWrites:
    """Only for what can be made again: a write is dropped if it fails, or too many are waiting."""

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def start(self, key: str, write: Callable[[], Coroutine[None, None, None]]) -> None:
        """Does nothing if a write with this key is under way."""

        async def run() -> None:
            try:
                with suppress(DatabaseAwayError):  # the outage is in the log
                    await write()
            finally:
                del self._tasks[key]

        if key not in self._tasks and len(self._tasks) < _MOST_WAITING:
            self._tasks[key] = asyncio.create_task(run())

    async def wait_for(self, key: str) -> None:
        """Returns once no write with this key is under way."""
        if task := self._tasks.get(key):
            await asyncio.wait([task])

    async def finish(self) -> None:
        """Give the writes a moment, and then break them off."""
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=_SECONDS_TO_FINISH)
        for task in self._tasks.values():
            task.cancel()
