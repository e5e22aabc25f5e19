"""BGBlitz's export. In a match, each row has the chance to win the match before its equity."""

import re

from games.backgammon.notation import read_play
from games.backgammon.pasted.shared import (
    DECIMAL,
    DIFFERENCE,
    EQUITY,
    MOVE,
    RANK,
    FoundCube,
    FoundPlays,
    PastedPlay,
    cube_in_any_order,
    read_equity,
)
from games.backgammon.position import Position

_PLAY = re.compile(
    rf"""                                   # 2.   0.371 mwp /  -0.010  (-0.170)  24/23, 13/10
    {RANK} \s+
    (?: {DECIMAL} \s+ \w{{1,9}} \s+ / \s* )?        # the chance to win the match
    (?P<equity> {EQUITY} ) {DIFFERENCE} \s+
    (?P<moves> (?: {MOVE} [,\ ]* ){{1,4}} )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CUBE_ROW = rf"""
    ( [^:\d\n]{{3,40}} ) : \ *
    (?: {DECIMAL} \ * \( [\ +\d.,-]{{5,9}} \) \ * )?    # the chance to win the match
    ( {EQUITY} ) {DIFFERENCE} (?<= \) )                 # even the best row has a difference
"""
_CUBE = re.compile(
    rf"""
    EMG \s+                                 # Cube Action:  :  No Double / Take     EMG
    {_CUBE_ROW} \s+                         # No Double     :  0.380 ( 0.000)   0.110 ( 0.000)
    {_CUBE_ROW} \s+                         # Double / Take :  0.365 (-0.015)  -0.140 (-0.250)
    {_CUBE_ROW}                             # Double / Pass :  0.433 ( 0.053)   1.000 ( 0.890)
    """,
    re.VERBOSE,
)


def find_plays(position: Position, text: str) -> FoundPlays:
    """Read BGBlitz's ranking. Raises `InputError` if a play is unreadable or illegal."""
    rows = list(_PLAY.finditer(text))
    plays = [
        PastedPlay(read_play(position, row["moves"]), read_equity(row["equity"]), depth="")
        for row in rows
    ]
    return FoundPlays(plays, rows[-1].end() if rows else 0)


def find_cube(text: str) -> FoundCube | None:
    """Return the three cube rows under the heading `EMG`, or `None` if there are none."""
    rows = _CUBE.search(text)
    return FoundCube(cube_in_any_order(rows, separator="/"), rows.end()) if rows else None
