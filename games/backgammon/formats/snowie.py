"""Snowie's position line: 40 values, each ended by `;`. It is written for the player on roll."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.backgammon.board import Board, Side
from games.backgammon.formats.id_format import Found, IdFormat, first_of_each
from games.backgammon.position import Position
from games.errors import InputError
from games.typed import LONG_DASHES, plain, read_number

VALUES = 40
_LENGTH, _JACOBY, _CRAWFORD, _SCORES, _CUBE, _OWNER, _DICE = 0, 1, 7, 8, 10, 11, 38
_CELLS = range(12, 38)  # the opponent's bar, the points 1 to 24, the roller's bar
_OWNERS = {1: Side.WHITE, -1: Side.RED}

_IN_TEXT = re.compile(
    rf"""                                   # 5;0;0;0;1;Ann;Bob;0;0;0;1;0;0;-1;0;2;…
    (?<! [\w;-] ) (?P<id>
        \d{{1,5}} (?: ; \d ){{4}} ;                 # the length, the rules and the turn
        (?! (?: \s* -? \d+ ; ){{2}} )               # a vector has numbers here
        [^;\n]{{0,64}} ; [^;\n]{{0,64}}             # the names, which may have spaces
        (?: ; \s* [\w{LONG_DASHES}-]+ ){{5,33}}     # a mail may have broken the line
    )
    """,
    re.VERBOSE,
)


def read_snowie(text: str) -> Position:
    """Read a line, with the roller as White. Raises `InputError` if it is incomplete or damaged."""
    values = text.split(";")
    if len(values) < VALUES:
        raise InputError(f"The Snowie line is incomplete: it has {len(values)} of its 40 values.")
    length, dice = _number(values, _LENGTH), (_number(values, _DICE), _number(values, _DICE + 1))
    position = Position(
        board=snowie_board(values),
        dice=dice if any(dice) else None,
        cube=_number(values, _CUBE),
        cube_owner=_OWNERS.get(_number(values, _OWNER)),
        score=(_number(values, _SCORES), _number(values, _SCORES + 1)),
        length=length,
        jacoby=not length and bool(_number(values, _JACOBY)),
    )
    return replace(position, crawford=position.at_match_point and bool(_number(values, _CRAWFORD)))


def snowie_board(values: Sequence[str]) -> Board:
    """Read a line's board, with the roller as White. Raises `InputError` if it is impossible."""
    red_bar, *points, white_bar = (_number(values, index) for index in _CELLS)
    return Board.from_signed(points, white_bar, red_bar)


def _number(values: Sequence[str], index: int) -> int:
    return read_number(values[index].strip(), f"Snowie value {index + 1}")


def _find(text: str) -> Iterator[Found]:
    return first_of_each([_IN_TEXT], text, lambda line: read_snowie(plain(line)))


def _resembles(word: str) -> bool:
    return bool(re.match(r"\d+ (?: ; \d ){4} ; [^\W\d]", word, re.VERBOSE))  # 5;0;0;0;1;A


SNOWIE_LINE = IdFormat(find=_find, resembles=_resembles, read=read_snowie)
