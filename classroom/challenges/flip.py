"""Swap the colours of a backgammon board."""

from classroom import boards
from classroom.challenge import Challenge
from games.backgammon import Board

PLACE = 10
CHALLENGE = Challenge(
    name="flip",
    function="flip_board",
    parameters=["board"],
    statement=f"""\
Swap the colours of a backgammon position.
{boards.EXPLAINED}
White gets Red's position, and Red gets White's. So the checkers on point `p` change \
colour and go to point `25 - p`. Those on the bar and those borne off change colour too. Return \
the new board as a list or a tuple of 28 integers.""",
    solve=lambda board: list(Board.from_vector(board).flipped().vector),
    examples=[[boards.vector("white: bar 2 red: 3(4)")], [boards.START]],
    edge_cases=[[board] for board in (boards.EMPTY, *boards.EDGE_CASES)],
    random_case=lambda rng: [boards.random_board(rng)],
)
