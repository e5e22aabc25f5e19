"""The analysis that GNU Backgammon 1.x keeps in an SGF node."""

import re

from games.backgammon.analysis import Chances, CubeAnalysis, MatchChances
from games.backgammon.files.sgf_nodes import Node, value, written_play
from games.backgammon.notation import read_play
from games.backgammon.pasted import PastedPlay
from games.backgammon.position import Position
from games.errors import InputError

_NUMBER = r"-? \d{1,3} (?: \. \d+ )? (?: e-\d+ )?"
_SKIPPED = rf"(?: {_NUMBER} \s+ )"
_RATED_PLAY = re.compile(
    rf"""
    (?P<letters> [a-z]{{2,8}} ) \s+ (?:
        # lpab E ver 3 0.496 0.141 0.006 0.135 0.006 -0.005 2C
        E\ ver\ 3 \s+ {_SKIPPED}{{5}} (?P<evaluated> {_NUMBER} ) \s+ (?P<plies> \d )
        # lpab X ver 3 Score -0.005
      | X\ ver\ 3\ Score \s+ (?P<rolled_out> {_NUMBER} ) \s
    )
    """,
    re.VERBOSE,
)
# No double and the take each have five chances, a cubeless equity, and then the figure that counts.
_EVALUATED_CUBE = re.compile(
    rf"""
    E\ ver\ 3 \s+ (?P<plies> \d ) C \s+ {_SKIPPED}{{3}}      # E ver 3 2C 1 0.000000 1
    (?P<cubeless> {_SKIPPED}{{6}} ) (?P<no_double> {_NUMBER} ) \s+
    {_SKIPPED}{{6}} (?P<take> {_NUMBER} ) \Z
    """,
    re.VERBOSE,
)
_ROLLED_OUT_CUBE = re.compile(
    rf"""
    X\ ver\ 3\ Eq\ Trials\ \d+ \s+                          # X ver 3 Eq Trials 1296
    NoDouble\ Output \s+ {_SKIPPED}{{6}} (?P<no_double> {_NUMBER} ) \s+ StdDev \s+ {_SKIPPED}{{7}}
    DoubleTake\ Output \s+ {_SKIPPED}{{6}} (?P<take> {_NUMBER} ) \s
    """,
    re.VERBOSE,
)


def ranking(position: Position, node: Node, colour: str) -> tuple[PastedPlay, ...]:
    """Read the plays in the file's order, up to the first that cannot be read."""
    ranked = []
    for text in node.get("A", [])[1:]:  # the first value says which one was played
        if not (row := _RATED_PLAY.match(text)):
            break
        try:
            play = read_play(position, written_play(row["letters"], colour))
        except InputError:
            break
        equity = float(row["evaluated"] or row["rolled_out"])
        ranked.append(PastedPlay(play, equity, _depth(row)))
    return tuple(ranked)


def cube_analysis(position: Position, node: Node) -> tuple[CubeAnalysis | MatchChances | None, str]:
    """Read the doubler's figures and their depth. In a match, the file has no equities."""
    text = value(node, "DA")
    if not (row := _EVALUATED_CUBE.match(text) or _ROLLED_OUT_CUBE.match(text)):
        return None, ""
    no_double, take = float(row["no_double"]), float(row["take"])
    if not position.length:
        return CubeAnalysis(no_double, take, 1), _depth(row)
    cubeless = None
    if figures := row.groupdict().get("cubeless"):
        win, gammon, backgammon, lose_gammon, lose_backgammon, equity = map(float, figures.split())
        cubeless = Chances(win, gammon, lose_gammon, backgammon, lose_backgammon), equity
    return MatchChances(no_double, take, cubeless), _depth(row)


def _depth(row: re.Match[str]) -> str:
    plies = row.groupdict().get("plies")
    return f"{plies}-ply" if plies else "Rollout"
