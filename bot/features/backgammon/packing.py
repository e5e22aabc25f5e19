"""A position and its last play, short enough for a `custom_id`.

Buttons that were posted hold this text for ever, so the format may grow but never change.
"""

from dataclasses import replace
from string import ascii_lowercase as letters

from games.backgammon.board import OFF, Board
from games.backgammon.formats.xgid import read_xgid, write_xgid
from games.backgammon.position import Assumed, Position
from games.backgammon.rules import Play, Step

_MISCOUNT = "?"
_ASSUMED = "~"


def pack(position: Position, last: Play | None = None) -> str:
    """The XGID, then what an XGID lacks: checkers off, a resignation, doubts, the last play."""
    board = position.board
    completed = Board.with_rest_off(board.white[1:], board.red[1:])
    xgid = write_xgid(replace(position, board=completed)).removeprefix("XGID=")
    packed = f"{xgid},{board.white[OFF]:x}{board.red[OFF]:x}{position.resignation}"
    if position.may_be_miscounted:
        packed += _MISCOUNT
    if position.assumed:
        packed += f"{_ASSUMED}{position.assumed.value:x}"
    return f"{packed},{pack_play(last)}" if last else packed


def unpack(packed: str) -> tuple[Position, Play | None]:
    """The position and the last play that `pack` was given, in any release so far."""
    xgid, extra, *played = packed.split(",")
    white_off, red_off, resignation = (int(digit, 16) for digit in extra[:3])
    position = read_xgid(xgid)

    board = Board((white_off, *position.board.white[1:]), (red_off, *position.board.red[1:]))
    position = replace(
        position,
        board=board,
        resignation=resignation,
        may_be_miscounted=_MISCOUNT in extra,
        assumed=Assumed(int(extra.partition(_ASSUMED)[2] or "0", 16)),
    )
    return position, unpack_play(played[0]) if played else None


def pack_play(play: Play) -> str:
    """Two letters a step. A capital marks a hit."""
    return "".join(
        letters[s] + (letters[e].upper() if hit else letters[e]) for s, e, hit in play.steps
    )


def unpack_play(packed: str) -> Play:
    """The play that `pack_play` was given."""
    pairs = zip(packed[::2], packed[1::2], strict=True)
    return Play(
        tuple(Step(letters.index(s), letters.index(e.lower()), e.isupper()) for s, e in pairs)
    )
