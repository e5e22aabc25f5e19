"""Runs the real bot in a process of its own, against the loopback Discord."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import asynccontextmanager, chdir
from dataclasses import dataclass

from tests.support import wire
from tests.support.launch import launch_in_fork
from tests.support.loopback import TOKEN
from tests.support.shared import ROOT
from tests.support.stored import KEY

SETTINGS = ("DISCORD_", "DATABASE_", "PRIVACY_", "SHARD_")  # how their names begin


async def until(condition, seconds=30):
    """Wait for something that signals nobody, such as a row or a file."""
    for _ in range(seconds * 20):
        if found := condition():
            return found
        await asyncio.sleep(0.05)
    raise AssertionError(f"it did not happen within {seconds} s")


@dataclass
class BotProcess:
    process: asyncio.subprocess.Process | multiprocessing.process.BaseProcess
    log_file: os.PathLike
    status: Callable[[], int | None]

    @property
    def log(self):
        return self.log_file.read_text()

    async def ended(self):
        try:
            await until(lambda: self.status() is not None)
        except AssertionError:
            self.process.kill()
            raise
        return self.status()


def clean_environment(folder):
    """No settings of the developer's own may reach a bot under test."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith(SETTINGS)}
    database = {"DATABASE_URL": f"sqlite:///{folder / 'bot.db'}", "DATABASE_KEY": KEY}
    return kept | database | {"PYTHONPATH": str(ROOT)}


def default_settings(home):
    """The settings of an operator who has set nothing, and whose own files are in `home`."""
    folders = {"XDG_CONFIG_HOME": str(home / ".config"), "XDG_DATA_HOME": str(home / ".data")}
    return folders | {"DATABASE_URL": "", "DATABASE_KEY": ""}


async def _started_afresh(arguments, folder, environment, log_file):
    with log_file.open("w") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.launch", *arguments),
            cwd=folder,
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    return BotProcess(process, log_file, lambda: process.returncode)


def forks():
    """From a process that has done the imports, which take longer than most tests do."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.support.warm"])
    return context


async def _forked(arguments, folder, environment, log_file):
    process = forks().Process(
        target=launch_in_fork, args=(arguments, folder, environment, log_file)
    )
    log_file.touch()
    with chdir(ROOT):  # where the server finds those modules
        process.start()
    return BotProcess(process, log_file, lambda: process.exitcode)


@asynccontextmanager
async def bot_process(discord, folder, *, words=("run",), connects=True, afresh=False, **settings):
    """`afresh` starts a new Python, for a test of imports, memory or how the process exits."""
    discord.connected.clear()
    start = _started_afresh if afresh or sys.platform == "win32" else _forked
    environment = clean_environment(folder) | {"DISCORD_TOKEN": TOKEN} | settings
    log_file = folder / f"bot-{wire.new_id()}.log"
    bot = await start((str(discord.port), *words), folder, environment, log_file)
    try:
        if connects:
            try:
                await asyncio.wait_for(discord.connected.wait(), 30)
            except TimeoutError:
                raise AssertionError(f"the bot did not connect:\n{bot.log}") from None
        yield bot
    finally:
        if bot.status() is None:
            bot.process.terminate()
        await bot.ended()


async def command(loopback, folder, *words, **settings):
    async with bot_process(loopback, folder, words=words, connects=False, **settings) as bot:
        return await bot.ended(), bot.log
