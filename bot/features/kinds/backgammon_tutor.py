"""The tutor's warnings in backgammon."""

from dataclasses import replace
from functools import partial

from bot.core.replies import Reply, Row
from bot.core.styles import View
from bot.features.boards.backgammon import board_reply, played_reply
from bot.features.kinds.table import Advice
from bot.workers.engine import ANALYZE_CUBE, ANALYZE_PLAYS, MATCH_CHANCES, Engine
from games.backgammon.analysis import is_error
from games.backgammon.board import Side
from games.backgammon.match.record import Act, Turn
from games.backgammon.position import Position
from games.backgammon.rules import Play


async def on_play(engine: Engine, user_id: int, position: Position, play: Play) -> Advice | None:
    """Warn about a play if it is an error. Raises as `Engine.run` does."""
    analysis = await engine.run(ANALYZE_PLAYS(position, (play,)), user_id)
    best, made = analysis.ranked[0], analysis.asked[0]
    if not is_error(best.equity - made.equity):
        return None
    cost = await _cost(engine, user_id, position, position.turn, (best.equity, made.equity))
    draw = partial(played_reply, position, [("Best", best.play)])
    return Advice(f"Your play `{play}` {cost}.", f"The best play is `{best.play}`.", draw)


async def on_cube(engine: Engine, user_id: int, position: Position, *, yes: bool) -> Advice | None:
    """Warn about a cube error. Yes takes an offered cube, or else doubles."""
    cube = await engine.run(ANALYZE_CUBE(replace(position, offer=None)), user_id)
    if position.offer:
        side, loss = position.turn.other, cube.takers_loss(takes=yes)
        made, best = ("Taking", "You should pass.") if yes else ("Passing", "You should take.")
        equities = cube.doubled, cube.doubled + loss
    else:
        side, loss = position.turn, cube.doublers_loss(doubles=yes)
        answer = "take" if cube.should_take else "pass"
        made, best = "Not doubling", f"You should double, and I should {answer}."
        if yes:
            why = "not strong enough" if cube.should_take else "too good, so play for a gammon"
            made, best = "Doubling", f"You should not double. Your position is {why}."
        most = max(cube.doubled, cube.no_double)
        equities = most, most - loss
    if not is_error(loss):
        return None

    def draw(text: str, view: View, rows: tuple[Row, ...]) -> Reply:
        return board_reply(position, text, view, rows=rows, numbers=side, bottom=side)

    return Advice(f"{made} {await _cost(engine, user_id, position, side, equities)}.", best, draw)


async def _cost(
    engine: Engine, user_id: int, position: Position, side: Side, equities: tuple[float, float]
) -> str:
    """Say what `side` loses, from the roller's equities after the best choice and after its own.

    The chance to win the match follows from the equity, so it counts gammons and the cube.
    """
    rated = [(Turn(position, Act.END), equity) for equity in equities]
    whites = await engine.run(MATCH_CHANCES(rated), user_id)
    own = (chance if side is Side.WHITE else 1 - chance for chance in whites)
    best, made = (round(100 * min(max(0, chance), 1), 1) for chance in own)
    lowers = f"lowers your chance to win the {'game' if position.length == 1 else 'match'} by"
    if best == made:
        return f"{lowers} less than 0.1 percentage points"
    return f"{lowers} **{best - made:.1f} percentage points**, from {best:.1f}% to {made:.1f}%"
