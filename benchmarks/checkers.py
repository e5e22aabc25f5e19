"""Move counts to the end of the published tables, pictures, and listing a large PDN file."""

import asyncio
import random
import time
from itertools import islice
from statistics import median

from benchmarks.report import report, running_bot
from games.checkers.notation import write_move
from games.checkers.pdn import write_pdn
from games.checkers.position import Position
from games.checkers.rules import apply_move, legal_moves
from games.checkers.variants import INTERNATIONAL
from renderers import checkers_picture, render_position
from tests.support.perft import PUBLISHED, perft
from tests.support.selfplay import self_play


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def random_game(seed):
    rng, position = random.Random(seed), Position.start(INTERNATIONAL)
    while moves := legal_moves(position):
        move = rng.choice(moves)
        position = apply_move(position, move)
        yield position, move, write_move(position.variant, move, moves)


def move_counts():
    for name, (position, counts) in PUBLISHED.items():
        found = [timed(perft, position, depth + 1) for depth in range(len(counts))]
        assert [count for count, _ in found] == counts, name
        report(f"{name}: matches to depth", len(counts))
        if name == "American":
            report("American perft 7", found[6][1], "s", under=3)


def pictures():
    played = [step[:2] for seed in range(9) for step in islice(random_game(seed), 80)][:300]
    checkers, backgammon = [], []
    for (position, move), other in zip(played, self_play(1), strict=False):
        checkers.append(timed(checkers_picture.picture, position, move)[1])
        backgammon.append(timed(render_position, other, "picture")[1])
    report("draughts picture with its arrow, median", 1000 * median(checkers), "ms")
    report("against a backgammon picture", median(checkers) / median(backgammon), "times", under=2)


async def listing():
    games = ([step[2] for step in islice(random_game(seed), 120)] for seed in range(1000))
    pdn = "\n".join(
        write_pdn({"Event": "Random", "Result": "*"}, moves) for moves in games
    ).encode()
    async with running_bot() as (discord, _):
        exchange = await discord.slash("replay", file=discord.upload("games.pdn", pdn))
        await exchange.message("1,000 games")
        seconds = time.perf_counter() - exchange.started
    report(
        f"/replay of 1,000 games ({len(pdn) // 1000} KB), from a cold worker", seconds, "s", under=2
    )


if __name__ == "__main__":
    move_counts()
    pictures()
    asyncio.run(listing())
