"""Backgammon boards for the challenges that take one."""

import random

from games.backgammon.board import BAR, CHECKERS, OPENING, Board, opposite
from games.backgammon.formats.stacks import read_stacks

EXPLAINED = """\
`board` is a list of 28 integers. White's counts are positive and Red's negative.
- `board[0]` to `board[23]` are points 1 to 24. White moves from 24 to 1, Red from 1 to 24.
- `board[24]` and `board[25]` are White's and Red's checkers on the bar.
- `board[26]` and `board[27]` are White's and Red's checkers borne off."""

START = list(OPENING.vector)
EMPTY = [0] * 28


def vector(stacks: str) -> list[int]:
    """Turn `white: bar 2 red: 3(4)` into 28 numbers. Raises `InputError` if that is no board."""
    return list(read_stacks(stacks).board.vector)


EDGE_CASES = [
    vector("white: 1 red: 1"),
    vector("white: bar red: 3(2)"),
    vector("white: bar(6) 13(7) red: bar(7) 13(6)"),
    vector("white: bar(12) 1(3) red: bar(10) 2(5)"),
    vector("white: 24(15) red: 24(15)"),
    vector("white: 6(9) red: 6(8)"),
]


def random_board(rng: random.Random, most_points: int = 8) -> list[int]:
    """Place all 30 checkers at random, sometimes on the bar or with a side bearing off."""
    sides: list[list[int]] = []
    for _ in range(2):
        bearing_off = rng.random() < 0.25
        free = [
            point
            for point in range(1, 7 if bearing_off else BAR)
            if not (sides and sides[0][opposite(point) - 1])
        ]
        places = rng.sample(free, min(len(free), rng.randint(3, most_points))) or [BAR]
        checkers = rng.choices(places, k=rng.randint(2, CHECKERS) if bearing_off else CHECKERS)
        if rng.random() < 0.25:
            checkers[0] = BAR
        sides.append([checkers.count(point) for point in range(1, BAR + 1)])
    return list(Board.with_rest_off(*sides).vector)
