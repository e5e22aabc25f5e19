"""The checkers search: its speed and strength beside a plain search, and its claims.

It needs the git history, and the PDN standard's example files in ../shared/checkers.
"""

import random
import sys
import time
from itertools import chain
from statistics import median

from benchmarks.plain_search import plain_search
from benchmarks.report import report
from games.checkers.engine.analysis import NODES, analyze
from games.checkers.engine.player import SECONDS, best_move, choose_move
from games.checkers.engine.puzzles import find_puzzle
from games.checkers.engine.review import cleared_to, decisions, mistake_in
from games.checkers.engine.search import MAX_DEPTH, Search
from games.checkers.evaluation import material_in
from games.checkers.fen import write_fen
from games.checkers.inference import play_through, with_variants
from games.checkers.live import LiveGame
from games.checkers.rules import legal_moves, move_along
from games.checkers.variants import AMERICAN, INTERNATIONAL, VARIANTS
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


def speed():
    sets = {
        "American games": sample("OCA_2.0", 60),
        "International games": sample("candidate95", 60),
        "compositions": [line.positions[0] for line in lines_in("PWCP_2")],
    }
    old, new = {name: [] for name in sets}, {name: [] for name in sets}
    with plain_search() as plain:
        for name, positions in sets.items():
            for position in positions:
                old[name].append(plain(position.variant.name, write_fen(position), depth=6))
                search, start = Search(position.variant, seconds=SECONDS), time.process_time()
                best_move(search, position, legal_moves(position), MAX_DEPTH)
                new[name].append((search.nodes, time.process_time() - start))
            before, now = rate(old[name]), rate(new[name])
            print(
                f"{name}: {now:,.0f} nodes a second against {before:,.0f}, {now / before:.1f} times"
            )
    before, now = (rate(list(chain(*runs.values()))) for runs in (old, new))
    report("over all positions", now / before, "times", at_least=7)


def rate(runs):
    return sum(nodes for nodes, _ in runs) / sum(seconds for _, seconds in runs)


def compositions():
    lines = lines_in("PWCP_2")
    solved, before, listed = [], 0, 0
    with plain_search() as plain:
        for line in lines:
            position, key = line.positions[0], line.moves[0]
            solved.append(choose_move([position], "hard", 1, seconds=1).effect == key.effect)
            path = plain("international", write_fen(position), level="hard", seed=1, seconds=1)
            before += tuple(path) == key.path
            listed += analyze(position).ranked[0].move.effect == key.effect
    report(f"first moves found within 1 s, of {len(lines)}", sum(solved))
    report("of the first 26", sum(solved[:26]), at_least=23)
    report("of every second one, which is 26 too", sum(solved[::2]), at_least=23)
    report("by the plain search", before)
    report("ranked first by an analysis", listed)


def against_plain_search(games=60, seconds=0.05):
    """Each random opening of four moves is played with both colours."""
    with plain_search() as plain:
        for variant in (AMERICAN, INTERNATIONAL):
            outcomes = []
            for number in range(games):
                rng, game = random.Random(number // 2), LiveGame(variant)
                own = variant.first if number % 2 else variant.first.other
                while not game.ending:
                    position, seed = game.position, rng.getrandbits(32)
                    if len(game.moves) < 4:
                        move = rng.choice(legal_moves(position))
                    elif position.turn is own:
                        move = choose_move(game.positions, "hard", seed, seconds)
                    else:
                        fen = write_fen(position)
                        path = plain(variant.name, fen, level="hard", seed=seed, seconds=seconds)
                        move = move_along(position, path)
                    game = game.after(move)
                outcomes.append({own: "won", None: "drawn"}.get(game.ending.winner, "lost"))
            tally = ", ".join(f"{outcomes.count(word)} {word}" for word in ("won", "drawn", "lost"))
            print(f"{variant.name}, hard at {seconds} s a move: {tally}", flush=True)


def at_full_time():
    against_plain_search(10, SECONDS)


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
        moves = [(step, p, move) for step, p, move in decisions(line) if not cleared_to(p, move)]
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
    for part in (
        speed,
        compositions,
        against_plain_search,
        at_full_time,
        claims,
        endings,
        puzzles,
    ):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
