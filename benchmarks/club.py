"""A server of 5,000 members: scoring their votes, and their standings through the real process."""

import asyncio
import random
import tempfile
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from sqlalchemy import insert

from benchmarks.report import lateness, report
from bot.chat.timers import schedule
from bot.features.club.standings import STILL_HOLDS, daily_scores, ratings
from bot.features.club.store import DAILY_TIMER, club_days
from bot.features.kinds.backgammon_questions import from_pasted
from bot.features.kinds.registry import KINDS
from bot.features.quiz.store import add_daily, votes
from bot.storage.database import Database
from games.backgammon.pasted import read_analysis
from tests.support import wire
from tests.support.clubs import analysis
from tests.support.loopback import Loopback
from tests.support.process import bot_process, until
from tests.support.stored import KEY, opened

MEMBERS, MONTHS = 5000, 12
_BEAT = 0.02  # seconds between heartbeats, which show when the event loop is held up


async def fill_standings(folder):
    """A year in which every member has points and a rating in every game, in every month."""
    rng, now = random.Random(1), datetime.now(UTC)
    months = [f"{now.replace(day=15) - timedelta(30.4 * n):%Y-%m}" for n in reversed(range(MONTHS))]
    people = [
        {"guild_id": int(wire.GUILD_ID), "user_id": n, "user_name": f"user{n}"}
        for n in range(1, MEMBERS + 1)
    ]
    scored = {"answered": 20, "streak": 3, "best_streak": 9, "scored_at": int(now.timestamp())}
    rated = {"experience": 50, "won": 9, "lost": 9, "drawn": 0, "played_at": int(now.timestamp())}
    database = Database(str(folder / "bot.db"), KEY)
    async with database.begin() as connection:
        for month, later in pairwise([*months, STILL_HOLDS]):
            rows = [p | scored | {"month": month, "points": rng.randrange(300)} for p in people]
            await connection.execute(insert(daily_scores), rows)
            for kind in KINDS:
                row = rated | {"kind": kind, "month": month, "until": later}
                rows = [p | row | {"rating": rng.gauss(1500, 150)} for p in people]
                await connection.execute(insert(ratings), rows)
    await database.close()
    return months


async def add_day(folder, closes_at):
    """Today's position, as if it had been posted and everybody had voted. Gives its key."""
    database, day = Database(str(folder / "bot.db"), KEY), f"{datetime.now(UTC):%Y-%m-%d}"
    question = from_pasted(read_analysis(analysis()))
    async with database.begin() as connection:
        key = await add_daily(
            connection, question, int(wire.GUILD_ID), int(wire.CHANNEL_ID), day, closes_at
        )
        await connection.exec_driver_sql("UPDATE quizzes SET message_id = 1")
        row = {"guild_id": int(wire.GUILD_ID), "day": day, "quiz_id": key, "scored": False}
        await connection.execute(insert(club_days), row)
        guild = wire.GUILD_ID
        await schedule(connection, DAILY_TIMER, guild, closes_at, guild_id=int(guild))
        cast = [
            {"user_id": n, "user_name": f"user{n}", "choice": n % 4} for n in range(1, MEMBERS + 1)
        ]
        await connection.execute(insert(votes).values(quiz_id=key), cast)
    await database.close()
    return key


async def timed(ask, times=20):
    seconds = []
    for _ in range(times):
        exchange = await ask()
        message = await exchange.message()
        seconds.append(time.perf_counter() - exchange.started)
    return median(seconds), message


async def score_a_day(discord, folder):
    await add_day(folder, int(time.time()))
    discord.heartbeats.clear()
    with opened(folder / "bot.db") as stored:
        await until(lambda: stored.execute("SELECT scored FROM club_days").fetchone()[0], 90)
    await asyncio.sleep(1)
    report(
        "latest heartbeat while a day is scored",
        lateness(discord.heartbeats, _BEAT),
        "ms",
        under=250,
    )


async def read_standings(discord, months):
    discord.heartbeats.clear()
    for month in (months[0], months[-1]):
        seconds, shown = await timed(partial(discord.slash, "standings", MEMBERS, month=month))
        report(f"/standings for {month}, median of 20", seconds, "s", under=1)
    menu = wire.controls(shown)[0]["custom_id"]
    seconds, _ = await timed(partial(discord.press, shown, menu, MEMBERS, "daily"))
    report("one table, median of 20", seconds, "s", under=1)
    seconds, _ = await timed(partial(discord.click, shown, "Download CSV"), 3)
    report("the CSV of 30,000 lines, median of 3", seconds, "s", under=3)
    report("latest heartbeat meanwhile", lateness(discord.heartbeats, _BEAT), "ms", under=250)


async def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        months = await fill_standings(folder)
        async with Loopback() as discord:
            discord.heartbeat_ms = 1000 * _BEAT
            async with bot_process(discord, folder, afresh=True):
                await score_a_day(discord, folder)
                await read_standings(discord, months)


if __name__ == "__main__":
    asyncio.run(main())
