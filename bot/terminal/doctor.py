"""`boardbot doctor`, which checks an installation and says how to fix it."""

import discord

from bot.app.run import explained_failures, start_logging
from bot.chat.services import Services
from bot.core.errors import RefusalError, SettingsError
from bot.core.settings import NO_TOKEN, Settings
from bot.storage import encryption
from bot.storage.database import DatabaseUnavailableError
from bot.workers.machine import UnavailableError
from bot.workers.pool import WorkerError
from classroom.submission import Submission

_TRIAL = Submission("python", "def checkerboard(size): return ''")


async def run_checks(settings: Settings) -> bool:
    """Print a line for each check, and return whether all of them pass."""
    start_logging(settings.token, quiet=True)
    checks = {"Token": _token, "Database": _database, "Engine": _engine, "Sandbox": _sandbox}
    all_pass = True
    for name, check in checks.items():
        try:
            print(f"{name}: ok. {await check(settings)}", flush=True)
        except (UnavailableError, WorkerError) as error:
            print(f"{name}: FAILED. {error.cause}", flush=True)
            all_pass = False
        except (SettingsError, RefusalError) as error:
            print(f"{name}: FAILED. {error}", flush=True)
            all_pass = False
    return all_pass


async def _token(settings: Settings) -> str:
    if not settings.token:
        raise SettingsError(NO_TOKEN)
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explained_failures():
            await client.login(settings.token)
        return f"The bot's name in Discord is {client.user}."


async def _database(settings: Settings) -> str:
    async with Services(settings.database_url, settings.database_key) as services:
        file = services.database.file
        try:
            await services.database.dry_run()
        except DatabaseUnavailableError as error:
            raise RefusalError(
                f"The database in {file or 'PostgreSQL'} cannot be used ({error.cause}). Check "
                "DATABASE_URL."
            ) from error
    if not file:
        return "It is in PostgreSQL. The bot does not encrypt it, so set that up in PostgreSQL."
    encryption.own_key(file, settings.database_key)  # a plain database has not asked for it yet
    found = f"It is in {file}. Its key is in {encryption.key_place(settings.database_key)}."
    if not file.stat().st_size:
        return f"{found} It is empty, because the bot has not used it yet."
    is_plain = encryption.key_within(file) == encryption.PLAIN
    return f"{found} The bot will encrypt it at the next start." if is_plain else found


async def _engine(_: Settings) -> str:
    async with Services("", "") as services:
        await services.engine.check(0)
    return "bgsage analyzed a test position."


async def _sandbox(_: Settings) -> str:
    async def progress(text: str) -> None:
        print(f"  {text}", flush=True)

    async with Services("", "") as services:
        grade = await services.sandbox.grade(0, "checkerboard", None, _TRIAL, 0, progress)
    if not grade.passed and grade.failure:
        raise RefusalError(f"A test submission failed: {grade.failure.label}.")
    return "It ran a test submission."
