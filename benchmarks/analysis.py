"""The engine's choices on real positions as gnubg judges them, and the time for a review."""

import csv
import subprocess
import sys
import time
from dataclasses import replace
from statistics import mean, median

from benchmarks.judge import judge
from benchmarks.report import report
from games.backgammon import legal_plays, read_position
from games.backgammon.engine.search import analyse_cube, analyse_plays, check
from tests.support.shared import SHARED


def decisions():
    with (SHARED / "backgammon/positions.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            position = replace(read_position(row["id"]), offer=None)
            if len(legal_plays(position)) > 1 if position.dice else not position.why_no_double():
                yield position


def main():
    positions = list(decisions())[:200]
    check()
    times, losses = [], []
    with judge() as gnubg:
        for position in positions:
            start = time.perf_counter()
            found = analyse_plays(position) if position.dice else analyse_cube(position)
            times.append(time.perf_counter() - start)
            if position.dice:
                losses.append(gnubg.play_loss(position, found.ranked[0].play))
            else:
                doubles = found.doubled > found.no_double
                losses.append(sum(gnubg.cube_losses(position, doubles, found.should_take)))
    plays = [loss for position, loss in zip(positions, losses, strict=True) if position.dice]
    report("positions", len(positions))
    report("of them plays", len(plays))
    report("of them in matches", sum(bool(position.length) for position in positions))
    report("mean loss", mean(losses), under=0.002)
    report("mean loss of the plays", mean(plays))
    report("worst loss", max(losses))
    report("median time", median(times), "s", under=2)
    report("worst time", max(times), "s", under=6)
    report("gnubg's median time", median(gnubg.seconds), "s")
    report("gnubg's worst time", max(gnubg.seconds), "s")

    match = SHARED / "backgammon/matches/xg2_club_7pt.txt"
    start = time.perf_counter()
    command = [sys.executable, "-m", "bot", "replay", match, "--review"]
    subprocess.run(command, check=True, capture_output=True)
    report("review of a 7-point match", time.perf_counter() - start, "s", under=120)


if __name__ == "__main__":
    main()
