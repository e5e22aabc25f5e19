"""A minute at 100 interactions a second, an overload, ten times the data, and a large class."""

import asyncio
import gc
import random
import re
import tempfile
import time
from itertools import count, islice
from pathlib import Path
from statistics import median

import psutil
from sqlalchemy import insert

from benchmarks.club import MEMBERS, add_day, fill_standings
from benchmarks.play import press
from benchmarks.report import lateness, percentile, report
from bot.features.course.tables import submissions
from bot.features.kinds.registry import KINDS
from bot.features.play.store import games, seats
from bot.features.quiz.replies import CastVote
from bot.storage.database import Database
from bot.storage.schema import new_key
from games.backgammon import write_xgid
from tests.support import solutions, wire
from tests.support.loopback import Loopback
from tests.support.process import bot_process
from tests.support.selfplay import self_play
from tests.support.stored import KEY

RATE, SECONDS = 100, 60
MIX = {"text": 49, "picture": 17, "press": 25, "vote": 5}
MIX |= {"standings": 1, "tutored": 1, "analysis": 1, "grade": 1}
_TABLES = 60
STUDENTS, ATTEMPTS = 300, 100


async def fill(folder, amount):
    """Add this many open games, and as many submissions."""
    now, rng = int(time.time()), random.Random(amount)
    state = KINDS["backgammon"].new_table(5, True).dump()
    game = {"kind": "backgammon", "points": 5, "style": "picture", "version": 0, "rematched": False}
    game |= {"created_at": now, "expires_at": now + 10**6, "state": state}
    work = {
        "challenge": "tile",
        "submitted_at": now,
        "way": "python",
        "size": 200,
        "code": solutions.TILE,
    }
    keys = [new_key() for _ in range(amount)]

    def person():
        return {"user_id": rng.randrange(10**6, 2 * 10**6), "user_name": "someone"}

    database = Database(str(folder / "bot.db"), KEY)
    async with database.begin() as connection:
        await connection.execute(insert(games), [game | {"id": key} for key in keys])
        await connection.execute(
            insert(seats),
            [person() | {"game_id": key, "seat": seat} for key in keys for seat in (0, 1)],
        )
        await connection.execute(
            insert(submissions),
            [work | person() | {"guild_id": rng.randrange(3000, 6000)} for _ in keys],
        )
    await database.close()


async def fill_class(folder):
    """Every student's earlier attempts at the challenge that has a leaderboard."""
    rng, long_ago = random.Random(1), int(time.time()) - 7 * 24 * 3600
    work = {"guild_id": int(wire.GUILD_ID), "challenge": "tile-layout", "way": "python"}
    work |= {"size": 1500, "code": "#" * 1500, "total": 12}

    def attempt(number):
        student, is_pass = number % STUDENTS + 1, rng.random() < 0.5
        return work | {
            "user_id": student,
            "user_name": f"user{student}",
            "submitted_at": long_ago + number,
            "passed": 12 if is_pass else rng.randrange(12),
            "failure": None if is_pass else rng.choice(["invalid answer", "IndexError"]),
            "cost": rng.randrange(5000, 9000) if is_pass else None,
        }

    database = Database(str(folder / "bot.db"), KEY)
    async with database.begin() as connection:
        await connection.execute(
            insert(submissions), list(map(attempt, range(STUDENTS * ATTEMPTS)))
        )
    await database.close()


