"""The engine's review of the decisions in a recorded game."""

from collections.abc import Sequence
from dataclasses import replace

from games.backgammon.analysis import PLIES, is_error
from games.backgammon.engine import sage
from games.backgammon.engine.rolls import luck
from games.backgammon.engine.search import (
    SHORTLIST,
    analyze_plays,
    contenders,
    rank_at_depth,
    rank_at_one_ply,
    same_play,
)
from games.backgammon.match.record import Act, Turn
from games.backgammon.match.review import NO_CHOICE, Verdict, cube_verdict, for_white

_CONTENDER = 0.03  # narrower than in an analysis, as a match has hundreds of plays
_FAR_FROM_A_DOUBLE = 0.15  # at 2-ply, beyond which another ply finds no double either


def judge(turns: Sequence[tuple[int, int, Turn]]) -> list[Verdict]:
    """Rate each turn, which comes with its game's number and its own."""
    verdicts = []
    for game, move, turn in turns:
        if turn.act is not Act.PLAY or turn.could_double:
            verdicts.append(_cube(game, move, turn))
        if turn.act is Act.PLAY and turn.play:
            verdicts.append(_play(game, move, turn))
    return verdicts


def match_chances(rated: Sequence[tuple[Turn, float]]) -> list[float]:
    """Return White's chance to win the match in each turn, from the roller's equity."""
    return [for_white(turn, sage.match_chance(turn.position, equity)) for turn, equity in rated]


def _play(game: int, move: int, turn: Turn) -> Verdict:
    position, play = turn.position, turn.play
    assert play
    assert position.dice
    screened = rank_at_one_ply(position)
    looked_at = [*screened[:SHORTLIST], same_play(position, play, screened), screened[-1]]
    ranked = rank_at_depth(position, looked_at, PLIES - 1)
    is_decision = ranked[0].equity - ranked[-1].equity >= NO_CHOICE
    close, made = contenders(ranked[:4], _CONTENDER), same_play(position, play, ranked)
    if is_decision and close != [made]:  # a play with no rival needs no more depth
        ranked = rank_at_depth(position, [*close, made], PLIES)
        made = same_play(position, play, ranked)
    if is_error(ranked[0].equity - made.equity):  # readers will press Analyze, which must agree
        ranked = list(analyze_plays(position, (play,)).ranked)
    return Verdict(
        game=game,
        move=move,
        side=position.turn,
        loss=ranked[0].equity - made.equity if is_decision else None,
        made=str(play),
        best=str(ranked[0].play),
        chance=for_white(turn, made.chances.win),
        equity=made.equity,
        luck=luck(position, is_opening=move == 1 and position.dice[0] != position.dice[1]),
    )


def _cube(game: int, move: int, turn: Turn) -> Verdict:
    position = replace(turn.position, dice=None, offer=None)
    cube = sage.cube(position, PLIES - 1)
    if turn.act is not Act.PLAY or cube.no_double - cube.doubled < _FAR_FROM_A_DOUBLE:
        cube = sage.cube(position, PLIES)
    assert cube.chances
    return cube_verdict(game, move, turn, cube, cube.chances.win)
