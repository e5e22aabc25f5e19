"""One round of a rollout. Its number seeds the dice, so every play meets the same ones."""

from games.backgammon.engine import sage
from games.backgammon.engine.search import after_play, rank_at_one_ply, same_play
from games.backgammon.position import Position
from games.backgammon.rollout import Estimate
from games.backgammon.rules import Play, apply_play


def roll_out(position: Position, play: Play | None, number: int) -> tuple[Estimate, ...]:
    """Return the roller's equity after the play, or with none after no double and after a take."""
    if play is None:
        return sage.cube_round(position, number)
    if apply_play(position, play).result:
        return (Estimate(same_play(position, play, rank_at_one_ply(position)).equity, 0),)
    return (sage.play_round(position, after_play(position, play), number),)
