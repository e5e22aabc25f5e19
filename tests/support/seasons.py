"""Short matches with known errors, in XG's format and as text, and zips of them."""

import asyncio
import random
from dataclasses import replace
from datetime import date
from unittest.mock import AsyncMock

from bot.app.clock import Dispatcher
from bot.app.features import FEATURES
from bot.chat.services import Services
from bot.core.spreadsheet import zip_bytes
from games.backgammon import Position, Side, apply_play, legal_plays
from games.backgammon.match.score_sheet import Entry, EntryKind, Sheet, play_cell, write_match
from tests.support import xg
from tests.support.stored import KEY


def _turns(seed, count):
    rng, position = random.Random(seed), Position(length=1)
    for _ in range(count):
        rolled = (replace(position, dice=tuple(rng.sample(range(1, 7), 2))) for _ in range(99))
        position = next(each for each in rolled if len(legal_plays(each)) > 1)
        best, made = rng.sample(legal_plays(position), 2)
        yield position, best, made
        position = apply_play(position, made)


def analyzed(seed, players=("Ann", "Bob"), costs=(0.1, 0.01), plays=4, day=None):
    """An `.xg` file in which each play costs the same for one player: PR 50 and 5 by default."""
    start = Position(length=1)
    dated = [(128, "d", (day - date(1899, 12, 30)).days + 0.5)] if day else []
    records = [xg.match_record(start, players, *dated), xg.game_record(start)]
    for position, best, made in _turns(seed, plays):
        cost = costs[position.turn is Side.RED]
        ranked = xg.candidates(position, (str(best), 3, 0), (str(made), 3, -cost))
        records.append(xg.move_record(position, made, *ranked, (2312, "d", -cost)))
    return xg.xg_file(records)


def as_text(seed, players=("Ann", "Bob"), plays=4, *, swapped=False):
    """The same match as a `.mat` file. If `swapped`, whoever starts has the second column."""
    entries = [
        Entry(p.turn.other if swapped else p.turn, EntryKind.PLAY, play_cell(p.dice, made))
        for p, _, made in _turns(seed, plays)
    ]
    names = players[::-1] if swapped else players
    return write_match(names, 1, [Sheet((0, 0), tuple(entries))]).encode()


def season(count, **options):
    return zip_bytes({f"season/{n:02}.xg": analyzed(n, **options) for n in range(count)})


def run_timers(address, now):
    """Run what is due once, with no Discord, as a process that a test can kill."""

    async def run():
        async with Services(address, KEY, lambda: now) as services:
            services.channels = AsyncMock(**{"post.return_value": 1, "find.return_value": None})
            dispatcher = Dispatcher(FEATURES, services)
            await dispatcher.start_due()
            await asyncio.gather(*dispatcher.running)

    asyncio.run(run())
