"""Positions and moves, short enough for a button's id.

Posted buttons hold this text for ever, so a format may grow but never change.
"""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_letters, digits
from string import ascii_lowercase as letters

from games.backgammon.board import OFF, Board
from games.backgammon.formats.xgid import read_xgid, write_xgid
from games.backgammon.position import Assumed, Position
from games.backgammon.rules import Play, Step
from games.checkers import position as checkers
from games.checkers.rules import Move, apply_move, legal_moves
from games.checkers.variants import VARIANTS, Colour

_MISCOUNT = "?"
_ASSUMED = "~"
_NO_CUBE = ":0"  # as in gnubg. In a pasted XGID it may mean that the cube has no limit
_LONGEST_PATH = 16
LONGEST_LINE = 35
_PLACES = ascii_letters + digits + "!#$%&()*+-./:;<=>?@[]^_{}~"


def pack_backgammon(position: Position, last: Play | None = None) -> str:
    """Pack the XGID, then what it lacks: checkers off, a resignation, doubts, the last play."""
    board = position.board
    completed = Board.with_rest_off(board.white[1:], board.red[1:])
    xgid = write_xgid(replace(position, board=completed)).removeprefix("XGID=")
    packed = f"{xgid},{board.white[OFF]:x}{board.red[OFF]:x}{position.resignation}"
    if position.may_be_miscounted:
        packed += _MISCOUNT
    if position.assumed:
        packed += f"{_ASSUMED}{position.assumed.value:x}"
    return f"{packed},{pack_play(last)}" if last else packed


def unpack_backgammon(packed: str) -> tuple[Position, Play | None]:
    """Read the position and the last play that `pack_backgammon` wrote, in any release."""
    xgid, extra, *played = packed.split(",")
    white_off, red_off, resignation = (int(digit, 16) for digit in extra[:3])
    position = read_xgid(xgid)

    board = Board((white_off, *position.board.white[1:]), (red_off, *position.board.red[1:]))
    position = replace(
        position,
        board=board,
        resignation=resignation,
        cube_limit=1 if xgid.endswith(_NO_CUBE) else position.cube_limit,
        may_be_miscounted=_MISCOUNT in extra,
        assumed=Assumed(int(extra.partition(_ASSUMED)[2] or "0", 16)),
    )
    return position, unpack_play(played[0]) if played else None


def pack_play(play: Play) -> str:
    """Pack a play as two letters for each step. A capital marks a hit."""
    return "".join(
        letters[s] + (letters[e].upper() if hit else letters[e]) for s, e, hit in play.steps
    )


def unpack_play(packed: str) -> Play:
    """Read a play that `pack_play` wrote."""
    pairs = zip(packed[::2], packed[1::2], strict=True)
    return Play(
        tuple(Step(letters.index(s), letters.index(e.lower()), e.isupper()) for s, e in pairs)
    )


def pack_checkers(position: checkers.Position, last: Move | None, flipped: bool) -> str:
    """Pack a position, as in `aW1,40000000,400,40000000`. A very long `last` is left out."""
    variant, turn, *masks = position
    parts = [f"{variant.name[0]}{turn[0]}{flipped:d}", *(f"{mask:x}" for mask in masks)]
    if last and len(last.path) <= _LONGEST_PATH:
        parts += ["".join(ascii_letters[square] for square in last.path), f"{last.captured:x}"]
    return ",".join(parts)


def unpack_checkers(packed: str) -> tuple[checkers.Position, Move | None, bool]:
    """Read what `pack_checkers` wrote, in any release. The move can be drawn, but not played."""
    head, white, black, kings, *played = packed.split(",")
    variant = next(variant for name, variant in VARIANTS.items() if name[0] == head[0])
    turn = next(colour for colour in Colour if colour[0] == head[1])
    last = Move(tuple(map(ascii_letters.index, played[0])), int(played[1], 16)) if played else None
    return (
        checkers.Position(variant, turn, int(white, 16), int(black, 16), int(kings, 16)),
        last,
        head[2] == "1",
    )


def pack_line(position: checkers.Position, line: Sequence[Move]) -> str:
    """Pack each move as its place among the legal ones. A very long line is cut short."""
    packed = ""
    for move in line[:LONGEST_LINE]:
        place = [legal.effect for legal in _in_order(position)].index(move.effect)
        if place >= len(_PLACES):
            break
        packed += _PLACES[place]
        position = apply_move(position, move)
    return packed


def unpack_line(position: checkers.Position, packed: str) -> list[Move]:
    """Read a line that `pack_line` wrote, in any release."""
    line = []
    for character in packed:
        line.append(_in_order(position)[_PLACES.index(character)])
        position = apply_move(position, line[-1])
    return line


def _in_order(position: checkers.Position) -> list[Move]:
    return sorted(legal_moves(position), key=lambda move: move.effect)
