"""How long a game waits while a large class in another server uploads, joins and confirms."""

import asyncio
import random
import time

from benchmarks.play import press
from benchmarks.report import report, running_bot
from tests.support import wire

STUDENTS, JOINS, SECONDS = 2000, 300, 10
_CLASS = {"guild_id": str(int(wire.GUILD_ID) + 1)}


async def in_class(discord, command, user, expected, **options):
    data = wire.command(command, options)
    exchange = await discord.send(wire.interaction(2, data, user, may_manage=user == 1) | _CLASS)
    return await exchange.message(expected, seconds=120)


async def upload(discord):
    rows = (f"Student {n},s{n}@example.org,{n},Lab {n % 8}" for n in range(1, STUDENTS + 1))
    file = discord.upload("roster.csv", "\n".join(["name,email,id,section", *rows]).encode())
    await in_class(discord, "class roster", 1, "I read 2,?000 students", file=file)


async def joins(discord):
    async def join(n):
        await asyncio.sleep(n * SECONDS / JOINS)
        await in_class(discord, "challenge join", 100 + n, "asked to join", id=str(n + 1))

    await asyncio.gather(*map(join, range(JOINS)))


async def confirm(discord):
    page = await in_class(discord, "class roster", 1, "Please confirm")
    (button,) = (each for each in wire.controls(page) if each.get("label") == "Confirm")
    data = {"custom_id": button["custom_id"], "component_type": 2}
    pressed = {"message": {key: page[key] for key in page.keys() - {"files", "body"}}}
    exchange = await discord.send(wire.interaction(3, data, 1, may_manage=True) | _CLASS | pressed)
    await exchange.message(f"I confirmed {JOINS}", seconds=120)


async def main():
    steps = {"a new roster": upload, "the same again": upload, "joins": joins, "Confirm": confirm}
    rng = random.Random(1)
    async with running_bot() as (discord, _):
        asked = await discord.slash("play", game="backgammon", opponent=wire.User(8), points=7)
        board = await (await discord.click(await asked.message(), "Accept", 8)).message()
        for name, step in steps.items():
            work, waits = asyncio.create_task(step(discord)), []
            while not work.done():
                exchange = await press(discord, board, rng)
                board = await exchange.message(seconds=120)
                waits.append(time.perf_counter() - exchange.started)
                await asyncio.sleep(0.1)
            await work
            report(f"{name}: slowest of {len(waits)} presses meanwhile", max(waits), "s", under=1)


if __name__ == "__main__":
    asyncio.run(main())
