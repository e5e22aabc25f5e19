"""What outlives a request: the database, people's settings, the workers and the clock."""

import asyncio
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.chat.background import BackgroundWrites
from bot.chat.shards import Shards
from bot.chat.under_way import UnderWay
from bot.storage.database import Database
from bot.storage.preferences import PreferenceStore
from bot.workers.engine import Engine
from bot.workers.pool import Pool
from bot.workers.sandbox import Sandbox


class Services:
    """Use it with `async with`, which ends the workers and closes the database."""

    def __init__(self, database_address: str, clock: Callable[[], float] = time.time) -> None:
        self.database = Database(database_address)
        self.clock = clock
        self.preferences = PreferenceStore(self.database, self.now)
        self.background = BackgroundWrites()
        self.under_way = UnderWay()
        self.shards = Shards()
        sandboxes = Pool("submissions", size=2, queue=400)
        arena = Pool("games", size=2, queue=0)  # it takes only background jobs
        self.sandbox = Sandbox(sandboxes, arena)
        self.engine = Engine(Pool("analyses and moves", size=2, queue=24))
        self.file_pool = Pool("files", size=1, queue=10)
        self.pools = (sandboxes, self.engine.pool, self.file_pool, arena)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def one_at_a_time(self, key: str) -> asyncio.Lock:
        """For work that a second request would only repeat. It holds within this process."""
        return self._locks.setdefault(key, asyncio.Lock())

    def now(self) -> int:
        """Whole seconds since 1970. Tests move this clock."""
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
