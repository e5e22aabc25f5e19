"""Text boards: reply time on loopback, and start-up in the terminal."""

import asyncio
import subprocess
import sys
import time
from statistics import median

from benchmarks.report import report, running_bot
from games.backgammon.board import OPENING

COMMANDS = {
    "backgammon": {"position": str(OPENING.vector)},
    "tile": {"numbers": "1 5 7 9"},
    "checker": {},
}


async def replies():
    async with running_bot() as (discord, _):
        for user in range(100, 600):
            await (await discord.slash("settings", user, home="left")).message("Saved")
        for command, options in COMMANDS.items():
            times = []
            for user in range(100, 600):
                exchange = await discord.slash(command, user, **options)
                await exchange.message("```")
                times.append(exchange.acknowledged_after)
            report(f"/{command}, median of 500", 1000 * median(times), "ms", under=5)


def terminal():
    times = []
    for _ in range(15):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "bot", "backgammon"], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    report("boardbot backgammon, median of 15", median(times), "s", under=0.3)


if __name__ == "__main__":
    asyncio.run(replies())
    terminal()
