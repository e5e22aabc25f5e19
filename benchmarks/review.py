"""Reviews of real matches beside gnubg's at 2-ply: the time, and how much error each finds."""

import asyncio
import re
import time
from statistics import median
from typing import NamedTuple

from benchmarks.report import report
from bot.features.kinds.registry import KINDS, read_recording
from bot.workers.engine import Engine
from bot.workers.pool import Pool
from games.records import Format
from tests.support.gnubg import gnubg
from tests.support.shared import SHARED

_SETTINGS = (
    "set threads 2",
    "set analysis chequerplay evaluation plies 2",
    "set analysis cubedecision evaluation plies 2",
    "set analysis movefilter 2 0 0 8 0.16",
)
_COUNTS = re.compile(r"(?m)^(?:Unforced moves|Close or actual cube decisions) +(\d+) +(\d+)")
_TOTALS = re.compile(r"^Error total EMG \S+ +(\S+) \(.*?\) +(\S+) \(", re.MULTILINE)
_MOVES = re.compile(r"^Total moves +(\d+) +(\d+)", re.MULTILINE)


class Found(NamedTuple):
    """For both players together."""

    seconds: float
    plays: int
    decisions: int
    lost: float

    @property
    def pr(self):
        return 500 * self.lost / self.decisions


async def by_us(path):
    async def ignore(_):
        pass

    start, pool = time.perf_counter(), Pool("analyses", size=2, queue=2)
    recording = read_recording(lambda *_: None, path.read_bytes(), Format.BACKGAMMON_MATCH)
    games = [game.data for game in recording.games]
    review, _ = await KINDS[recording.kind].reviewer.run(Engine(pool), 0, games, None, ignore)
    seconds = time.perf_counter() - start
    await pool.retire()
    losses = [verdict.loss for verdict in review.verdicts if verdict.loss is not None]
    plays = sum(not verdict.is_cube for verdict in review.verdicts)
    return Found(seconds, plays, len(losses), sum(losses))


def by_gnubg(path):
    """`None` if it cannot read the file."""
    start = time.perf_counter()
    try:
        with gnubg(*_SETTINGS) as run:
            text = run(f"import mat {path}", "analyze match", "show statistics match")
    except AssertionError:  # it has crashed
        return None
    if not (moves := _MOVES.search(text)):
        return None
    decisions = sum(int(count) for pair in _COUNTS.findall(text) for count in pair)
    lost = -sum(map(float, _TOTALS.findall(text)[-1]))
    return Found(time.perf_counter() - start, sum(map(int, moves.groups())), decisions, lost)


def main():
    folder, pairs = SHARED / "backgammon", []
    for path in [*sorted((folder / "matches").iterdir()), folder / "binary/match-7pt.mat"]:
        theirs, ours = by_gnubg(path), asyncio.run(by_us(path))
        if theirs is None or abs(theirs.plays - ours.plays) > 0.05 * ours.plays:
            read = theirs.plays if theirs else 0
            print(f"{path.name}: left out, since gnubg reads {read} of {ours.plays} plays")
            continue
        pairs.append((ours, theirs))
        print(
            f"{path.name}: PR {ours.pr:.1f} in {ours.seconds:.1f} s, "
            f"gnubg {theirs.pr:.1f} in {theirs.seconds:.1f} s",
            flush=True,
        )
    ours, theirs = (Found(*map(sum, zip(*side, strict=True))) for side in zip(*pairs, strict=True))
    report("matches", len(pairs))
    for name, found in {"our": ours, "gnubg's": theirs}.items():
        report(f"{name} decisions", found.decisions)
        report(f"{name} PR", found.pr)
        report(f"{name} time", found.seconds, "s")
    report("difference in PR", 100 * abs(ours.pr / theirs.pr - 1), "%", under=10)
    report("our time over gnubg's", ours.seconds / theirs.seconds, under=1.5)
    ratios = [a.seconds / b.seconds for a, b in pairs]
    report("  the median match", median(ratios))
    report("  the worst match", max(ratios))


if __name__ == "__main__":
    main()
