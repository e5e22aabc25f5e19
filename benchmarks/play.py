"""Whole games through the real process: the time for a press, and the wait for the bot."""

import asyncio
import random
import re
import time
from itertools import pairwise
from statistics import median

from benchmarks.report import percentile, report, running_bot
from tests.support import wire
from tests.support.playing import next_press


async def press(discord, message, rng):
    """The next press of whoever is on turn, or `None` at the end of the game."""
    chosen = next_press(wire.controls(message), rng, adventurous=False)
    if chosen is None:
        return None
    on_turn = re.search(r"Your turn, user(\d+)", message["content"])
    user = int(
        (on_turn or re.search(r"· user(\d+)", message["content"]))[1]
    )  # or the tutor's pupil
    return await discord.press(message, chosen[0], user, chosen[1])


async def between_friends(discord, game, points, games):
    times, rng = [], random.Random(1)
    for _ in range(games):
        asked = await discord.slash("play", game=game, opponent=wire.User(8), points=points)
        message = await (await discord.click(await asked.message(), "Accept", 8)).message()
        while exchange := await press(discord, message, rng):
            message = await exchange.message()
            times.append(time.perf_counter() - exchange.started)
    name = f"{game} to {points}"
    report(f"{name}: median of {len(times)} presses", 1000 * median(times), "ms", under=50)
    report(f"{name}: 99th percentile", 1000 * percentile(times, 99), "ms")


async def against_the_bot(discord, game, answers=100):
    """An answer is several of the bot's turns when the person's rolls are blocked or forced."""
    waits, totals, rng, message = [], [], random.Random(1), None
    while len(totals) < answers:
        if not (exchange := message and await press(discord, message, rng)):
            started = await discord.slash("play", game=game, level="hard")
            message = await started.message("Your turn")
            continue
        message = await exchange.message()
        if "thinking" in exchange.messages[0]["content"]:
            message = await exchange.message("Your turn|The winner|A draw")
            moments = [exchange.started, *exchange.arrivals[1:]]
            waits += [later - earlier for earlier, later in pairwise(moments)]
            totals.append(moments[-1] - exchange.started)
    report(f"{game}: median wait for the hard bot's next move", median(waits), "s", under=2)
    report(f"{game}: longest of {len(waits)} such waits", max(waits), "s", under=2)
    report(f"{game}: longest time until the person's next choice", max(totals), "s")


async def main():
    async with running_bot() as (discord, _):
        for game, points, games in [("backgammon", 1, 5), ("backgammon", 5, 2), ("draughts", 1, 3)]:
            await between_friends(discord, game, points, games)
        for game in ("backgammon", "checkers", "draughts"):
            await against_the_bot(discord, game)


if __name__ == "__main__":
    asyncio.run(main())
