"""How every benchmark prints a figure beside its goal."""

import statistics
import tempfile
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path

from tests.support.loopback import Loopback
from tests.support.process import bot_process


def report(name, value, unit="", *, under=None, at_least=None):
    verdict = ""
    if under is not None:
        verdict = f"  (goal: under {under:g}; {'met' if value < under else 'MISSED'})"
    if at_least is not None:
        verdict = f"  (goal: at least {at_least:g}; {'met' if value >= at_least else 'MISSED'})"
    shown = f"{value:,}" if isinstance(value, int) else f"{value:.4g}"
    print(f"{name}: {shown} {unit}".rstrip() + verdict, flush=True)


def lateness(heartbeats, every=1):
    """In ms, of the latest among heartbeats that were asked for `every` so many seconds."""
    return 1000 * (max(later - earlier for earlier, later in pairwise(heartbeats)) - every)


def percentile(values, percent):
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


@asynccontextmanager
async def running_bot():
    """The real process on a loopback Discord, with a new database."""
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback() as discord, bot_process(discord, Path(folder), afresh=True) as bot:
            yield discord, bot
