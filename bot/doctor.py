"""Checks an installation, and says how to mend what is wrong."""

import sqlite3
from contextlib import suppress

import discord

from bot.chat.logs import start_logging
from bot.chat.run import explained_failures
from bot.errors import RefusalError, SettingsError
from bot.services import Services
from bot.settings import NO_TOKEN, Settings
from bot.storage.backup import check_whole
from bot.storage.database import DatabaseAwayError
from classroom.handin import HandIn

_TRIAL = HandIn("python", "def checkerboard(size): return ''")


async def examine(settings: Settings) -> bool:
    start_logging(settings.token, quiet=True)
    checks = {"Token": _token, "Database": _database, "Engine": _engine, "Sandbox": _sandbox}
    is_well = True
    for name, check in checks.items():
        try:
            print(f"{name}: ok. {await check(settings)}", flush=True)
        except (SettingsError, RefusalError) as error:
            print(f"{name}: FAILED. {error}", flush=True)
            is_well = False
    return is_well


async def _token(settings: Settings) -> str:
    if not settings.token:
        raise SettingsError(NO_TOKEN)
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explained_failures():
            await client.login(settings.token)
        return f"Discord knows it as {client.user}."


async def _database(settings: Settings) -> str:
    async with Services(settings.database_url) as services:
        database = services.database
        place = database.file or database.url.render_as_string(hide_password=True)
        if database.file and database.file.is_file():
            with suppress(sqlite3.OperationalError):  # the rehearsal explains those
                check_whole(database.file)
        try:
            await database.rehearse()
        except DatabaseAwayError as error:
            raise RefusalError(
                f"{place} cannot be used ({error.cause}). Check DATABASE_URL, that this user may "
                "write there, and that the disk has room or the server is running."
            ) from error
    is_new = database.file and not database.file.stat().st_size
    return f"It is at {place}." + (" It is empty: the bot has not run with it." if is_new else "")


async def _engine(_: Settings) -> str:
    async with Services("") as services:
        try:
            await services.engine.check(0)
        except RefusalError as error:
            raise RefusalError(
                "bgsage is missing or cannot run. Install boardbot again on x86-64 with AVX2, or "
                "on Apple silicon. Until then all but analysis and the backgammon bot works."
            ) from error
    return "bgsage ranks the opening plays."


async def _sandbox(_: Settings) -> str:
    async def progress(text: str) -> None:
        print(f"  {text}", flush=True)

    advice = (
        "It cannot be built or run. Check that this user may write to their cache folder, that it "
        "has 200 MB free, and that wasmtime and componentize-py are installed."
    )
    async with Services("") as services:
        try:
            grade = await services.grader.grade(0, "checkerboard", None, _TRIAL, 0, progress)
        except RefusalError as error:
            raise RefusalError(advice) from error
    if not grade.passed:
        raise RefusalError(advice)
    return "It ran a trial submission."
