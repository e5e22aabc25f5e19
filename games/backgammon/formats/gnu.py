"""GNU Backgammon's Position ID and Match ID. Its player 1 is White."""

import base64
import re

from games.backgammon.board import BAR, Board, Side
from games.backgammon.position import Offer, Position
from games.errors import InputError, quote

_PLAYERS = (Side.RED, Side.WHITE)
_CENTRED = 3
_PLAYING, _OVER = 1, 2
_MATCH_BITS = {
    "cube": 4,
    "owner": 2,
    "roller": 1,
    "crawford": 1,
    "state": 3,
    "actor": 1,
    "doubled": 1,
    "resignation": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "red_score": 15,
    "white_score": 15,
    "no_jacoby": 1,
}


def read_gnu_id(position_id: str, match_id: str | None = None) -> Position:
    board = read_position_id(position_id)
    if match_id is None:
        return Position(board=board)
    bits, field = _decoded(match_id, "Match ID", 12), {}
    for name, width in _MATCH_BITS.items():
        bits, field[name] = divmod(bits, 1 << width)
    dice = (field["first_die"], field["second_die"])
    if bits or field["owner"] == 2 or field["state"] > 4 or 7 in dice or dice.count(0) == 1:
        raise InputError(f"The Match ID {quote(match_id)} is damaged. Copy it again.")
    turn = _PLAYERS[field["roller"]]
    return Position(
        board=board if turn is Side.WHITE else board.flipped(),
        turn=turn,
        dice=dice if any(dice) and not field["doubled"] else None,
        cube=2 ** field["cube"],
        cube_owner=None if field["owner"] == _CENTRED else _PLAYERS[field["owner"]],
        offer=Offer.DOUBLE if field["doubled"] else None,
        resignation=field["resignation"],
        score=(field["white_score"], field["red_score"]),
        length=field["length"],
        crawford=bool(field["length"] and field["crawford"]),
        jacoby=not field["length"] and not field["no_jacoby"],
    )


def read_position_id(text: str) -> Board:
    """The board, with the player on roll as White."""
    bits = f"{_decoded(text, 'Position ID', 14):080b}"[::-1]
    counts = [len(run) for run in bits.split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise InputError(f"The Position ID {quote(text)} is damaged: it has too many checkers.")
    return Board.with_rest_off(counts[BAR : 2 * BAR], counts[:BAR])


def write_gnu_id(position: Position) -> str:
    """`position:match`. It has no room for a beaver, which is written as the double."""
    position.board.check_complete("GNU ID")
    board = position.for_roller().board
    runs = "".join("1" * count + "0" for count in (*board.red[1:], *board.white[1:]))
    waiting = position.offer or position.resignation
    dice = position.dice or (0, 0)
    field = {
        "cube": position.cube.bit_length() - 1,
        "owner": _PLAYERS.index(position.cube_owner) if position.cube_owner else _CENTRED,
        "roller": _PLAYERS.index(position.turn),
        "crawford": position.crawford,
        "state": _OVER if position.result else _PLAYING,
        "actor": _PLAYERS.index(position.turn.other if waiting else position.turn),
        "doubled": position.offer is not None,
        "resignation": position.resignation,
        "first_die": dice[0],
        "second_die": dice[1],
        "length": position.length,
        "red_score": position.score[1],
        "white_score": position.score[0],
        "no_jacoby": not position.jacoby,
    }
    bits = 0
    for name, width in reversed(_MATCH_BITS.items()):
        bits = bits << width | field[name]
    return f"{_encoded(int(runs[::-1], 2), 10)}:{_encoded(bits, 9)}"


def _decoded(text: str, name: str, length: int) -> int:
    if odd := re.search(r"[^A-Za-z0-9+/]", text):
        raise InputError(f"A GNU {name} cannot have the character {quote(odd[0])} in it.")
    if len(text) != length:
        raise InputError(
            f"A GNU {name} has {length} characters, but {quote(text)} has {len(text)}."
        )
    return int.from_bytes(base64.b64decode(text + "=" * (-length % 4)), "little")


def _encoded(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")
