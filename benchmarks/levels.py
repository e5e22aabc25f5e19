"""Whether each of the bot's levels beats the one below, and what the top backgammon level loses."""

import random
import sys
import time
from dataclasses import replace
from statistics import mean, median

from benchmarks.judge import judge
from benchmarks.report import report
from games.backgammon import Offer, Side
from games.backgammon.engine.player import accepts_or_doubles, choose_play
from games.backgammon.match import live
from games.checkers.engine.player import choose_move
from games.checkers.live import LiveGame
from games.checkers.variants import VARIANTS

PAIRS = [("medium", "easy"), ("hard", "medium")]
_HURRIED = 0.1  # a fifth of the hard level's real time, which can only weaken it


def backgammon_match(seed, levels, length=1, watch=None):
    rng, match = random.Random(seed), live.start(str(seed), length)
    while not match.winner:
        position, level = match.position, levels[match.to_act]
        start = time.perf_counter()
        if position.dice:
            choice = choose_play(position, level, rng.getrandbits(32))
        else:
            choice = accepts_or_doubles(position, level)
        if watch:
            watch(position.for_roller(), choice, time.perf_counter() - start)
        if position.dice:
            match = live.make_play(match, choice)
        elif position.offer:
            match = (live.take if choice else live.drop)(match)
        else:
            match = (live.double if choice else live.roll_dice)(match)
    return match.winner


def backgammon_ladder(games=100):
    """Each sequence of dice is played from both seats, which takes out some of the luck."""
    for stronger, weaker in PAIRS:
        wins = sum(
            backgammon_match(seed, {side: stronger, side.other: weaker}) is side
            for seed in range(games // 2)
            for side in Side
        )
        report(
            f"backgammon, {stronger} against {weaker}, wins in {games}", wins, at_least=0.6 * games
        )


def checkers_ladder(games=20):
    for variant in VARIANTS.values():
        for stronger, weaker in PAIRS:
            outcomes = []
            for seed in range(games):
                rng, game = random.Random(seed), LiveGame(variant)
                own = variant.first if seed % 2 else variant.first.other
                while not game.ending:
                    level = stronger if game.position.turn is own else weaker
                    game = game.after(
                        choose_move(game.positions, level, rng.getrandbits(32), _HURRIED)
                    )
                outcomes.append({own: "won", None: "drawn"}.get(game.ending.winner, "lost"))
            tally = ", ".join(f"{outcomes.count(word)} {word}" for word in ("won", "drawn", "lost"))
            print(f"{variant.name}, {stronger} against {weaker}: {tally}", flush=True)


def top_level(matches=3):
    losses, times = [], []
    with judge() as gnubg:

        def watch(position, choice, seconds):
            times.append(seconds)
            if position.dice:
                losses.append(gnubg.play_loss(position, choice))
                return
            both = gnubg.cube_losses(replace(position, offer=None), choice, choice)
            # Most no-doubles are no decision at all, and counting them would flatter the mean.
            if position.offer is Offer.DOUBLE or choice or both[0]:
                losses.append(both[bool(position.offer)])

        for seed in range(matches):
            backgammon_match(seed, dict.fromkeys(Side, "hard"), 5, watch)
    report("decisions judged", len(losses))
    report("hard level's mean loss", mean(losses), under=0.005)
    report("median time for a decision", median(times), "s", under=2)
    report("worst time for a decision", max(times), "s", under=2)


if __name__ == "__main__":
    for part in (top_level, backgammon_ladder, checkers_ladder):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
