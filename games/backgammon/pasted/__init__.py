"""The ranking and the note in an analysis pasted from XG, gnubg or BGBlitz, in any language."""

import re
from dataclasses import dataclass

from games.backgammon.analysis import CubeAnalysis
from games.backgammon.pasted import bgblitz, gnubg, xg
from games.backgammon.pasted.shared import (
    RANKED_PLAY,
    FoundCube,
    FoundPlays,
    PastedPlay,
    read_ranking,
)
from games.backgammon.position import Position
from games.backgammon.reader import read_position
from games.errors import InputError
from games.typed import MAX_TYPED, tidy

__all__ = ["PastedAnalysis", "PastedPlay", "contains_analysis", "read_analysis", "read_note"]

_SIGN_OF_ANALYSIS = re.compile(
    r"""
    (?<! [\d,] ) [+\u2212-]? [0-3] [.,] \d{3,6} (?! \d )    # -0.491
    | (?i: \b [eé]q \.? : )                                 # Eq.:
    | \d \ ? % \ \(                                         # the `5% (` of `25.45% (G:0.00%`
    | MWC
    """,
    re.VERBOSE,
)
# What is no part of a note. Each piece has its sample in its program's module.
_START = re.compile(rf"{xg.START} | {gnubg.START}", re.VERBOSE)
_FIGURES_OF_THE_LAST_ROW = re.compile(
    rf"\A (?: \s* (?: {xg.CHANCES} | {gnubg.CHANCES} | {gnubg.SETTINGS} ) )*", re.VERBOSE
)
_FOOTER = re.compile(rf"{xg.FOOTER} | {gnubg.FOOTER}", re.VERBOSE)
_BEFORE_A_LONE_NOTE = re.compile(
    rf"{gnubg.NOTE_HEADING} | {xg.LAST_LINE}", re.VERBOSE | re.MULTILINE
)


@dataclass(frozen=True)
class PastedAnalysis:
    """An export with White on roll. It has `plays` if the dice are rolled, and else `cube`."""

    position: Position
    plays: tuple[PastedPlay, ...]
    """The plays in the pasted order, which is not always that of the equities."""
    cube: CubeAnalysis | None
    note: str
    """The text above and below the export."""


def contains_analysis(text: str) -> bool:
    """Tell whether a text may hold an analysis.

    In doubt say yes, to keep a quiz's answer secret.
    """
    return bool(_SIGN_OF_ANALYSIS.search(text))


def read_analysis(text: str, limit: int = MAX_TYPED) -> PastedAnalysis:
    """Read a whole export, with or without its line breaks, of up to `limit` characters.

    Raises `InputError` if it has no position, if a play is not legal there, or if it has neither
    two ranked plays nor the cube's equities.
    """
    position, text = read_position(text[:MAX_TYPED]), tidy(text, limit=limit)
    plays: list[PastedPlay] = []
    cube = None
    if position.dice:
        plays, end = _plays(position, text)
    else:
        cube, end = _cube(text)
    if len(plays) < 2 and cube is None:
        raise InputError(
            "I found the position, but no ranked plays or cube equities. Copy the whole analysis "
            "from XG, gnubg or BGBlitz. It must show equities, not match winning chances."
        )
    return PastedAnalysis(position, tuple(plays), cube, _note(text, end))


def read_note(text: str) -> str:
    """Return the author's comment in an export that `read_analysis` cannot read.

    It may be empty.
    """
    start = _BEFORE_A_LONE_NOTE.search(text)
    return _FOOTER.sub("", text[start.end() :]).strip() if start else ""


def _plays(position: Position, text: str) -> FoundPlays:
    rows = list(RANKED_PLAY.finditer(text)) or gnubg.TRANSLATED_PLAY.finditer(text)
    found = read_ranking(position, rows)
    return found if found.plays else bgblitz.find_plays(position, text)


def _cube(text: str) -> FoundCube:
    found = bgblitz.find_cube(text) or xg.find_cube(text) or gnubg.find_cube(text)
    return found or FoundCube(None, 0)


def _note(text: str, end: int) -> str:
    """Return what stands before the export, and after its rows, which stop at `end`."""
    start = _START.search(text)
    before = text[: start.start()] if start else ""
    after = _FOOTER.sub("", _FIGURES_OF_THE_LAST_ROW.sub("", text[end:]))
    return f"{before.strip()}\n{after.strip()}".strip()
