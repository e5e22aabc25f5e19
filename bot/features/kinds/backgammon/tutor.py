"""The tutor's word on a play or a cube action. It is given the position, and no dice to come."""

from dataclasses import replace
from functools import partial

from bot.core.markdown import code_block
from bot.core.replies import Reply, Row
from bot.core.styles import View
from bot.features.analysis.backgammon.replies import cube_table
from bot.features.backgammon.played import played_reply
from bot.features.backgammon.replies import board_reply
from bot.features.kinds.table import Advice
from bot.workers.engine import ANALYSE_CUBE, ANALYSE_PLAYS, Engine
from games.backgammon.analysis import is_error
from games.backgammon.cube_words import proper_cube_action
from games.backgammon.position import Position
from games.backgammon.rules import Play


async def on_play(engine: Engine, user_id: int, position: Position, play: Play) -> Advice | None:
    """`None` unless it is an error. Raises as `Engine.run` does."""
    analysis = await engine.run(ANALYSE_PLAYS(position, (play,)), user_id)
    best = analysis.ranked[0]
    if not is_error(loss := best.equity - analysis.asked[0].equity):
        return None
    draw = partial(played_reply, position, [("Best", best.play)])
    return Advice(f"`{play}` costs {loss:.3f}.", f"Best is `{best.play}`.", draw)


async def on_cube(engine: Engine, user_id: int, position: Position, *, yes: bool) -> Advice | None:
    """Yes takes an offered cube, or else doubles. Raises as `Engine.run` does."""
    cube = await engine.run(ANALYSE_CUBE(replace(position, offer=None)), user_id)
    if position.offer:
        made, loss = "Taking" if yes else "Passing", cube.takers_loss(takes=yes)
    else:
        made, loss = "Doubling" if yes else "Not doubling", cube.doublers_loss(doubles=yes)
    if not is_error(loss):
        return None

    def draw(text: str, view: View, rows: tuple[Row, ...]) -> Reply:
        return board_reply(position, text, view, rows=rows)

    best = (
        f"For {position.turn}: **{proper_cube_action(position, cube)}**\n"
        f"{code_block(cube_table(position, cube))}"
    )
    return Advice(f"{made} costs {loss:.3f}.", best, draw)
