"""A board as 28 numbers, which `Board.from_vector` explains."""

import re

from games.backgammon.board import Board
from games.backgammon.position import Position
from games.errors import InputError
from games.typed import read_numbers

_RUN_OF_28 = re.compile(
    r"""                                    # -2, 0, 0, 0, 0, 5, 0, 3, and 20 more
    (?<! [\d,-] )
    (?: [+-]? \d{1,2} [,;\ \n]{1,3} ){27} [+-]? \d{1,2}
    (?! \.? \d )
    """,
    re.VERBOSE,
)
_NUMBER_BEFORE = re.compile(r"\d [,;\ \n]* \Z", re.VERBOSE)  # `5, ` up to a run
_NUMBER_AFTER = re.compile(r"[,;\ ]* [+-]? \d", re.VERBOSE)  # `, -5` after a run, on its line
_WORD = re.compile(r"[^\s,;\[\]()=]+", re.VERBOSE)  # `Board`, `-2` and `0` in `Board=[-2,0]`
_NUMBER = re.compile(r"[+-]? [\d.]+", re.VERBOSE)  # -2 or 1.5


def contains_vector(text: str) -> bool:
    """Tell whether 28 numbers stand in a row anywhere, even if they are no possible board."""
    return bool(_RUN_OF_28.search(text))


def find_vector(text: str) -> Position | None:
    """Read a vector, alone or among words. Return `None` if the text does not look like one.

    Raises `InputError` if it does, but its numbers are no board.
    """
    try:
        return _read(text)
    except InputError:
        if runs := [run for run in _RUN_OF_28.finditer(text) if _stands_apart(run)]:
            return _read(runs[0][0])
        if _resembles(text):
            raise
    return None


def _read(text: str) -> Position:
    return Position(board=Board.from_vector(read_numbers(text)))


def _stands_apart(run: re.Match[str]) -> bool:
    """Tell whether a run of 28 has no other number beside it, which might belong to it."""
    before, after = run.string[max(run.start() - 6, 0) : run.start()], run.string[run.end() :]
    return not _NUMBER_BEFORE.search(before) and not _NUMBER_AFTER.match(after)


def _resembles(text: str) -> bool:
    """Tell whether at least half of the words are numbers, and none is a link."""
    words = _WORD.findall(text)
    numbers = sum(bool(_NUMBER.fullmatch(word)) for word in words)
    return numbers > 0 and 2 * numbers >= len(words) and "://" not in text
