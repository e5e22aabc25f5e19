"""Runs the real bot in a process of its own, against the loopback Discord."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tests.support import wire
from tests.support.loopback import TOKEN
from tests.support.shared import ROOT


async def until(condition, seconds=30):
    """Wait for something that signals nobody, such as a row or a file."""
    for _ in range(seconds * 20):
        if found := condition():
            return found
        await asyncio.sleep(0.05)
    raise AssertionError(f"it did not happen within {seconds} s")


@dataclass
class BotProcess:
    process: asyncio.subprocess.Process
    log_file: os.PathLike

    @property
    def log(self):
        return self.log_file.read_text()

    async def ended(self):
        try:
            return await asyncio.wait_for(self.process.wait(), 30)
        except TimeoutError:
            self.process.kill()
            raise


def clean_environment(folder):
    """No settings of the developer's own may reach a bot under test."""
    ours = ("DISCORD_", "DATABASE_", "SHARD_")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return kept | {"PYTHONPATH": str(ROOT), "DATABASE_URL": f"sqlite:///{folder / 'bot.db'}"}


@asynccontextmanager
async def bot_process(discord, folder, *, words=("run",), connects=True, **settings):
    log_file = folder / f"bot-{wire.new_id()}.log"
    discord.connected.clear()
    with log_file.open("w") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.launch", str(discord.port), *words),
            cwd=folder,
            env=clean_environment(folder) | {"DISCORD_TOKEN": TOKEN} | settings,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    bot = BotProcess(process, log_file)
    try:
        if connects:
            try:
                await asyncio.wait_for(discord.connected.wait(), 30)
            except TimeoutError:
                raise AssertionError(f"the bot did not connect:\n{bot.log}") from None
        yield bot
    finally:
        if process.returncode is None:
            process.terminate()
        await bot.ended()
