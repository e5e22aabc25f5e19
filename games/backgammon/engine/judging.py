"""Rates the decisions of a recorded game."""

from collections.abc import Sequence

from games.backgammon.board import Side
from games.backgammon.engine.search import analyse_cube, analyse_plays, same_play, screen
from games.backgammon.match.record import Act, Turn
from games.backgammon.match.review import Verdict

_SUSPECT = 0.005  # a play that screens this far behind the best is searched
_CLOSE_CUBE = 0.2  # a no double that is clearer than this does not count as a decision


def judge(turns: Sequence[tuple[int, int, Turn]]) -> list[Verdict]:
    """Each turn comes with its game's and its own number."""
    verdicts = []
    for game, move, turn in turns:
        if turn.act is not Act.PLAY or turn.could_double:
            verdicts += _cube(game, move, turn)
        if turn.act is Act.PLAY and turn.play:
            verdicts.append(_play(game, move, turn))
    return verdicts


def _play(game: int, move: int, turn: Turn) -> Verdict:
    position, play = turn.position, turn.play
    assert play
    screened = screen(position)
    best, made = screened[0], same_play(position, play, screened)
    if best.equity - made.equity > _SUSPECT:
        analysis = analyse_plays(position, play, fewest=1)
        best, made = analysis.ranked[0], analysis.asked or made
    else:
        best = made
    chance = made.chances.win if position.turn is Side.WHITE else 1 - made.chances.win
    loss = best.equity - made.equity if len(screened) > 1 else None
    return Verdict(game, move, position.turn, loss, str(play), str(best.play), chance)


def _cube(game: int, move: int, turn: Turn) -> list[Verdict]:
    # A shallower look would save little: most of this call is a fixed cost.
    cube, side = analyse_cube(turn.position), turn.position.turn
    if turn.act in (Act.TAKE, Act.PASS):
        loss = (cube.take if turn.act is Act.TAKE else cube.drop) - cube.doubled
        return [
            Verdict(game, move, side.other, loss, turn.act, "take" if cube.should_take else "pass")
        ]
    doubled, gain = turn.act is Act.DOUBLE, cube.doubled - cube.no_double
    if not doubled and gain < -_CLOSE_CUBE:
        return []
    names = ("no double", "double")
    loss = max(-gain if doubled else gain, 0)
    return [Verdict(game, move, side, loss, names[doubled], names[gain > 0])]
