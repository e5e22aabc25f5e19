"""A zip of 50 real matches: its time with a kill half way, and others' analyses meanwhile.

There are fewer real files than that, so each is used at several match lengths. That makes it
another match, with other searches.
"""

import asyncio
import os
import re
import tempfile
import time
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.analysis import decisions
from benchmarks.report import percentile, report
from bot.core.spreadsheet import zip_bytes
from games.backgammon import read_match, write_xgid
from tests.support.loopback import Loopback
from tests.support.process import bot_process
from tests.support.shared import SHARED

MATCHES, PAUSE = 50, 3
_LENGTH = re.compile(rb"\d+(?= ?points? match)")


def season(size):
    files = [path.read_bytes() for path in sorted((SHARED / "backgammon/matches").iterdir())]
    usual = [(file, length) for file in files if 3 <= (length := read_match(file).length) <= 11]
    longer = (_LENGTH.sub(b"%d" % (n + more), file, 1) for more in count() for file, n in usual)
    return zip_bytes({f"{n:02}.mat": file for n, file in enumerate(islice(longer, size))})


async def analysis(discord, position):
    asked = await discord.slash("analyze", 8, position=write_xgid(position))
    await asked.message("XGID=")
    return time.perf_counter() - asked.started


async def send(discord, size, expected):
    sent = await discord.slash("replay", file=discord.upload("season.zip", season(size)))
    message = await sent.message(expected, seconds=120)
    return message, time.perf_counter() - sent.started


async def analyses_until(discord, message, positions, reviewed):
    """Time another person's analyses, until so many matches are reviewed."""
    waits = []
    while int(re.search(r"reviewed (\d+)", message["content"])[1]) < reviewed:
        await asyncio.sleep(PAUSE)
        waits.append(await analysis(discord, next(positions)))
        message = await (await discord.click(message, "Refresh")).message("reviewed")
    return message, waits


def report_waits(name, waits):
    report(f"{len(waits)} analyses {name}: median", median(waits), "s")
    report("  99th percentile", percentile(waits, 99), "s")
    report("  slowest", max(waits), "s", under=1)
    report("  the machine's load, over five minutes", os.getloadavg()[1])


async def main():
    every = list(decisions())
    positions = cycle(every)  # a new process remembers no analysis
    with tempfile.TemporaryDirectory() as name:
        async with Loopback() as discord:
            start_bot = partial(bot_process, discord, Path(name), afresh=True)
            async with start_bot():
                report_waits("on an idle bot", [await analysis(discord, each) for each in every])
            async with start_bot() as bot:
                report("refusing 51 matches", (await send(discord, 51, "more than 50"))[1], "s")
                message, seconds = await send(discord, MATCHES, f"reviewed 0 of {MATCHES}")
                report("reading 50 matches", seconds, "s")
                start = time.perf_counter()
                message, before = await analyses_until(discord, message, positions, MATCHES // 2)
                bot.process.kill()
            async with start_bot():
                message, after = await analyses_until(discord, message, positions, MATCHES)
    report("reviewing them, with a kill", (time.perf_counter() - start) / 60, "min")
    report_waits("meanwhile", before + after)


if __name__ == "__main__":
    asyncio.run(main())
