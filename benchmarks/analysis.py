"""The engine on real positions: its choices as gnubg judges them, and its time beside gnubg's."""

import asyncio
import csv
import time
from dataclasses import replace
from statistics import mean, median

from benchmarks.judge import judge
from benchmarks.report import report, running_bot
from games.backgammon import legal_plays, read_position, write_xgid
from games.backgammon.engine.search import analyze_cube, analyze_plays, check
from tests.support.shared import SHARED


def decisions():
    with (SHARED / "backgammon/positions.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            position = replace(read_position(row["id"]), offer=None)
            if len(legal_plays(position)) > 1 if position.dice else not position.why_no_double():
                yield position


def loss(gnubg, position, found):
    if position.dice:
        return gnubg.play_loss(position, found.ranked[0].play)
    return sum(gnubg.cube_losses(position, found.doubled > found.no_double, found.should_take))


async def timed(asking, answer="XGID="):
    """The seconds until the answer, and the answer."""
    start = time.perf_counter()
    message = await (await asking).message(answer, seconds=720)
    return time.perf_counter() - start, message


async def seconds_to_reply(positions):
    xgids = map(write_xgid, positions)
    async with running_bot() as (discord, _):
        seconds = [(await timed(discord.slash("analyze", position=xgid)))[0] for xgid in xgids]
    return seconds[1:]  # the first also starts a worker


def main():
    positions = list(decisions())[:200]
    check()
    times, busy, losses = [], [], []
    with judge() as gnubg:
        for position in positions:
            start, used = time.perf_counter(), time.process_time()
            found = analyze_plays(position) if position.dice else analyze_cube(position)
            times.append(time.perf_counter() - start)
            busy.append(time.process_time() - used)
            losses.append(loss(gnubg, position, found))
    plays = [loss for position, loss in zip(positions, losses, strict=True) if position.dice]
    report("positions", len(positions))
    report("of them plays", len(plays))
    report("of them in matches", sum(bool(position.length) for position in positions))
    report("mean loss", mean(losses), under=0.002)
    report("mean loss of the plays", mean(plays))
    report("worst loss", max(losses))
    replies = asyncio.run(seconds_to_reply(positions))
    for name, of in {"median": median, "mean": mean, "worst": max}.items():
        report(f"{name} time", 1000 * of(times), "ms")
        report("  with both cores added up", 1000 * of(busy), "ms")
        report("  to the whole reply, with its picture", 1000 * of(replies), "ms")
        report("  gnubg's", 1000 * of(gnubg.seconds), "ms")
        if of is not max:
            report("  ours over gnubg's", of(times) / of(gnubg.seconds), under=2)


if __name__ == "__main__":
    main()
