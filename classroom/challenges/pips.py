"""Count both sides' pips on a backgammon board."""

from classroom import boards
from classroom.challenge import Challenge
from games.backgammon import Board, Side

PLACE = 9
CHALLENGE = Challenge(
    name="pips",
    function="pip_counts",
    parameters=["board"],
    statement=f"""\
Count how far each backgammon player has to go.
{boards.EXPLAINED}
A White checker on point `p` needs `p` pips, and a Red one `25 - p`. A checker on the bar needs \
25, and one borne off needs none. Return White's total and Red's total, in that order, as a list \
or a tuple. Neither is negative.""",
    solve=lambda board: [Board.from_vector(board).pips(side) for side in Side],
    examples=[[boards.START], [boards.vector("white: bar 2 red: 3(2)")]],
    edge_cases=[[board] for board in (boards.EMPTY, *boards.EDGE_CASES)],
    random_case=lambda rng: [boards.random_board(rng)],
)