class Crowd:
    """Each method is one interaction by somebody new, followed to its final answer."""

    def __init__(self, discord, daily):
        self.discord, self.rng, self.users = discord, random.Random(1), count(10_000)
        self.ids = [write_xgid(position) for position in islice(self_play(1), 3000)]
        self.daily, self.boards, self.lessons = daily, [], []

    async def new_game(self):
        first, second = next(self.users), next(self.users)
        game = self.rng.choice(["backgammon", "backgammon", "checkers", "draughts"])
        asked = await self.discord.slash("play", first, game=game, opponent=wire.User(second))
        accepted = await self.discord.click(await asked.message("challenges"), "Accept", second)
        self.boards.append(await accepted.message("Your turn"))
        return accepted

    async def text(self):
        command, options = self.rng.choice(
            [
                ("backgammon", {"position": self.rng.choice(self.ids)}),
                ("checker", {"moves": "11-15 23-19 8-11"}),
                ("tile", {"numbers": "1 5 7 9"}),
            ]
        )
        return await self._ask("```", command, **options)

    async def picture(self):
        return await self._ask(
            "XGID", "backgammon", position=self.rng.choice(self.ids), style="picture"
        )

    async def press(self):
        exchange = self.boards and await press(self.discord, self.boards.pop(0), self.rng)
        if not exchange:
            return await self.new_game()
        self.boards.append(await exchange.message("Your turn|The winner|A draw"))
        return exchange

    async def tutored(self):
        exchange = self.lessons and await press(self.discord, self.lessons.pop(0), self.rng)
        if not exchange:
            pupil = next(self.users)
            exchange = await self.discord.slash("play", pupil, game="backgammon", tutor=True)
        shown = await exchange.message("Your turn|Tutor|The winner|busy", seconds=90)
        if "busy" not in shown["content"]:
            self.lessons.append(shown)
        return exchange

    async def vote(self):
        choice = CastVote(self.daily, self.rng.randrange(4))
        exchange = await self.discord.press(wire.message({}), choice.id, next(self.users))
        await exchange.message("You voted")
        return exchange

    async def standings(self):
        exchange = await self.discord.slash("standings", self.rng.randint(1, MEMBERS))
        await exchange.message("Standings")
        return exchange

    async def analysis(self):
        return await self._ask("XGID|busy", "analyze", position=self.rng.choice(self.ids))

    async def grade(self):
        name, source = self.rng.choice(solutions.HONEST[:7])
        file = self.discord.upload("mine.py", source.encode())
        return await self._ask("Passed|busy", "challenge submit", name=name, file=file)

    async def _ask(self, answer, command, **options):
        exchange = await self.discord.slash(command, next(self.users), **options)
        await exchange.message(answer, seconds=90)
        return exchange

    async def arrive(self, mix, seconds):
        """At random moments, whether or not the bot keeps up. Gives each kind's outcomes."""

        async def one(kind):
            exchange = await getattr(self, kind)()
            refused = any("busy" in message["content"] for message in exchange.messages)
            exchange.messages.clear()  # the pictures would fill this process's memory
            return (
                kind,
                exchange.acknowledged_after,
                time.perf_counter() - exchange.started,
                refused,
            )

        tasks, due = [], time.perf_counter()
        for kind in self.rng.choices(list(mix), list(mix.values()), k=RATE * seconds):
            due += self.rng.expovariate(RATE)
            await asyncio.sleep(due - time.perf_counter())
            tasks.append(asyncio.create_task(one(kind)))
        return await asyncio.gather(*tasks)

    async def press_time(self):
        times = []
        for _ in range(400):
            exchange = await self.press()
            times.append(time.perf_counter() - exchange.started)
        return 1000 * median(times)


