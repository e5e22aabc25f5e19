"""A file that holds one position."""

import re
from contextlib import suppress
from dataclasses import dataclass

from games.backgammon.analysis import CubeAnalysis, MatchChances
from games.backgammon.pasted import PastedPlay, contains_analysis, read_analysis, read_note
from games.backgammon.position import Position
from games.backgammon.reader import read_position
from games.errors import InputError
from games.typed import MAX_TYPED

MAX_EXPORT = 30_000
HYPERGAMMON = "That is a Hypergammon file (three checkers each). I do not support that game."

_MOVE_HEADING = re.compile(r"^Move number \d+:", re.MULTILINE)


@dataclass(frozen=True)
class SavedPosition:
    """A position with White on roll. Its analysis is `plays` after the roll, and else `cube`."""

    position: Position
    plays: tuple[PastedPlay, ...] = ()
    """The plays in the file's order, which is not always that of the equities."""
    cube: CubeAnalysis | MatchChances | None = None
    cube_depth: str = ""
    comment: str = ""


def without_analysis(given: SavedPosition | str | None) -> Position | str | None:
    """Return a file's position without its analysis and comment. A typed text stays as it is."""
    return given.position if isinstance(given, SavedPosition) else given


def read_export(text: str) -> SavedPosition:
    """Read a text file with a position in any form that can be pasted, and any analysis.

    Raises `InputError` if it has none, or is the export of more than one.
    """
    position = read_position(text[:MAX_TYPED])
    if len(_MOVE_HEADING.findall(text)) > 1:
        raise InputError(
            "It is GNU Backgammon's text export of several moves. Save the match as `.sgf` or "
            "`.mat`, or export one position."
        )
    if len(text) > MAX_EXPORT:
        raise InputError(
            f"That is too long for one position: the limit is {MAX_EXPORT:,} characters. "
            "Save a whole match as `.xg`, `.sgf` or `.mat`."
        )
    if contains_analysis(text):
        with suppress(InputError):  # the position is good without it
            found = read_analysis(text, MAX_EXPORT)
            return SavedPosition(position, found.plays, found.cube, comment=found.note)
    return SavedPosition(position, comment=read_note(text))
