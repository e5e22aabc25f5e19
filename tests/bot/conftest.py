import asyncio
import io
import logging
import os
import shutil
import sys
from functools import partial

import pytest
from sqlalchemy import make_url
from sqlalchemy.ext.asyncio import create_async_engine

from bot.app.client import BoardBot
from bot.chat.respond import report_error
from bot.core.settings import Settings
from bot.storage.address import database_url
from bot.storage.schema import new_key
from bot.terminal.main import main
from tests.support.chat import Chat
from tests.support.in_process import bot_in_process
from tests.support.launch import set_thinking_delay
from tests.support.loopback import Loopback
from tests.support.process import SETTINGS, default_settings
from tests.support.reuse import open_services, reusing
from tests.support.strict import problems_in

set_thinking_delay()


class Clock:
    def __init__(self):
        self.seconds = 1_800_000_000  # 2027-01-15 08:00 UTC

    def __call__(self):
        return self.seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def no_thinking(monkeypatch):
    """Make the reply the first answer on any machine, for a test that has Discord refuse that."""
    monkeypatch.setenv("TEST_THINKING_DELAY", "60")
    set_thinking_delay(monkeypatch.setattr)


@pytest.fixture(scope="session", autouse=True)
async def _reuse(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()  # each of xdist's processes has one inside the run's
    async with reusing((own if worker_id == "master" else own.parent) / "searches"):
        yield


@pytest.fixture(autouse=True)
async def _cancel_tasks():
    """All tests share one event loop, so none may leave a task running."""
    yield
    left = asyncio.all_tasks() - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(scope="session")
async def migrated_file(tmp_path_factory):
    """To copy, since migrating takes longer than most tests do."""
    path = tmp_path_factory.mktemp("migrated") / "bot.db"
    async with open_services(f"sqlite:///{path}", Clock()):
        return path


@pytest.fixture
def migrated_address(database_address, migrated_file):
    if database_address.startswith("sqlite:///"):
        shutil.copy(migrated_file, database_address.removeprefix("sqlite:///"))
    return database_address


@pytest.fixture
async def services(migrated_address, clock):
    async with open_services(migrated_address, clock) as services:
        yield services


@pytest.fixture
def running_bot(loopback, migrated_address, clock):
    """`async with running_bot() as bot` connects to the loopback. A second time is a restart."""
    return partial(bot_in_process, loopback, migrated_address, clock)


def make_bot(services):
    return BoardBot(Settings(shard_count=1), services)


@pytest.fixture
async def database_address(tmp_path):
    """An empty database: on the server that TEST_DATABASE_URL names, or else a SQLite file."""
    if not (server := os.environ.get("TEST_DATABASE_URL")):
        yield f"sqlite:///{tmp_path / 'bot.db'}"
        return
    name = f"boardbot_test_{new_key()}"
    admin = create_async_engine(database_url(server), isolation_level="AUTOCOMMIT")
    async with admin.connect() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.dispose()


@pytest.fixture
def simcord_bot(services):
    return make_bot(services)


@pytest.fixture
async def chat(simcord_env, services, caplog, monkeypatch):
    simcord_env.settle_timeout = 120
    chat = Chat(simcord_env, lambda: make_bot(services))

    async def noted(interaction, error, outbox):
        chat.mistakes.append(error)
        await report_error(interaction, error, outbox)

    monkeypatch.setattr("bot.chat.respond.report_error", noted)
    yield chat
    # A handler can fail after its reply went out, and only the log would show it.
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert problems_in(simcord_env.http_requests, chat.nameless) == []


@pytest.fixture
async def loopback():
    async with Loopback() as server:
        yield server
    assert problems_in(server.requests) == []


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A folder in place of the developer's own, for the default database and its key."""
    if os.name == "nt":
        pytest.skip("moves the user's folders with XDG's variables")
    for name, value in default_settings(tmp_path / "home").items():
        monkeypatch.setenv(name, value)
    return tmp_path / "home"


@pytest.fixture
def terminal(capsys, monkeypatch, tmp_path):
    """Runs `boardbot` in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        monkeypatch.delenv(name)

    def run(*words, stdin=b""):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


@pytest.fixture
def teacher(chat):
    return chat.member("teacher", manage_guild=True)
