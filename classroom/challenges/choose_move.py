"""Choose a move in American checkers. Programs that pass can play one another in the arena."""

import random

from classroom import checkers, limits
from classroom.challenge import Arguments, Challenge
from games.checkers.position import Position
from games.checkers.rules import apply_move, legal_moves
from games.checkers.variants import AMERICAN, Colour, mask

_LONGEST_OPENING = 80  # moves of random play, by when most games have kings


def _case(position: Position) -> Arguments:
    return list(checkers.arguments(position, legal_moves(position)))


def _set_up(own: list[int], other: list[int], kings: list[int]) -> Arguments:
    return _case(Position(AMERICAN, Colour.WHITE, mask(own), mask(other), mask(kings)))


def _random_case(rng: random.Random) -> Arguments:
    position = Position.start(AMERICAN)
    for _ in range(rng.randrange(_LONGEST_OPENING)):
        after = apply_move(position, rng.choice(legal_moves(position)))
        if legal_moves(after):
            position = after
    return _case(position)


PLACE = 14
CHALLENGE = Challenge(
    name="choose-move",
    function="choose_move",
    parameters=["board", "moves"],
    statement=f"""\
Play American checkers, and enter your class's tournament.
`board` is 8 strings of 8 characters, top row first. It is always turned so that you move up, \
towards row 0. `x` is your man, `X` your king, `o` and `O` are your opponent's, and `.` is empty.
`moves` lists your legal moves, and is never empty. A move is a list of `(row, column)`, counted \
from 0: where the piece starts, then each square that it lands on.
- A man steps diagonally up, and a king also down. A man that reaches row 0 becomes a king.
- A step of two rows jumps a piece and takes it. If you can jump, `moves` holds only jumps.
- A player who cannot move loses. A game is drawn when the same position occurs three times, or \
after {AMERICAN.quiet_moves_to_draw} moves by each side in which only kings step.
Return one of `moves`, within {limits.MOVE_SECONDS} seconds. Any of them is right, not only the \
one in the example. Your latest passing program plays in the tournament. There, a crash, an \
illegal move or a slow move loses that game.""",
    solve=lambda board, moves: moves[0],
    check=lambda answer, board, moves: checkers.chosen_index(answer, moves),
    examples=[_set_up([22], [7], [])],
    edge_cases=[
        _case(Position.start(AMERICAN)),
        _set_up([27], [23, 15], []),  # one move, a double jump
        _set_up([18, 5], [32, 14], [18, 32]),
        _set_up([6], [30], [30]),  # about to be crowned
        _set_up([10], [14, 22, 23, 15], [10]),  # round in a circle
    ],
    random_case=_random_case,
    move_seconds=limits.MOVE_SECONDS,
)
