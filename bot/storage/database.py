"""Transactions, and one message for every way in which the database can be away."""

import asyncio
import logging
import shutil
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    Insert,
    Result,
    Row,
    Select,
    Table,
    UpdateBase,
    cast,
    func,
    inspect,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.core.errors import RefusalError, SettingsError
from bot.core.settings import LOG_FORMAT
from bot.storage import encryption
from bot.storage.address import database_url, sqlite_file
from bot.storage.sqlite import SqliteEngine, T, Work

log = logging.getLogger(__name__)

WAIT_SECONDS = 5.0
_LONGEST_QUEUE = 6  # times that: a whole class may submit at the same moment
_SERVER_CONNECTIONS = 10
_READERS = 4
_MIGRATION_LOCK = 0x626F617264  # any number that all boardbot processes agree on
_LEAST_ROOM = 20 * 10**6
_MIGRATIONS = Path(__file__).with_name("migrations")
_SCHEMAS = sorted(  # from names such as v3_play.py
    (script.name[1:].partition("_")[0] for script in _MIGRATIONS.glob("versions/v*.py")), key=int
)


class DatabaseUnavailableError(RefusalError):
    """The database is locked, full or out of reach. `cause` is for the operator."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            "I cannot use my database just now. What was saved before is safe. Please try again "
            "in a minute."
        )
        self.cause = cause


class Database:
    """The SQLite or PostgreSQL database. Any use raises `DatabaseUnavailableError` in an outage."""

    def __init__(self, address: str, key: str) -> None:
        """Take `DATABASE_URL` and `DATABASE_KEY`, each empty for its default."""
        self.url = database_url(address)
        self.file = sqlite_file(self.url)
        self._given_key, self._key = key, encryption.PLAIN  # until `_unlock`
        # SQLite has one writer anyway, and queueing for one connection beats polling for its lock.
        self._engine = self._new_engine(1 if self.file else _SERVER_CONNECTIONS, writes=True)
        self._readers = self._new_engine(_READERS, writes=False)
        self._reports = asyncio.Semaphore(_READERS // 2)
        self._opening = asyncio.Lock()
        self._is_open = False
        self._outage: str | None = None

    async def open(self) -> None:
        """Encrypt and migrate, once. After an outage, the next transaction tries again.

        Raises `SettingsError` for a missing or wrong key, and as `migrate` does.
        """
        if self._is_open:
            return
        async with self._explained(), asyncio.timeout(None) as waiting:
            waiting.reschedule(asyncio.get_running_loop().time() + WAIT_SECONDS)
            async with self._opening:
                waiting.reschedule(None)
                if self._is_open:
                    return
                await self._unlock()
                async with self._engine.begin() as connection:
                    await connection.run_sync(migrate)
                if self.file:
                    # This changes the file, so it waits until the schema is known to be ours.
                    await asyncio.to_thread(self._pragma, "journal_mode = WAL")
                    async with self._engine.begin() as connection:
                        await connection.run_sync(_schema)  # from now on, `restore` sees its lock
                self._is_open = True

    async def is_outdated(self) -> bool:
        """Check for missing migrations. Raises `SettingsError` as `open` does."""
        async with self._explained():
            await self._unlock()
            async with self._engine.connect() as connection:
                return await connection.run_sync(_schema) != _SCHEMAS[-1]

    @asynccontextmanager
    async def begin(self, *, owner: int | None = None) -> AsyncIterator[AsyncConnection]:
        """Begin a transaction. Those with one `owner` take turns, so that a checked limit holds."""
        await self.open()
        async with self._explained(), self._engine.begin() as connection:
            if owner is not None and not self.file:  # in SQLite they all take turns
                await connection.execute(
                    select(func.pg_advisory_xact_lock(cast(owner, BigInteger)))
                )
            yield connection

    async def transact(self, work: Work[T], *, owner: int | None = None) -> T:
        """Run `work` as one transaction. With SQLite this is quicker than `begin`.

        It may run on another thread, so it must wait for nothing but the connection that it gets.
        """
        if not isinstance(self._engine, SqliteEngine):
            async with self.begin(owner=owner) as connection:
                return await work(connection)
        await self.open()
        async with self._explained():
            return await self._engine.run(work)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """Lend a connection for reading only, so that no write waits for it."""
        await self.open()
        async with self._explained(), self._readers.connect() as connection:
            yield connection

    @asynccontextmanager
    async def report(self) -> AsyncIterator[AsyncConnection]:
        """Lend a connection for a read that grows with a class. Such reads leave some free."""
        async with self._reports, self.read() as connection:
            yield connection

    async def fetch(self, query: Executable, *, report: bool = False) -> "Result[*tuple[Any, ...]]":
        """Run one query, as `read` or `report` would."""
        async with self.report() if report else self.read() as connection:
            return await connection.execute(query)

    async def scalar(self, query: Select[Any]) -> Any:
        """Run one query, and give its first value, or `None`."""
        return (await self.fetch(query)).scalar()

    async def write(self, *changes: UpdateBase, owner: int | None = None) -> int:
        """Run statements as one transaction, and count the rows that they have changed."""
        async with self.begin(owner=owner) as connection:
            return sum([(await connection.execute(change)).rowcount for change in changes])

    async def look_up(self, query: Select[Any], key: Mapping[str, object]) -> Sequence[Row[Any]]:
        """Read a few rows by their key, quickly enough to come before every board."""
        await self.open()
        # It works while writes fail, so it does not show that an outage is over.
        async with self._explained(ends_outage=False), self._readers.connect() as connection:
            return await connection.run_sync(lambda sync: sync.execute(query, key).all())

    async def dry_run(self) -> None:
        """Read everything, migrate and write, then undo it. A plain database stays plain.

        Raises `DatabaseUnavailableError` if that fails, `RefusalError` for a damaged file, and
        `SettingsError` as `open` does.
        """
        async with self._explained():
            await self._unlock(keep_plain=True)
            if self.file:
                await asyncio.to_thread(self._check_file, self.file)
                disk = await asyncio.to_thread(shutil.disk_usage, self.file.parent)
                if disk.free < _LEAST_ROOM:
                    raise DatabaseUnavailableError("the disk is nearly full")
            async with self._engine.connect() as connection:
                await connection.run_sync(migrate)
                await connection.exec_driver_sql(
                    "UPDATE alembic_version SET version_num = version_num"
                )

    async def scrub(self) -> None:
        """Empty SQLite's log, which would still hold what has just been deleted."""
        if self.file:
            async with self._explained():
                await asyncio.to_thread(self._pragma, "wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        """Close every connection."""
        await self._readers.dispose()
        await self._engine.dispose()

    def upsert(self, table: Table) -> Insert:
        """Build a statement that inserts whole rows, or replaces those that have their keys."""
        return upsert(table, self.url.get_backend_name())

    async def _unlock(self, *, keep_plain: bool = False) -> None:
        if self.file and self._key == encryption.PLAIN:
            self._key = await asyncio.to_thread(
                encryption.unlock, self.file, self._given_key, keep_plain=keep_plain
            )

    def _connect(self) -> Any:
        assert self.file
        return encryption.connect(self.file, self._key, WAIT_SECONDS)

    def _pragma(self, pragma: str) -> None:
        """Run a pragma that cannot run inside a transaction."""
        with closing(self._connect()) as connection:
            connection.execute(f"PRAGMA {pragma}")

    def _check_file(self, file: Path) -> None:
        with closing(self._connect()) as connection:
            encryption.check_whole(connection, file)
        if self._key == encryption.PLAIN:
            encryption.check_room(file)

    def _new_engine(self, connections: int, *, writes: bool) -> AsyncEngine | SqliteEngine:
        queue = _LONGEST_QUEUE * WAIT_SECONDS
        if self.file:
            return SqliteEngine(self.url, self._connect, connections, writes=writes, queue=queue)
        return create_async_engine(
            self.url,
            hide_parameters=True,  # students' code must not reach the log
            pool_pre_ping=True,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=queue,
            connect_args={
                "timeout": float(str(self.url.query.get("timeout", WAIT_SECONDS))),
                "command_timeout": 6 * WAIT_SECONDS,
            },
        )

    @asynccontextmanager
    async def _explained(self, *, ends_outage: bool = True) -> AsyncIterator[None]:
        """Turn an outage into one error, and one entry in the log however many requests meet it."""
        try:
            yield
        except Exception as error:
            away = isinstance(error, DBAPIError | PoolTimeoutError | OSError)
            # While connecting, the drivers' errors come through unwrapped.
            away |= type(error).__module__.startswith(("asyncpg", "sqlcipher3"))
            if not away or isinstance(error, IntegrityError):
                raise
            original = getattr(error, "orig", None) or error
            cause = f"{type(original).__name__}: {str(original).partition(chr(10))[0]}"
            if cause != self._outage:
                log.warning("The database is unavailable (%s).", cause)
            self._outage = cause
            raise DatabaseUnavailableError(cause) from error
        if ends_outage:
            self._outage = None


def migrate(connection: Connection) -> None:
    """Run the missing migrations. Call it in a transaction, which keeps other processes out.

    Raises `SettingsError` for a database from a newer release.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if (current := _schema(connection)) != _SCHEMAS[-1]:
        from alembic import command, config  # they take 10 MB

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
        log.info("Migrated the database from schema %s.", current or "none")


def migrate_and_log(address: str, key: str) -> None:
    """Migrate a database, as a worker's job. An outage is only logged."""
    logging.basicConfig(format=LOG_FORMAT)
    log.setLevel(logging.INFO)

    async def run() -> None:
        database = Database(address, key)
        try:
            await database.open()
        finally:
            await database.close()

    with suppress(DatabaseUnavailableError):
        asyncio.run(run())


def _schema(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    current: str | None = connection.scalar(text("SELECT * FROM alembic_version"))
    check_known(current, "The database")
    return current


def check_known(schema: str | None, name: str) -> None:
    """Check the schema of what has that name. Raises `SettingsError` if it is a newer release's."""
    if schema not in (None, *_SCHEMAS):
        raise SettingsError(
            f"{name} is from a newer release of boardbot (schema {schema}), and was left "
            "untouched. Upgrade boardbot first."
        )


@cache  # building a statement costs more than running it
def upsert(table: Table, dialect: str, kept: tuple[str, ...] = ()) -> Insert:
    """Build a statement that inserts rows, or replaces all but their `kept` columns."""
    statement = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {name: new for name, new in statement.excluded.items() if name not in kept}
    replaced: Insert = statement.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=changes
    )
    return replaced
