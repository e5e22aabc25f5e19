"""The processor time of a press in a game, beside that of the first release. Needs the git history.

Both bots run at once and play the same backgammon matches, a press each in turn, so a busy machine
slows both alike.
"""

import asyncio
import io
import random
import subprocess
import tempfile
import zipfile
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from os import pathsep
from pathlib import Path

import psutil

from benchmarks.play import press
from benchmarks.report import report
from tests.support import wire
from tests.support.loopback import Loopback
from tests.support.process import bot_process
from tests.support.shared import ROOT

RELEASE = "3b22202"
WARM_UP, PRESSES = 200, 600
# Python runs this as it starts. Each match gets new dice, and both bots get the same.
SAME_DICE = """
import itertools
from games.backgammon.match import dice
dice.new_seed = map("{:032x}".format, itertools.count()).__next__
"""


@dataclass
class Bot:
    discord: Loopback
    process: psutil.Process
    rng: random.Random = field(default_factory=lambda: random.Random(1))
    message: dict | None = None

    def seconds(self):
        times = self.process.cpu_times()
        return times.user + times.system

    async def start_match(self, style):
        options = {"game": "backgammon", "opponent": wire.User(8), "points": 3, "style": style}
        challenge = await (await self.discord.slash("play", **options)).message()
        self.message = await (await self.discord.click(challenge, "Accept", 8)).message()

    async def press(self, style):
        while not (exchange := await press(self.discord, self.message, self.rng)):
            await self.start_match(style)
        self.message = await exchange.message()
        assert any(name.endswith(".png") for name in self.message["files"]) == (style == "picture")
        labels = (control.get("label") for control in wire.controls(self.message))
        return [label for label in labels if label not in ("Nudge", "More")]  # which have moved


@asynccontextmanager
async def running(source):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "sitecustomize.py").write_text(SAME_DICE)
        path = f"{source}{pathsep}{folder}"
        async with (
            Loopback() as discord,
            bot_process(discord, folder, afresh=True, PYTHONPATH=path) as bot,
        ):
            yield Bot(discord, psutil.Process(bot.process.pid))


async def milliseconds(bots, style, presses):
    """Return each bot's mean processor time for a press, with all its threads added up."""
    before = [bot.seconds() for bot in bots]
    for _ in range(presses):
        old, new = [await bot.press(style) for bot in bots]
        assert old == new, f"the bots are not in the same game: {old}, {new}"
    return [1000 * (b.seconds() - start) / presses for b, start in zip(bots, before, strict=True)]


async def compare(release):
    async with running(release) as old, running(ROOT) as new:
        for style in ("picture", "classic"):
            for bot in (old, new):
                await bot.start_match(style)
            await milliseconds((old, new), style, WARM_UP)
            before, now = await milliseconds((old, new), style, PRESSES)
            report(f"{style}: a press at {RELEASE}, mean of {PRESSES}", before, "ms")
            report(f"{style}: a press now", now, "ms")
            report(f"{style}: now, as a share of that", 100 * now / before, "%", under=60)
        report(f"memory at {RELEASE}", old.process.memory_info().rss / 10**6, "MB")
        report("memory now", new.process.memory_info().rss / 10**6, "MB", under=140)


def main():
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as release:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(release)
        asyncio.run(compare(release))


if __name__ == "__main__":
    main()
