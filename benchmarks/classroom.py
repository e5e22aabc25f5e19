"""A warm grade, and a class of thirty submitting at once."""

import asyncio
import time
from statistics import median

from benchmarks.report import report, running_bot
from tests.support import solutions


async def submit(discord, name, source, user):
    """The seconds to the acknowledgement, and to the grade."""
    file = discord.upload("mine.py", source.encode())
    exchange = await discord.slash("challenge submit", user=user, name=name, file=file)
    message = await exchange.message("cases passed", seconds=120)
    assert ("Not passed" in message["content"]) == (source == solutions.ENDLESS)
    return exchange.acknowledged_after, time.perf_counter() - exchange.started


async def main():
    first_five = list(dict(solutions.HONEST).items())[:5]
    async with running_bot() as (discord, _):
        await submit(discord, *first_five[0], user=1)
        for name, source in first_five:
            times = [(await submit(discord, name, source, user=1))[1] for _ in range(10)]
            report(f"{name}, median of 10", median(times), "s", under=0.3)

        work = [("checkerboard", solutions.ENDLESS)] * 3 + (first_five * 6)[:27]
        lesson = asyncio.gather(*(submit(discord, *job, user) for user, job in enumerate(work, 10)))
        tiles = []
        while not lesson.done():
            exchange = await discord.slash("tile", numbers="1 5 7 9")
            await exchange.message("```")
            tiles.append(time.perf_counter() - exchange.started)
            await asyncio.sleep(0.05)
        acknowledged, graded = zip(*await lesson, strict=True)
        report("30 at once, last acknowledgement", max(acknowledged), "s", under=1)
        report("30 at once, last grade", max(graded), "s", under=15)
        report("slowest /tile meanwhile", 1000 * max(tiles), "ms")


if __name__ == "__main__":
    asyncio.run(main())
