"""The buttons under an analysis, through the real process, and what a rollout costs the others."""

import asyncio
from itertools import islice
from statistics import median

import psutil

from benchmarks.analysis import decisions, timed
from benchmarks.report import report, running_bot
from games.backgammon import write_xgid
from tests.support import wire

_STUDIES = ("More plays", "Compare", "Rolls", "Scores")


async def main():
    positions = map(write_xgid, decisions())
    async with running_bot() as (discord, bot):

        async def analyzed(xgid):
            return await timed(discord.slash("analyze", position=xgid))

        posted = [(await analyzed(xgid))[1] for xgid in islice(positions, 20)]
        for label in _STUDIES:
            offering = [m for m in posted if label in (c.get("label") for c in wire.controls(m))]
            seconds = [(await timed(discord.click(m, label)))[0] for m in offering]
            report(f"{label}, median of {len(seconds)}", median(seconds), "s")
            report("  the slowest", max(seconds), "s")

        for dice, name in (("43", "three plays"), ("", "the cube")):
            _, message = await timed(discord.slash("analyze", **({"dice": dice} if dice else {})))
            rollout = asyncio.create_task(timed(discord.click(message, "Rollout"), "1,296 trials"))
            meanwhile = [(await analyzed(xgid))[0] for xgid in islice(positions, 20)]
            report(f"Rollout of {name} at the start", (await rollout)[0], "s")
            report("  an analysis meanwhile, median of 20", median(meanwhile), "s")
        workers = psutil.Process(bot.process.pid).children()
        report("Memory of the larger worker", max(w.memory_info().rss for w in workers) / 1e6, "MB")


if __name__ == "__main__":
    asyncio.run(main())
