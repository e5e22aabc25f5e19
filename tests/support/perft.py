"""Move counts, against those that rhalbersma/dctl publishes."""

from games.checkers.fen import read_fen
from games.checkers.position import Position
from games.checkers.rules import apply_move, legal_moves
from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN

_CAPTURES = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46"
PUBLISHED = {
    "American": (Position.start(AMERICAN), [7, 49, 302, 1469, 7361, 36768, 179740, 845931]),
    "International": (Position.start(INTERNATIONAL), [9, 81, 658, 4265, 27117, 167140, 1049442]),
    "International captures": (read_fen(_CAPTURES, INTERNATIONAL), [14, 55, 1168, 5432, 87195]),
    "Russian": (Position.start(RUSSIAN), [7, 49, 302, 1469, 7482, 37986, 190146, 929899, 4570586]),
    "Brazilian": (
        Position.start(BRAZILIAN),
        [7, 49, 302, 1469, 7473, 37628, 187302, 907830, 4431766],
    ),
}


def perft(position, depth):
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(apply_move(position, move), depth - 1) for move in moves)
