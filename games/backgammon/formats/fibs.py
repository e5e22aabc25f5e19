"""The `board:` line of FIBS. The player whom it addresses is White."""

import re
from dataclasses import replace

from games.backgammon.board import Board, Side
from games.backgammon.position import Offer, Position
from games.errors import InputError
from games.typed import read_number

_FIELDS = 53
_UNLIMITED = 9999


def read_fibs(text: str) -> Position:
    words = text.split(":")
    if len(words) < _FIELDS or not words[_FIELDS - 1]:
        raise InputError(f"The FIBS board is cut short: it has {len(words)} of its 53 fields.")
    words[_FIELDS - 1] = re.sub(r"(?<=\d)\W.*", "", words[_FIELDS - 1])
    field = {i: read_number(words[i], f"FIBS field {i + 1}") for i in range(3, _FIELDS)}
    colour, direction = field[41], field[42]
    if abs(colour) != 1 or abs(direction) != 1:
        raise InputError("The FIBS board's colour and direction must each be 1 or -1.")
    # The cells in the player's own numbers, theirs positive, with a bar at each end.
    red_bar, *points, white_bar = [field[6 + cell] * colour for cell in range(26)][::-direction]
    board = Board.from_signed(points, white_bar, red_bar)
    doubled = bool(field[40])
    turn = Side.RED if doubled or field[32] == -colour else Side.WHITE
    pairs = [(field[33], field[34]), (field[35], field[36])][:: 1 if turn is Side.WHITE else -1]
    may_double = [side for side, index in ((Side.WHITE, 38), (Side.RED, 39)) if field[index]]
    position = Position(
        board=board,
        turn=turn,
        dice=None if doubled else next((pair for pair in pairs if all(pair)), None),
        cube=field[37],
        cube_owner=may_double[0] if len(may_double) == 1 else None,
        offer=Offer.DOUBLE if doubled else None,
        score=(field[4], field[5]),
        length=0 if field[3] == _UNLIMITED else field[3],
    )
    cube_is_live = doubled or position.cube > 1
    return replace(position, crawford=position.at_match_point and not (field[51] or cube_is_live))
