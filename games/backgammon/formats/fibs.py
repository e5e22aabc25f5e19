"""The `board:` line of FIBS. The player whom it addresses is White."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from games.backgammon.board import Board, Side
from games.backgammon.formats.id_format import Found, IdFormat, first_of_each
from games.backgammon.position import Offer, Position
from games.errors import InputError
from games.typed import plain, read_number

_FIELDS = 53
_FIRST_NUMBER = 3  # after `board` and the two names
_CELLS = slice(3, 29)  # among the numbers
_UNLIMITED = 9999

_IN_TEXT = re.compile(
    r"""                                    # board:You:Ann:5:1:2:0:-2:0:0:…
    \b (?P<id>
        [Bb]oard : [^:\n]{0,64} : [^:\n]{0,64}      # the names, which may have spaces
        : \d+ : \S*                                 # the match length, and the rest
    )
    """,
    re.VERBOSE,
)
_AFTER_THE_NUMBER = re.compile(r"(?<=\d) \W .*", re.VERBOSE)  # the `).` of `0).`


class _Line(NamedTuple):
    """The numbers of a line. They are in its order, but there `cells` follows the scores."""

    cells: list[int]
    """The 24 points with a bar at each end. A count has the sign of its owner's colour."""
    length: int
    white_score: int
    red_score: int
    turn: int
    """The colour that is on roll, or 0 once the game is over."""
    white_first_die: int
    white_second_die: int
    red_first_die: int
    red_second_die: int
    cube: int
    white_may_double: int
    red_may_double: int
    was_doubled: int
    colour: int
    """White's colour: 1 for O, or -1 for X."""
    direction: int
    """White's direction: -1 from cell 24 towards cell 1, or else 1."""
    home_cell: int
    bar_cell: int
    white_off: int
    red_off: int
    white_on_bar: int
    red_on_bar: int
    movable_checkers: int
    is_forced: int
    did_crawford: int
    redoubles: int


def read_fibs(text: str) -> Position:
    """Read a line from `board:` on. Raises `InputError` if it is incomplete or damaged."""
    line = _read_line(text)
    if abs(line.colour) != 1 or abs(line.direction) != 1:
        raise InputError("The FIBS board's colour and direction must each be 1 or -1.")
    # The cells in White's own numbers, with White's checkers positive.
    red_bar, *points, white_bar = [cell * line.colour for cell in line.cells][:: -line.direction]
    doubled = bool(line.was_doubled)
    turn = Side.RED if doubled or line.turn == -line.colour else Side.WHITE
    position = Position(
        board=Board.from_signed(points, white_bar, red_bar),
        turn=turn,
        dice=None if doubled else _dice(line, turn),
        cube=line.cube,
        cube_owner=_cube_owner(line),
        offer=Offer.DOUBLE if doubled else None,
        score=(line.white_score, line.red_score),
        length=0 if line.length == _UNLIMITED else line.length,
    )
    cube_is_live = doubled or position.cube > 1
    crawford = position.at_match_point and not (line.did_crawford or cube_is_live)
    return replace(position, crawford=crawford)


def _read_line(text: str) -> _Line:
    words = text.split(":")[:_FIELDS]
    if len(words) < _FIELDS or not words[-1]:
        given = text.count(":") + 1
        raise InputError(f"The FIBS board is incomplete: it has {given} of its 53 fields.")
    words[-1] = _AFTER_THE_NUMBER.sub("", words[-1])
    numbers = [read_number(words[i], f"FIBS field {i + 1}") for i in range(_FIRST_NUMBER, _FIELDS)]
    return _Line(numbers[_CELLS], *numbers[: _CELLS.start], *numbers[_CELLS.stop :])


def _dice(line: _Line, turn: Side) -> tuple[int, int] | None:
    """Return the roll of the side on turn, or else one that stands in the other side's fields."""
    rolls = {
        Side.WHITE: (line.white_first_die, line.white_second_die),
        Side.RED: (line.red_first_die, line.red_second_die),
    }
    return next((rolls[side] for side in (turn, turn.other) if all(rolls[side])), None)


def _cube_owner(line: _Line) -> Side | None:
    """Return the only side that may double."""
    if bool(line.white_may_double) == bool(line.red_may_double):
        return None
    return Side.WHITE if line.white_may_double else Side.RED


def _find(text: str) -> Iterator[Found]:
    return first_of_each([_IN_TEXT], text, lambda line: read_fibs(plain(line)))


def _resembles(word: str) -> bool:
    return word.partition(":")[0].lower() == "board"


FIBS_BOARD = IdFormat(find=_find, resembles=_resembles, read=read_fibs)
