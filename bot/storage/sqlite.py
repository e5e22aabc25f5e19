"""SQLite's connections, each on a thread of its own, so that the event loop waits for no disk.

A trip to a thread costs more than a small statement. Here a statement takes one trip, and `run`
takes one for a whole transaction. SQLAlchemy with aiosqlite takes four for each statement.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from queue import SimpleQueue
from typing import Any, TypeVar
from weakref import finalize

from sqlalchemy import URL, Connection, Engine, Result, create_engine, event
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.encryption import sqlcipher

T = TypeVar("T")
Work = Callable[[AsyncConnection], Coroutine[None, None, T]]
_Job = tuple[Callable[[], Any], asyncio.Future[Any]]


class SqliteEngine:
    """Connections to one file, with those methods of an `AsyncEngine` that the bot uses."""

    def __init__(
        self, url: URL, connect: Callable[[], Any], size: int, *, writes: bool, queue: float
    ) -> None:
        """Make `size` connections with `connect`, and wait `queue` seconds for a free one."""
        self._engine = create_engine(url, module=sqlcipher, creator=connect, hide_parameters=True)
        event.listen(self._engine, "connect", _configure)
        self._idle = [_ThreadConnection(self._engine, writes) for _ in range(size)]
        self._free = asyncio.Semaphore(size)
        self._queue_seconds = queue

    @asynccontextmanager
    async def connect(self) -> AsyncIterator["_ThreadConnection"]:
        """Lend a connection, and roll back what is not committed on it.

        Raises `TimeoutError` if none comes free.
        """
        async with asyncio.timeout(self._queue_seconds if self._free.locked() else None):
            await self._free.acquire()
        connection = self._idle.pop()
        try:
            yield connection
        except BaseException:  # also when cancelled, with a statement still on its way
            await connection.close()
            raise
        else:
            if connection.is_writing:
                await connection.close()
        finally:
            self._idle.append(connection)
            self._free.release()

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[AsyncConnection]:
        """Lend a connection, and commit at the end."""
        async with self.connect() as connection:
            yield connection
            await connection.commit()

    async def run(self, work: Work[T]) -> T:
        """Run all of `work` on a connection's thread, and commit.

        Raises `RuntimeError` if it waits for anything but that connection.
        """
        async with self.connect() as connection:
            return await connection.run_whole(work)

    async def dispose(self) -> None:
        """Close the connections that are not lent."""
        await asyncio.gather(*[connection.close() for connection in self._idle])
        await asyncio.to_thread(self._engine.dispose)


class _ThreadConnection(AsyncConnection):
    """The part of an `AsyncConnection` that runs statements. It has no streams or savepoints."""

    dialect: Any = None  # hides the property, which fails until the first statement connects

    def __init__(self, engine: Engine, writes: bool) -> None:
        self.sync_engine, self.sync_connection, self.dialect = engine, None, engine.dialect
        self._writes = writes
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._jobs,), daemon=True)
        finalize(self, self._jobs.put, None)

    @property
    def is_writing(self) -> bool:
        return self._writes and bool(self.sync_connection and self.sync_connection.in_transaction())

    async def run_sync(self, fn: Callable[..., T], *args: Any, **options: Any) -> T:
        return await self._on_thread(lambda: fn(self._begun(), *args, **options))

    async def execute(self, *args: Any, **options: Any) -> Any:
        return await self.run_sync(lambda sync: _fetched(sync.execute(*args, **options)))

    async def exec_driver_sql(self, *args: Any, **options: Any) -> Any:
        return await self.run_sync(lambda sync: _fetched(sync.exec_driver_sql(*args, **options)))

    async def commit(self) -> None:
        if self.is_writing:
            await self.run_sync(Connection.commit)

    async def close(self) -> None:
        def close() -> None:
            connection, self.sync_connection = self.sync_connection, None
            if connection:
                with connection:
                    connection.rollback()  # closing alone leaves a failed commit's lock held

        if self._thread.ident:
            await self._on_thread(close)

    async def run_whole(self, work: Work[T]) -> T:
        async def committed() -> T:
            result = await work(self)
            await self.commit()
            return result

        return await self._on_thread(lambda: _finish(committed()))

    def _begun(self) -> Connection:
        connection = self.sync_connection = self.sync_connection or self.sync_engine.connect()
        if self._writes and not connection.in_transaction():
            driver: Any = connection.connection.driver_connection
            driver.execute("BEGIN IMMEDIATE")
            connection.begin()
        return connection

    async def _on_thread(self, job: Callable[[], T]) -> T:
        """Run jobs in their order, also those whose caller was cancelled meanwhile."""
        if threading.current_thread() is self._thread:
            return job()
        if not self._thread.ident:
            self._thread.start()
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((job, answer))
        return await answer


def _serve(jobs: SimpleQueue[_Job | None]) -> None:
    while job := jobs.get():
        _do(*job)
        del job  # which would keep the connection, and so this thread, alive


def _do(job: Callable[[], Any], answer: asyncio.Future[Any]) -> None:
    try:
        settle, outcome = answer.set_result, job()
    except BaseException as error:  # noqa: BLE001 - it is raised where the caller waits
        settle, outcome = answer.set_exception, error
    with suppress(RuntimeError):  # the event loop has closed
        answer.get_loop().call_soon_threadsafe(lambda: answer.cancelled() or settle(outcome))


def _finish(coroutine: Coroutine[None, None, T]) -> T:
    """Run a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    coroutine.close()
    raise RuntimeError("This work may wait for nothing but its connection.")


def _fetched(result: Result[Any]) -> Result[Any]:
    """Read all rows now, while on the connection's thread."""
    return result.freeze()() if getattr(result, "returns_rows", False) else result


def _configure(connection: Any, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA cache_size = -500")  # KB; the system caches the file anyway
