"""A transaction is stored whole or not at all, and leaves its connection ready for the next."""

import asyncio
import sys
import threading

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from bot.storage.database import Database, DatabaseUnavailableError
from tests.support.stored import KEY, opened

ADD = text("INSERT INTO notes (number) VALUES (:number)")


@pytest.fixture
async def database(services):
    async with services.database.begin() as connection:
        await connection.exec_driver_sql(
            "CREATE TABLE notes (number INTEGER PRIMARY KEY, "
            "answers INTEGER REFERENCES notes DEFERRABLE INITIALLY DEFERRED)"
        )
    return services.database


@pytest.fixture
def sqlite(database):
    if not database.file:
        pytest.skip("is about SQLite's threads")
    return database


@pytest.fixture(params=["begin", "transact"])
def transact(request, database):
    async def in_a_block(work):
        async with database.begin() as connection:
            return await work(connection)

    return in_a_block if request.param == "begin" else database.transact


async def numbers(database):
    async with database.read() as connection:
        return list(await connection.scalars(text("SELECT number FROM notes ORDER BY number")))


async def add_next(connection):
    number = await connection.scalar(text("SELECT count(*) + 1 FROM notes"))
    await connection.execute(ADD, {"number": number})
    return number


@pytest.mark.parametrize("fails_at", ["a statement", "the commit"])
async def test_a_failed_transaction_stores_nothing_and_holds_no_lock(database, transact, fails_at):
    async def fail(connection):
        await connection.execute(ADD, {"number": 7})
        row = "(7, NULL)" if fails_at == "a statement" else "(8, 99)"
        await connection.execute(text(f"INSERT INTO notes VALUES {row}"))

    with pytest.raises(IntegrityError):
        await transact(fail)
    if database.file:
        with opened(database.file, seconds=0) as other:
            other.execute("BEGIN IMMEDIATE")
    assert await transact(add_next) == 1
    assert await numbers(database) == [1]


async def test_transactions_at_the_same_moment_take_turns(sqlite, transact):
    assert await asyncio.gather(*(transact(add_next) for _ in range(9))) == list(range(1, 10))


async def test_cancelling_in_the_middle_of_a_statement_stores_nothing(sqlite):
    started, may_end = threading.Event(), threading.Event()

    def slow(connection):
        connection.execute(ADD, {"number": 7})
        started.set()
        may_end.wait(10)

    async def write():
        async with sqlite.begin() as connection:
            await connection.run_sync(slow)

    task = asyncio.create_task(write())
    await asyncio.to_thread(started.wait, 10)
    for _ in range(2):  # the second breaks off the wait for the rollback
        task.cancel()
        await asyncio.sleep(0)
    may_end.set()
    assert await sqlite.transact(add_next) == 1
    assert (task.cancelled(), await numbers(sqlite)) == (True, [1])


async def test_work_that_waits_for_something_else_is_refused(sqlite):
    async def wait(connection):
        await add_next(connection)
        await asyncio.sleep(0)

    with pytest.raises(RuntimeError, match="nothing but its connection"):
        await sqlite.transact(wait)
    assert await numbers(sqlite) == []


async def test_a_queue_that_does_not_move_is_an_outage(sqlite, database_address, monkeypatch):
    await sqlite.close()
    monkeypatch.setattr("bot.storage.database._LONGEST_QUEUE", 0.001)
    database = Database(database_address, KEY)
    async with database.begin():
        with pytest.raises(DatabaseUnavailableError):
            await database.transact(add_next)
    assert await database.transact(add_next) == 1
    await database.close()


async def test_a_database_that_is_up_to_date_opens_without_alembic(migrated_address, monkeypatch):
    database = Database(migrated_address, KEY)
    await database.open()  # a PostgreSQL database starts empty
    await database.close()
    monkeypatch.setitem(sys.modules, "alembic", None)  # so that importing it fails
    database = Database(migrated_address, KEY)
    async with database.read() as connection:
        assert await connection.scalar(text("SELECT count(*) FROM games")) == 0
    await database.close()


async def test_a_new_connection_knows_its_dialect(database, transact):
    async def dialect(connection):
        return connection.dialect.name

    await database.close()
    assert await transact(dialect) == database.url.get_backend_name()
