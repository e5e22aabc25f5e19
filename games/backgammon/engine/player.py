"""The bot's backgammon. It is given a position and nothing else, so it cannot see coming rolls."""

import random
from dataclasses import replace

from games.backgammon.analysis import CubeAction
from games.backgammon.board import Side
from games.backgammon.engine.search import analyze_cube, analyze_plays, rank_at_one_ply
from games.backgammon.position import Position
from games.backgammon.rules import Play
from games.levels import Level

_DOUBLES = (CubeAction.TAKE, CubeAction.PASS)
_NOISE = {"easy": 0.4, "medium": 0.1}  # the spread of the error added to each equity


def choose_play(position: Position, level: Level, seed: int) -> Play:
    """Choose a play for the rolled dice. Below `hard` it adds random errors, from `seed`."""
    if level == "hard":
        return analyze_plays(position).ranked[0].play
    rng = random.Random(seed)
    return max(rank_at_one_ply(position), key=lambda r: r.equity + rng.gauss(0, _NOISE[level])).play


def accepts_or_doubles(position: Position, level: Level, resigner: Side | None = None) -> bool:
    """Decide whether to accept the resignation, to take the double, or else to double.

    A resignation is by `resigner`, or by default by the player on roll.
    """
    if position.resignation:
        return _accepts_resignation(position, resigner or position.turn)
    cube = analyze_cube(position, plies=3 if level == "hard" else 2)
    return cube.should_take if position.offer else cube.action in _DOUBLES


def _accepts_resignation(position: Position, resigner: Side) -> bool:
    if position.resignation * position.cube >= position.away(resigner.other):
        return True
    playing_on = replace(position, resignation=0)
    # A player who has rolled knows more than the position before the roll shows.
    chances = (
        rank_at_one_ply(playing_on)[0] if position.dice else analyze_cube(playing_on)
    ).chances
    assert chances
    own = chances.turned() if resigner is position.turn else chances
    return own.points <= position.resignation + 0.01
