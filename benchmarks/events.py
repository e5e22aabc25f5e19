"""A league of 64 in its last round: a player's presses, and a correction of its first match."""

import asyncio
import random
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.report import lateness, report
from bot.chat.services import Services
from bot.features.events import store
from bot.features.events.event import MOST, Entrant, Event
from bot.features.kinds.registry import DEFAULT_KIND
from tests.support import wire
from tests.support.loopback import Loopback
from tests.support.process import bot_process
from tests.support.stored import KEY

_GUILD, _CHANNEL = int(wire.GUILD_ID), int(wire.CHANNEL_ID)
_BEAT = 0.02  # seconds between heartbeats, which show when the event loop is held up


async def play_league(folder):
    """Give every round but the last its results."""
    rng, players = random.Random(1), {n: Entrant(n + 1, f"user{n + 1}") for n in range(MOST)}

    def play_round(event):
        for pair in event.to_play:
            event = event.decided(pair, rng.choice(["first", "second"]))
        return event

    async with Services(str(folder / "bot.db"), KEY) as services:
        new = Event("key", _GUILD, _CHANNEL, "League", "league", DEFAULT_KIND, 5, 7, None, "post")
        await store.create(services, new)
        event = await store.change(
            services, _GUILD, new.id, lambda own: replace(own, players=players).started({})
        )
        while event.has_more_rounds:
            event = await store.change(services, _GUILD, new.id, play_round)
    return event


async def time_presses(discord, what, ids, answer="League"):
    seconds = []
    for custom_id in ids:
        started = time.perf_counter()
        pressed = await discord.press(wire.message({}), custom_id, 1, None, {"may_manage": True})
        await pressed.message(answer)
        seconds.append(time.perf_counter() - started)
    report(f"{what}, median of {len(ids)}", median(seconds), "s", under=1)


async def main():
    with tempfile.TemporaryDirectory() as name:
        _, match = next(iter((await play_league(Path(name))).matches.values()))
        sides = [match.winner, "second" if match.winner == "first" else "first"] * 6
        rule = f"event.rule|key|{match.first}|{match.second}"
        corrections = [f"{rule}|{old}|played|{new}" for old, new in pairwise(sides)]
        async with Loopback() as discord:
            discord.heartbeat_ms = 1000 * _BEAT
            async with bot_process(discord, Path(name), afresh=True):
                await asyncio.sleep(5)  # for the posts that are due
                discord.heartbeats.clear()
                await time_presses(discord, "My match", ["event.mine|key"] * 10)
                await time_presses(discord, "All matches", ["event.all|key|0"] * 10)
                await time_presses(discord, "a correction", corrections, "Done")
                report("latest heartbeat", lateness(discord.heartbeats, _BEAT), "ms", under=250)


if __name__ == "__main__":
    asyncio.run(main())
