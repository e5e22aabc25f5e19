"""A match as a file has it, in any format, with no move checked yet."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import TypedDict

from games.backgammon.board import Board, Side
from games.backgammon.position import Position

ENDINGS = ("wins", "loses", "resigns", "resigned")
SET_UP = "set pos"
COMMENT = "comment"
UNREADABLE = "unreadable"
ON_TIME, BY_RESIGNATION = "the match on time", "the match by resignation"  # after `loses`
ILLEGAL_PLAY = "illegal play"
LONGEST_NAME = 40
_DATE = re.compile(r"(\d{4}) [-./] (\d\d?) [-./] (\d\d?) (?!\d)  # 2024.08.04", re.VERBOSE)


class SetUp(TypedDict, total=False):
    """The fields of a position that a record sets outright."""

    board: Board
    turn: Side
    cube: int
    cube_owner: Side | None


@dataclass(frozen=True)
class Cell:
    """One entry, in the words of a score sheet: `31:` and `8/5 6/5`, or `takes`."""

    side: Side
    word: str
    """The roll with its colon, a keyword in lower case, `SET_UP`, `COMMENT` or `UNREADABLE`.

    A comment stands before the turn that it is about.
    """
    rest: str = ""
    line: int = 0
    """The line in the file, from 1, or 0 in a format that has no lines."""
    is_placed: bool = True
    """Whether `side` is sure, and not a guess from an indent that means nothing."""
    set_up: SetUp | None = None
    """The position that `SET_UP` sets, unless `rest` holds it."""
    after: Board | None = None
    """The board after a play, where the format keeps one."""
    row: int = 0
    """The 12 of a row that starts with `12)`, or 0 if it has no number."""

    def located(self, fault: str) -> str:
        """Put the cell's line number before a fault."""
        return f"Line {self.line}: {fault}" if self.line else fault


@dataclass
class WrittenGame:
    """A game that starts at `line`. What the file does not say, or says unreadably, is `None`."""

    line: int = 0
    players: tuple[str, str] | None = None
    score: tuple[int, int] | None = None
    crawford: bool | None = None
    cells: list[Cell] = field(default_factory=list)


@dataclass(frozen=True)
class WrittenMatch:
    """A match as a file has it. `opening` has the length, the rules and the starting board."""

    players: tuple[str, str]
    opening: Position
    games: list[WrittenGame]
    has_crawford_rule: bool = True
    has_variations: bool = False
    played_on: date | None = None


def read_date(text: str) -> date | None:
    """Read a date that starts with its year. Any other could mean two days."""
    if found := _DATE.match(text.strip()):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def named(first: str, second: str) -> tuple[str, str]:
    """Return the players, with a stand-in for a name that is empty."""
    return first or "Player 1", second or "Player 2"
