"""The checkers search: its strength, and whether a deeper search agrees with it.

It needs the PDN standard's example files in ../shared/checkers.
"""

import random
import sys
import time
from statistics import median

from benchmarks.report import report
from games.checkers.engine.analysis import NODES, analyze
from games.checkers.engine.player import choose_move
from games.checkers.engine.puzzles import find_puzzle
from games.checkers.engine.review import decisions, mistake_in, verified_depth
from games.checkers.evaluation import material_in
from games.checkers.inference import play_through, with_variants
from games.checkers.variants import AMERICAN, VARIANTS
from games.records import checkers_games
from tests.support.shared import SHARED

GAMES = ("OCA_2.0", "candidate95", "ussr1947")


def lines_in(name):
    games = checkers_games((SHARED / f"checkers/{name}.pdn").read_bytes())
    return [play_through(game) for game in with_variants(games)]


def sample(name, count):
    """Positions with a choice, from all stages of a file's games."""
    positions = [position for line in lines_in(name) for _, position, _ in decisions(line)]
    return random.Random(1).sample(positions, count)


def compositions():
    lines = lines_in("PWCP_2")
    solved = sum(
        choose_move(line.positions[:1], "hard", 1, seconds=1).effect == line.moves[0].effect
        for line in lines
    )
    report(f"first moves found within 1 s, of {len(lines)}", solved)


def claims():
    """Whether what is claimed still holds for a search with ten times the nodes."""
    times, depths = [], []
    for position in (position for name in GAMES for position in sample(name, 20)):
        start = time.perf_counter()
        depths.append(analyze(position).depth)
        times.append(time.perf_counter() - start)
    report("analysis, median", median(times), "s")
    report("analysis, worst of 60", max(times), "s")
    report("its depth, median", median(depths))

    times, upheld = [], []
    for line in (line for name in GAMES for line in lines_in(name)[:8]):
        start = time.perf_counter()
        moves = [
            (step, p, move) for step, p, move in decisions(line) if not verified_depth(p, move)
        ]
        found = [mistake_in(analyze(p, [move]), line.positions[:step]) for step, p, move in moves]
        times.append(time.perf_counter() - start)
        for (_, position, move), mistake in zip(moves, found, strict=True):
            if mistake:
                deeper = analyze(position, [move], 1, 10 * NODES)
                best, made = (
                    material_in(position.variant, rated.value)
                    for rated in (deeper.ranked[0], deeper.asked[0])
                )
                upheld.append(best > made)
    report("review of a game on one core, median of 24", median(times), "s")
    report(f"of its {len(upheld)} mistakes, still worse at ten times the nodes", sum(upheld))


def endings():
    """In these problems the file's result is the truth, so a proof may never contradict it."""
    games = checkers_games((SHARED / "checkers/beginner.pdn").read_bytes())
    proved = wrong = 0
    for game in games:
        position = play_through(game).positions[0]
        result = {"1-0": 1, "0-1": -1}.get(game.tags["result"], 0)
        truth = result if position.turn is AMERICAN.first else -result
        if claimed := analyze(position).ranked[0].outcome.game:
            proved, wrong = proved + 1, wrong + (claimed != truth)
    report(f"results proved, of {len(games)} problems", proved)
    report("proofs that contradict the file", wrong, under=1)


def puzzles():
    times, upheld = [], 0
    for variant in VARIANTS.values():
        for seed in range(10):
            start = time.perf_counter()
            puzzle = find_puzzle(variant, seed)
            times.append(time.perf_counter() - start)
            deeper = analyze(puzzle.position, shown=1, nodes=10 * NODES)
            upheld += deeper.ranked[0].move == puzzle.choices[0].move
    report("finding a shot, median of 40", median(times), "s")
    report("finding a shot, worst", max(times), "s")
    report("still best at ten times the nodes", upheld)


if __name__ == "__main__":
    for part in (compositions, claims, endings, puzzles):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
