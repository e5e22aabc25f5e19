"""Listing a 13-game XG file through the real process, and the size of an animation."""

import asyncio
import time
from itertools import count
from statistics import median

from benchmarks.report import report, running_bot
from games.backgammon import read_match
from games.checkers.variants import INTERNATIONAL
from tests.support import xg
from tests.support.selfplay import checkers_moves, random_match, written_turns

GAMES = 13


def long_match():
    """Random games run long, so this has more turns than a real match of as many games."""
    matches = (read_match(random_match(seed, 15)) for seed in count())
    match = next(match for match in matches if len(match.games) == GAMES)
    records = xg.match_records(match)
    report("turns", sum(len(game.turns) for game in match.games))
    report("inflated size", sum(map(len, records)) / 1e6, "MB")
    return xg.xg_file(records)


async def seconds(discord, content, user):
    start = time.perf_counter()
    exchange = await discord.slash("replay", user, file=discord.upload("match.xg", content))
    await exchange.message(f"{GAMES} games")
    return time.perf_counter() - start


async def listing():
    content, cold, warm = long_match(), [], []
    for _ in range(5):
        async with running_bot() as (discord, _):
            cold.append(await seconds(discord, content, 7))
            warm.append(await seconds(discord, content, 8))
    report("/replay from a cold worker, median of 5", median(cold), "s", under=1)
    report("/replay from a warm worker, median of 5", median(warm), "s", under=1)


async def animations():
    commands = {
        "backgammon": [written_turns(20, seed) for seed in range(10)],
        "checker": [checkers_moves(20, seed, INTERNATIONAL) for seed in range(10)],
    }
    async with running_bot() as (discord, _):
        for command, sequences in commands.items():
            sizes, times = [], []
            for moves in sequences:
                board = await (await discord.slash(command, moves=moves)).message("played")
                start = time.perf_counter()
                shown = await (await discord.click(board, "Play through")).message("20 turns")
                times.append(time.perf_counter() - start)
                sizes.append(len(shown["files"]["moves.gif"]))
            report(f"/{command}, 20 turns: largest of 10", max(sizes) / 1000, "KB", under=1000)
            report(f"/{command}, 20 turns: median time", median(times), "s")


if __name__ == "__main__":
    asyncio.run(listing())
    asyncio.run(animations())
