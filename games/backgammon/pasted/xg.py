"""eXtreme Gammon's export. It ranks plays as gnubg does, so `shared.RANKED_PLAY` finds those."""

import re

from games.backgammon.analysis import CubeAnalysis
from games.backgammon.pasted.shared import DIFFERENCE, EQUITY, FoundCube, read_equity

# Pieces of verbose patterns, which tell the export from a note round it.
START = r"XGID="
CHANCES = r"""                              # Player:   25.45% (G:0.00% B:0.00%)
    [^\n:]{1,30} : \ * [\d.,]+ \ ? % \ \( [^)\n]{1,40} \)
"""
LAST_LINE = r"^ [XO] \ (?: to\ play\ \d\d | on\ roll,\ cube\ action ) $"  # with no analysis
FOOTER = r"""                               # eXtreme Gammon Version: 2.10, MET: Kazaross XG2
    eXtreme\ Gammon\ Version: \ ? [\w.-]+ (?: ,\ \w+ :\ \w+ (?: \ XG2 )? )?
"""

_DOUBLED = r"[^:/]{3,40} / [^:]{2,30}"  # Double/Take
_CUBE = re.compile(
    rf"""
    : \ * (?P<no_double> {EQUITY} ) {DIFFERENCE}                # No double:   +0.580 (-0.109)
    \s+ {_DOUBLED} : \ * (?P<take> {EQUITY} ) {DIFFERENCE}      # Double/Take: +0.689
    \s+ {_DOUBLED} : \ * (?P<drop> {EQUITY} ) {DIFFERENCE}      # Double/Pass: +1.000 (+0.311)
    """,
    re.VERBOSE,
)


def find_cube(text: str) -> FoundCube | None:
    """Read XG's cube rows, which have one order in every language, or return `None`."""
    rows = _CUBE.search(text)
    if not rows:
        return None
    no_double, take, drop = map(read_equity, rows.group("no_double", "take", "drop"))
    cube = CubeAnalysis(no_double, take, drop, "beaver" in rows[0].lower())
    return FoundCube(cube if drop == 1 else None, rows.end())
