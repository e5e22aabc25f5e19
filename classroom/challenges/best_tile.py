"""A first loop, over a list."""

import random

from classroom.challenge import Arguments, Challenge


def _random_case(rng: random.Random) -> Arguments:
    return [[[rng.randint(1, 9) for _ in range(4)] for _ in range(rng.randint(2, 6))]]


PLACE = 4
CHALLENGE = Challenge(
    name="best-tile",
    function="best_score",
    parameters=["tiles"],
    statement="""\
Find the best tile in a hand.
`tiles` is a list of tiles, and each tile is a list of its four edge numbers. A tile scores the \
sum of its numbers. Return the highest score of any tile, or 0 if there are no tiles.
`for tile in tiles:` goes through them one by one, and `tile[0]` is a tile's first number.""",
    solve=lambda tiles: max(map(sum, tiles), default=0),
    examples=[[[[1, 5, 7, 9]]], [[[1, 2, 3, 4], [9, 9, 1, 1], [2, 2, 2, 2]]]],
    edge_cases=[[[]], [[[1, 1, 1, 1], [1, 1, 1, 2]]], [[[9, 1, 1, 1], [4, 4, 4, 4]]]],
    random_case=_random_case,
)
