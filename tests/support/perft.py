"""Move counts, against those that rhalbersma/dctl publishes."""

from games.checkers.fen import read_fen
from games.checkers.position import AMERICAN, INTERNATIONAL
from games.checkers.rules import apply_move, legal_moves

_CAPTURES = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46"
PUBLISHED = {
    "American": (AMERICAN.start, [7, 49, 302, 1469, 7361, 36768, 179740, 845931]),
    "International": (INTERNATIONAL.start, [9, 81, 658, 4265, 27117, 167140, 1049442]),
    "International captures": (read_fen(_CAPTURES, INTERNATIONAL), [14, 55, 1168, 5432, 87195]),
}


def perft(position, depth):
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(apply_move(position, move), depth - 1) for move in moves)
