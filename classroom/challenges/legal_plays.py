"""Count the different boards that White can reach with a roll."""

import random

from classroom import boards
from classroom.challenge import Arguments, Challenge
from games.backgammon import Board, Position, legal_plays


def _count(board: list[int], dice: list[int]) -> int:
    return len(legal_plays(Position(board=Board.from_vector(board)), (dice[0], dice[1])))


def _random_case(rng: random.Random) -> Arguments:
    return [boards.random_board(rng, most_points=6), [rng.randint(1, 6), rng.randint(1, 6)]]


PLACE = 12
CHALLENGE = Challenge(
    name="legal-plays",
    function="count_plays",
    parameters=["board", "dice"],
    statement=f"""\
Count White's ways to play a roll.
{boards.EXPLAINED}
`dice` is two numbers from 1 to 6. Each moves one checker that far, in either order, and the same \
checker may move again. A double is played four times.
- A checker cannot land on two or more Red checkers. Landing on one sends it to Red's bar.
- Checkers on White's bar must enter first: die `d` enters on point `25 - d`.
- Once all White's checkers are on points 1 to 6 or off, die `d` can bear off from point `d`. If \
no checker is on `d` or higher, it can bear off from the highest point with a White checker.
- White must use as many dice as possible. If either die can be used but not both, it must be the \
larger.
Return the number of different boards that a legal play can leave. If White cannot move, the board \
stays as it is, so return 1. Both sides have all 15 checkers, and neither has finished.""",
    solve=_count,
    examples=[[boards.START, [6, 5]], [boards.vector("white: 8 red: 21"), [4, 1]]],
    edge_cases=[
        [boards.vector(stacks), dice]
        for stacks, dice in [
            ("white: bar red: 6(2)", [6, 6]),
            ("white: bar(2) 13 red: 6(2)", [6, 1]),
            ("white: 24 1(14) red: 12(2)", [5, 6]),
            ("white: 6 4 2 red: 1", [5, 1]),
            ("white: 7 2 red: 1", [6, 2]),
            ("white: 5 red: 22", [6, 2]),
            ("white: 3(2) 1 red: 1", [6, 6]),
            ("white: 24(2) 13(5) 8(3) 6(5) red: 24(2) 13(5) 8(3) 6(5)", [2, 2]),
        ]
    ],
    random_case=_random_case,
    seconds=10,
)
