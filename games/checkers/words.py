"""A checkers position in words."""

from games.checkers.position import Position
from games.checkers.rules import legal_moves


def decision(position: Position) -> str:
    """Who is to move or has won, like `Black to move`, with no full stop."""
    if not (position.white or position.black):
        return "The board is empty"
    if legal_moves(position):
        return f"{position.turn} to move"
    return f"{position.turn.other} wins: {position.turn} cannot move"
