"""Runs the bot inside the test's own process, which is quick and lets the test move its clock."""

import asyncio
import io
import logging
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from bot.app.client import BoardBot
from bot.app.run import _NOISE, _connect
from bot.chat.services import Services
from bot.core.settings import LOG_FORMAT, Settings
from tests.support.launch import point_at
from tests.support.loopback import TOKEN
from tests.support.reuse import open_services

# discord.py waits for whole seconds before it repeats a request that failed.
_HURRIED = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 50)})


@dataclass
class RunningBot:
    client: BoardBot
    services: Services
    _log: io.StringIO

    @property
    def log(self):
        """The warnings and errors so far."""
        return self._log.getvalue()


@asynccontextmanager
async def bot_in_process(loopback, database_address, clock, **settings):
    """Connect a new bot to the loopback Discord, as `boardbot run` does, and stop it afterwards."""
    loopback.connected.clear()
    with pytest.MonkeyPatch.context() as patch, _kept_log() as log:
        point_at(loopback.port, patch.setattr)
        for module in ("discord.http", "discord.webhook.async_"):
            patch.setattr(f"{module}.asyncio", _HURRIED)
        async with open_services(database_address, clock) as services:
            client, stop = BoardBot(Settings(**settings), services), asyncio.Event()
            running = asyncio.create_task(_connect(client, TOKEN, stop))
            connected = asyncio.create_task(loopback.connected.wait())
            try:
                await asyncio.wait([running, connected], timeout=30, return_when="FIRST_COMPLETED")
                assert connected.done(), f"the bot did not connect:\n{log.getvalue()}"
                yield RunningBot(client, services, log)
            finally:
                connected.cancel()
                stop.set()
                await running


@contextmanager
def _kept_log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(logging.Formatter(LOG_FORMAT))
    handler.addFilter(lambda record: not any(noise in str(record.msg) for noise in _NOISE))
    logging.root.addHandler(handler)
    try:
        yield handler.stream
    finally:
        logging.root.removeHandler(handler)
