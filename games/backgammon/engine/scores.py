"""One decision at many match scores."""

from dataclasses import replace

from games.backgammon.analysis import MAX_AWAY, CubeAnalysis
from games.backgammon.engine.search import analyze_cube, analyze_plays
from games.backgammon.position import Position
from games.backgammon.rules import Play
from games.errors import InputError

Away = tuple[int, int]
"""The points that the roller needs, and those that the opponent does. `MONEY` is neither."""

MONEY: Away = (0, 0)
_COLUMNS = 6  # as many as fit a phone


def grid_points(cube: int) -> list[int]:
    """Choose the scores to show: where a win, gammon or redouble just ends the match, or not."""
    points = {cube, cube + 1, 2 * cube, 2 * cube + 1, 3 * cube + 1, 4 * cube + 1, 6 * cube + 1}
    return sorted(each for each in points if each <= MAX_AWAY)[:_COLUMNS]


def plays_by_score(position: Position) -> dict[Away, dict[Play, float]]:
    """Rate the two best plays at each score. Raises as `_at_each_score` does.

    A side that needs one point is in the Crawford game, unless the cube is turned or unused.
    """
    found = {}
    for away, at_score in _at_each_score(position).items():
        is_crawford = at_score.at_match_point and at_score.cube == 1 and not at_score.is_cubeless
        ranked = analyze_plays(replace(at_score, crawford=is_crawford)).ranked
        found[away] = {rated.play: rated.equity for rated in ranked[:2]}
    return found


def cube_by_score(position: Position) -> dict[Away, CubeAnalysis]:
    """Rate the cube at each score where it is live, after the Crawford game.

    Raises `InputError` if the opponent owns the cube, and as `_at_each_score` does.
    """
    if position.cube_owner is position.turn.other:
        raise InputError(
            f"{position.cube_owner} owns the cube, so {position.turn} cannot double at any score."
        )
    scores = _at_each_score(position).items()
    return {away: analyze_cube(p) for away, p in scores if not p.why_no_double()}


def _at_each_score(position: Position) -> dict[Away, Position]:
    """Put the position at each score.

    Raises `InputError` if the cube is too high for any score that the engine knows.
    """
    if position.cube >= MAX_AWAY:
        raise InputError(
            f"I can analyze matches of up to {MAX_AWAY} points. With the cube at {position.cube}, "
            "this game decides all of them, so there are no scores to compare."
        )
    plain = replace(position.for_roller(), crawford=False, offer=None)
    limit = (position if position.is_cubeless else Position()).cube_limit
    ruleless = replace(plain, jacoby=False, beavers=False, cube_limit=limit)
    points = grid_points(position.cube)
    return {MONEY: replace(ruleless if plain.length else plain, length=0, score=(0, 0))} | {
        (own, other): replace(ruleless, length=MAX_AWAY, score=(MAX_AWAY - own, MAX_AWAY - other))
        for own in points
        for other in points
    }
