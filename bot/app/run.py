"""Keeps the bot connected, and its log written, until it is told to stop."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from queue import Queue

import aiohttp
import discord

from bot.app.client import BoardBot
from bot.app.clock import run_clock
from bot.chat.network import cause, is_refusal
from bot.chat.services import GRACE_SECONDS, Services
from bot.core.errors import RefusalError, SettingsError
from bot.core.settings import LOG_FORMAT, Settings
from bot.storage.database import DatabaseUnavailableError, migrate_and_log
from bot.workers.job import Job
from bot.workers.pool import Pool, WorkerError

log = logging.getLogger(__name__)

_REFUSED_TOKEN = (
    "Discord refused the token. In the Developer Portal open your application, then Bot, press "
    "Reset Token, and put the new one in DISCORD_TOKEN (in .env or the environment)."
)
_MIGRATE = Job(migrate_and_log, seconds=3600)
_AUTHENTICATION_FAILED = 4004
_MORE_SHARDS_NEEDED = 4011
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
SECONDS_TO_STOP = 4 * GRACE_SECONDS  # systemd kills after 30
# Both are about features that the bot does without on purpose.
_NOISE = ("voice will NOT be supported", "Guilds intent seems to be disabled")


def run(settings: Settings) -> None:
    """Serve until SIGINT or SIGTERM. Raises as `explained_failures` does."""
    _reuse_picture_memory()  # before any thread starts, which would get a heap of its own
    start_logging(settings.token)
    # A full collection would walk every imported module, and hold up all replies meanwhile.
    gc.freeze()
    try:
        with explained_failures():
            asyncio.run(_serve(settings))
    finally:
        logging.shutdown()  # so that the reason for a failure is printed last


@contextmanager
def explained_failures() -> Iterator[None]:
    """Turn a failure to connect into a sentence on what to do.

    Raises `SettingsError` where the operator has to act, and `RefusalError` where a restart may do.
    """
    try:
        yield
    except discord.LoginFailure as error:
        raise SettingsError(_REFUSED_TOKEN) from error
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise SettingsError(_REFUSED_TOKEN) from error
        if error.code == _MORE_SHARDS_NEEDED:  # not a SettingsError, so that systemd restarts us
            raise RefusalError(
                "Discord wants more shards. Restart the bot, and raise SHARD_COUNT if it is set."
            ) from error
        raise SettingsError(
            f"Discord closed the connection for good, with code {error.code}. Check the settings "
            "against .env.example."
        ) from error
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise RefusalError(f"Could not reach Discord: {cause(error)}.") from error
    except discord.HTTPException as error:
        advice = "" if is_refusal(error) else " Try again in a few minutes."
        raise RefusalError(f"Discord answered with an error: {error}.{advice}") from error


def _reuse_picture_memory() -> None:
    """Tell glibc to reuse picture buffers, which it would keep in a heap for each thread."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 2 * 2**20)
        mallopt(_M_TRIM_THRESHOLD, 4 * 2**20)


def stop_on_signal() -> asyncio.Event:
    """Make an event that SIGINT and SIGTERM set. If the process then lingers, it is ended."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        loop.call_soon_threadsafe(stop.set)
        last_resort = threading.Timer(SECONDS_TO_STOP, _give_up)
        last_resort.daemon = True
        last_resort.start()

    for number in (signal.SIGINT, signal.SIGTERM):
        # loop.add_signal_handler does not exist on Windows.
        signal.signal(number, on_signal)
    return stop


async def _serve(settings: Settings) -> None:
    stop = stop_on_signal()
    async with Services(settings.database_url, settings.database_key) as services:
        with suppress(DatabaseUnavailableError):  # it is in the log, and boards need no database
            if await services.database.is_outdated():
                await _migrate_in_worker(services.file_pool, settings)
            await services.database.open()
        await _connect(BoardBot(settings, services), settings.token, stop)
    log.info("Stopped.")


async def _migrate_in_worker(pool: Pool, settings: Settings) -> None:
    """Migrate in a worker, since a process never gets back the memory that Alembic takes."""
    with suppress(WorkerError):  # opening it meets the same cause, and explains that
        await pool.run(_MIGRATE(settings.database_url, settings.database_key), user_id=0)
    await pool.retire()


def _give_up() -> None:
    """Exit at once, since a frozen database answers neither a rollback nor a close."""
    log.warning("Stopped without waiting any longer for connections that do not close.")
    logging.shutdown()
    os._exit(0)


async def _connect(bot: BoardBot, token: str, stop: asyncio.Event) -> None:
    async with bot:
        connection = asyncio.create_task(bot.start(token))
        stopping = asyncio.create_task(stop.wait())
        clock = asyncio.create_task(_run_clock(bot, stop))
        await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        stop.set()
        if not bot.is_ready():
            clock.cancel()  # later, it may be inside a transaction, and ends by itself
        await bot.services.under_way.finish()
        await asyncio.wait([clock], timeout=2 * GRACE_SECONDS)
        if connection.done():
            connection.result()
        connection.cancel()


async def _run_clock(bot: BoardBot, stop: asyncio.Event) -> None:
    await bot.wait_until_ready()
    await run_clock(bot, stop)


class _Formatter(logging.Formatter):
    def __init__(self, token: str, quiet: bool) -> None:
        super().__init__(LOG_FORMAT)
        self._token, self._quiet = token, quiet

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, aiohttp.ClientError | OSError) and record.name.startswith("discord"):
            record.msg = f"{record.getMessage()} ({cause(error)})"
            record.args = record.exc_info = record.exc_text = None
        text = (
            f"  {record.getMessage().splitlines()[-1]}" if self._quiet else super().format(record)
        )
        return text.replace(self._token, "[token]") if self._token else text


class _OnThread(QueueHandler):
    """Writes the log on a thread, so that a slow disk or a paused terminal holds up no reply."""

    def __init__(self, writer: logging.Handler) -> None:
        self._unwritten: Queue[logging.LogRecord] = Queue()
        super().__init__(self._unwritten)
        QueueListener(self._unwritten, writer).start()

    def prepare(self, record: logging.LogRecord) -> logging.LogRecord:
        return record  # formatting a traceback reads source files

    def flush(self) -> None:
        self._unwritten.join()


def start_logging(token: str, *, quiet: bool = False) -> None:
    """Set up the log. `quiet` keeps only the last line of each error, and writes it at once."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token, quiet))
    handler.addFilter(lambda record: not any(noise in str(record.msg) for noise in _NOISE))
    logging.basicConfig(level=logging.WARNING, handlers=[handler if quiet else _OnThread(handler)])
    for name in ("bot", "discord"):
        logging.getLogger(name).setLevel(logging.ERROR if quiet else logging.INFO)
