"""What outlives a request: the database, people's settings, the workers and the clock."""

import asyncio
import time
from collections.abc import Callable, Collection, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import ColumnElement, true

from bot.chat.posting import Channels
from bot.core.errors import RefusalError
from bot.storage.database import Database, DatabaseUnavailableError
from bot.storage.preferences import PreferenceStore
from bot.workers.engine import Engine
from bot.workers.pool import ConcurrencyLimit, Pool
from bot.workers.sandbox import Sandbox

_MOST_WAITING = 50
_SECONDS_TO_FINISH = 1
_ID_TIME = 2**22  # a server's shard follows from the time in its ID
PER_USER = 10
GRACE_SECONDS = 5
RESTARTING = "I am restarting, and could not finish this. Please try again in a minute."


async def wind_down(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Give tasks a moment to end, break off the rest, and give those a moment to clear up.

    Each task takes itself out of `tasks` when it ends.
    """
    for _ in range(2):
        if tasks:
            await asyncio.wait(tasks, timeout=GRACE_SECONDS)
        for task in tasks:
            task.cancel()


class BackgroundWrites:
    """Writes that no reply waits for. One is dropped if it fails, or if too many are waiting."""

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def start(self, key: str, write: Callable[[], Coroutine[None, None, None]]) -> None:
        """Start a write, unless one with this key is under way."""

        async def run() -> None:
            try:
                with suppress(DatabaseUnavailableError):  # the outage is in the log
                    await write()
            finally:
                del self._tasks[key]

        if key not in self._tasks and len(self._tasks) < _MOST_WAITING:
            self._tasks[key] = asyncio.create_task(run())

    async def wait_for(self, key: str) -> None:
        """Wait until no write with this key is under way."""
        if task := self._tasks.get(key):
            await asyncio.wait([task])

    async def finish(self) -> None:
        """Give the writes a moment, and then break them off."""
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=_SECONDS_TO_FINISH)
        for task in self._tasks.values():
            task.cancel()


@dataclass(frozen=True)
class Shards:
    """The shards of this process. With no `ids`, it has them all."""

    count: int = 1
    ids: tuple[int, ...] = ()
    away: set[int] = field(default_factory=set)
    """Those that have lost their connection to Discord."""

    @property
    def name(self) -> str:
        """The same for the process that takes this one's place."""
        return f"{sorted(self.ids)} of {self.count}" if self.ids else "all"

    def has(self, guild_id: int) -> bool:
        """Tell whether a server is on one of these shards."""
        return not self.ids or guild_id // _ID_TIME % self.count in self.ids

    def include(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        """Build a condition for the rows of these shards' servers."""
        return (guild_id // _ID_TIME % self.count).in_(self.ids) if self.ids else true()


class UnderWay:
    """The requests being handled: their limit for one person, and their end at shutdown."""

    def __init__(self) -> None:
        self.is_stopping = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._allowance = ConcurrencyLimit("requests", PER_USER)

    @contextmanager
    def track(self, user_id: int) -> Iterator[None]:
        """Count the block as a request. Raises `RefusalError` for one too many, or at shutdown."""
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)  # until it ends, so that shutdown also waits for an error message
        task.add_done_callback(self._tasks.discard)
        if self.is_stopping:
            raise RefusalError(RESTARTING)
        try:
            with self._allowance.counting(user_id):
                yield
        except asyncio.CancelledError:
            if self.is_stopping:
                task.uncancel()
                raise RefusalError(RESTARTING) from None
            raise

    async def finish(self) -> None:
        """Give the requests a moment to end, then break off the rest, which tell their users."""
        self.is_stopping = True
        await wind_down(self._tasks)


class Services:
    """The parts that outlive a request. `async with` ends the workers and closes the database."""

    channels: Channels
    """Set by the client that uses these services."""

    def __init__(self, address: str, key: str, clock: Callable[[], float] = time.time) -> None:
        """Take the database's address and key, as `Database` does."""
        self.database = Database(address, key)
        self.clock = clock
        self.preferences = PreferenceStore(self.database, self.now)
        self.background = BackgroundWrites()
        self.under_way = UnderWay()
        self.shards = Shards()
        self.awaiting_notice: set[int] = set()  # IDs of people and servers
        sandboxes = Pool("submissions", size=2, queue=400)
        arena = Pool("games", size=2, queue=0)  # it takes only background jobs
        self.sandbox = Sandbox(sandboxes, arena)
        self.engine = Engine(Pool("analyses and moves", size=2, queue=24))
        self.file_pool = Pool("files", size=1, queue=10)
        self.date_pool = Pool("dates", size=1, queue=100)
        self.pools = (sandboxes, self.engine.pool, self.file_pool, arena, self.date_pool)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def one_at_a_time(self, key: str) -> asyncio.Lock:
        """Get this process's lock for work that a second request would only repeat."""
        return self._locks.setdefault(key, asyncio.Lock())

    def now(self) -> int:
        """Give the time in whole seconds since 1970. Tests move this clock."""
        return int(self.clock())

    async def __aenter__(self) -> "Services":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.background.finish()
        self.preferences.close()
        await self.sandbox.close()
        for pool in self.pools:
            await pool.retire()
        await self.database.close()
