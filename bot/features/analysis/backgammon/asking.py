"""From a question to the engine's answer, in Discord and in the terminal."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable

from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.analysis.backgammon.question import Question
from bot.features.analysis.backgammon.replies import cube_reply, plays_reply
from bot.features.analysis.backgammon.studies.compare import comparison
from bot.features.analysis.backgammon.studies.more import more_plays
from bot.features.analysis.backgammon.studies.rolls import rolls
from bot.features.analysis.backgammon.studies.scores import scores
from bot.features.analysis.controls import Study
from bot.features.backgammon.replies import caption
from bot.workers.engine import ANALYSE_CUBE, ANALYSE_PLAYS, Engine
from games.backgammon.analysis import check_analysable
from games.backgammon.position import write_dice
from games.backgammon.rules import Play, legal_plays

Answering = Callable[[Engine, int, Question, View], Awaitable[Reply]]
"""Takes the engine, the asker's ID, their question, and how they like their boards."""

STUDIES: dict[Study, Answering] = {
    "more": more_plays,
    "vs": comparison,
    "rolls": rolls,
    "scores": scores,
}


async def analysis(engine: Engine, user_id: int, question: Question, view: View | None) -> Reply:
    """The best plays, or with no dice the cube action. With no `view` there is no board.

    Raises `InputError` for a position that the engine cannot rate, and whatever `Engine.run` does.
    """
    position, plays = question
    check_analysable(position)
    if not position.dice:
        cube = await engine.run(ANALYSE_CUBE(position), user_id)
        return await to_thread(cube_reply, position, cube, view)
    if await to_thread(legal_plays, position) == [Play()]:
        blocked = f"{position.turn} cannot move with {write_dice(position.dice)}"
        return Reply(f"{blocked}, so there is nothing to choose.\n{caption(position)}")
    found = await engine.run(ANALYSE_PLAYS(position, plays), user_id)
    return await to_thread(plays_reply, position, found, view)
