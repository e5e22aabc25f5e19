"""Draws the manual's pictures from the real process's replies, and says how tall each is."""

import asyncio
import random
import tempfile
from pathlib import Path

from benchmarks.phone import on_a_phone
from benchmarks.report import report
from bot.features.club.store import DAILY_TIMER
from tests.support import wire
from tests.support.loopback import Loopback
from tests.support.process import bot_process, until
from tests.support.shared import ROOT
from tests.support.stored import opened

COMMANDS = {
    "backgammon": {"moves": "31: 8/5 6/5", "style": "picture"},
    "tile": {"numbers": "1 5 7 9 | 2 3 4 5 / 7 1 1 1 | .", "style": "picture"},
    "checker": {"moves": "11-15 22-18", "style": "picture"},
}
DAYS = [
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10",
    "XGID=-b---BD-B---dE-a-c-e---AA-:0:0:1:62:0:0:0:0:10",
]
ORGANISER = {"may_manage": True}


def save(name, message, typed=""):
    picture = on_a_phone(message, typed)
    picture.quantize(128).save(ROOT / f"docs/pictures/{name}.png", optimize=True)
    report(f"{name}: height over width", picture.height / picture.width)


async def boards(discord):
    for command, options in COMMANDS.items():
        typed = " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])
        save(command, await (await discord.slash(command, **options)).message(), typed)


async def game(discord):
    asked = await discord.slash("play", 1, game="backgammon", opponent=wire.User(2), points=3)
    message = await (await discord.click(await asked.message(), "Accept", 2)).message()
    while "Hash" in message["content"] or "to play" not in message["content"]:
        user = 1 if "Your turn, user1" in message["content"] else 2
        first = wire.controls(message)[0]
        value = first["options"][0]["value"] if "options" in first else None
        message = await (await discord.press(message, first["custom_id"], user, value)).message()
    save("play", message)


async def next_day(discord, folder):
    """Make the club's past a day older, and give the position that it then posts."""
    posted = len(discord.account.posts)
    with opened(folder / "bot.db") as database:
        for table in ("club_days", "quizzes"):
            database.executescript(f"UPDATE {table} SET day = date(day, '-1 day')")
        database.executescript("UPDATE club_days SET posted_at = 1; UPDATE clubs SET due_at = 0")
        database.executescript(f"UPDATE timers SET due_at = 0 WHERE kind = '{DAILY_TIMER}'")
    posts = discord.account.posts
    return await until(lambda: posts[posted:] and "Votes" in posts[-1]["content"] and posts[-1], 90)


async def club(discord, folder):
    rng = random.Random(2)
    await (await discord.slash("club queue", 1, ORGANISER, position=" ".join(DAYS))).message(
        "Added 2"
    )
    await (await discord.slash("club daily", 1, ORGANISER, time="0:00")).message("Done")
    question = await next_day(discord, folder)
    for user in range(1, 7):
        choice = rng.choice(wire.controls(question))["custom_id"]
        await (await discord.press(question, choice, user)).message()
    save("daily", await next_day(discord, folder))
    save("standings", await (await discord.slash("standings", 3)).message(), "/standings")


async def main():
    with tempfile.TemporaryDirectory() as name:
        async with Loopback() as discord, bot_process(discord, Path(name)):
            await boards(discord)
            await game(discord)
            await club(discord, Path(name))


if __name__ == "__main__":
    asyncio.run(main())