async def steady(crowd, process):
    await crowd.arrive(MIX, 20)  # the workers start and the sprite caches fill
    memory, beats = [process.memory_info().rss / 1e6], len(crowd.discord.heartbeats)
    done = []
    for _ in range(2):
        done += await crowd.arrive(MIX, SECONDS // 2)
        memory.append(process.memory_info().rss / 1e6)
    acknowledged = [outcome[1] for outcome in done]
    report("interactions", len(done))
    report("refused as busy", sum(outcome[3] for outcome in done))
    report("acknowledged, 99th percentile", 1000 * percentile(acknowledged, 99), "ms", under=150)
    report("acknowledged, slowest", max(acknowledged), "s", under=3)
    for kind in MIX:
        report(
            f"{kind}, median to the answer", 1000 * median(o[2] for o in done if o[0] == kind), "ms"
        )
    late = lateness(crowd.discord.heartbeats[beats:])
    report("latest heartbeat, after its 1 s", late, "ms", under=250)
    for moment, size in zip(("before", "half way", "after"), memory, strict=True):
        report(f"memory {moment}", size, "MB", under=140)


async def overload(crowd):
    done = await crowd.arrive({"text": 50, "analysis": 50}, 10)
    report("overload: analyses refused, of about 500", sum(outcome[3] for outcome in done))
    report("overload: slowest acknowledgement", max(outcome[1] for outcome in done), "s", under=3)
    report("overload: slowest text board", 1000 * max(o[2] for o in done if o[0] == "text"), "ms")


async def large_class(discord):
    """Everybody submits within 10 s, and reads the leaderboard, while teachers read the marks."""
    rng, teacher = random.Random(1), count(10**7)
    beats = len(discord.heartbeats)

    async def ask(user, command, answer, **options):
        await asyncio.sleep(rng.uniform(0, 10))
        exchange = await discord.slash(command, user, **options)
        message = await exchange.message(f"{answer}|busy|database|no grade", seconds=300)
        is_refused = not re.search(answer, message["content"])
        return is_refused, exchange.acknowledged_after, time.perf_counter() - exchange.started

    def submit(student):
        file = discord.upload("mine.py", solutions.TILE_LAYOUT.encode())
        return ask(student, "challenge submit", "Leaderboard", name="tile-layout", file=file)

    students = range(1, STUDENTS + 1)
    kinds = {
        "submissions": [submit(student) for student in students],
        "leaderboards": [
            ask(s, "challenge show", "Leaderboard", name="tile-layout") for s in students
        ],
        "progress": [ask(next(teacher), "class progress", "passed") for _ in range(20)],
        "exports": [ask(next(teacher), "class export", "students") for _ in range(3)],
    }
    outcomes = await asyncio.gather(*(asyncio.gather(*asked) for asked in kinds.values()))
    for kind, done in zip(kinds, outcomes, strict=True):
        refused, acknowledged, answered = zip(*done, strict=True)
        report(f"class: {kind} refused, of {len(done)}", sum(refused), under=1)
        report(f"class: {kind}, slowest acknowledgement", max(acknowledged), "s", under=3)
        report(f"class: {kind}, median to the answer", median(answered), "s")
        report(f"class: {kind}, slowest answer", max(answered), "s")
    report("class: latest heartbeat", lateness(discord.heartbeats[beats:]), "ms", under=250)


async def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        async with Loopback() as discord:
            discord.heartbeat_ms = 1000
            async with bot_process(discord, folder, afresh=True) as bot:
                await fill(folder, 10_000)  # only now, so that the memory is that of a first start
                await fill_standings(folder)
                dates = {"deadline": "tomorrow 5pm", "timezone": "Berlin"}
                await (await discord.slash("class assign", name="tile", **dates)).message("Due")
                crowd = Crowd(discord, await add_day(folder, int(time.time()) + 3600))
                for _ in range(_TABLES):
                    await crowd.new_game()
                await steady(crowd, psutil.Process(bot.process.pid))
                await overload(crowd)
                report("a press with 10,000 games", await crowd.press_time(), "ms")
                for _ in range(9):  # one long write would lock the bot out
                    await fill(folder, 10_000)
                report("a press with 100,000 games", await crowd.press_time(), "ms")
                await fill_class(folder)
                await large_class(discord)
            logged = re.findall(r".* (?:WARNING|ERROR) .*", bot.log)
            report("warnings and errors in the log", len(logged), under=1)
            print(*logged, sep="\n")


if __name__ == "__main__":
    gc.disable()  # this process keeps every exchange, and its pauses would count as the bot's
    asyncio.run(main())
