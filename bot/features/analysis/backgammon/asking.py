"""From a question to the engine's answer, in Discord and in the terminal."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from contextlib import suppress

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
from bot.workers.engine import ANALYSE_CUBE, ANALYSE_PLAYS, AS_EQUITIES, Engine
from games.backgammon.analysis import MatchChances, check_analysable
from games.backgammon.files.saved import SavedPosition, read_export
from games.backgammon.pasted import holds_analysis
from games.backgammon.position import Position, write_dice
from games.backgammon.rules import Play, legal_plays
from games.errors import InputError

Answering = Callable[[Engine, int, Question, View], Awaitable[Reply]]
"""Takes the engine, the asker's ID, their question, and how they like their boards."""

STUDIES: dict[Study, Answering] = {
    "more": more_plays,
    "vs": comparison,
    "rolls": rolls,
    "scores": scores,
}


async def analysis(
    engine: Engine,
    user_id: int,
    question: Question,
    view: View | None,
    given: SavedPosition | str | None = None,
) -> Reply:
    """The best plays, or with no dice the cube action. With no `view` there is no board.

    If the file or the text that was `given` has an analysis too, the reply says what that prefers.
    Raises `InputError` for a position that the engine cannot rate, and whatever `Engine.run` does.
    """
    position, plays = question
    check_analysable(position)
    sent = await to_thread(_sent, position, given)
    if not position.dice:
        cube, theirs = await engine.run(ANALYSE_CUBE(position), user_id), sent.cube
        if isinstance(theirs, MatchChances):
            theirs = await engine.run(AS_EQUITIES(position, theirs), user_id)
        return await to_thread(cube_reply, position, cube, view, theirs, sent.cube_depth)
    if await to_thread(legal_plays, position) == [Play()]:
        blocked = f"{position.turn} cannot move with {write_dice(position.dice)}"
        return Reply(f"{blocked}, so there is nothing to choose.\n{caption(position)}")
    found = await engine.run(ANALYSE_PLAYS(position, plays), user_id)
    return await to_thread(plays_reply, position, found, view, sent.plays)


def _sent(position: Position, given: SavedPosition | str | None) -> SavedPosition:
    """It has no analysis unless that is of this very position, which the options may change."""
    if isinstance(given, str) and holds_analysis(given):
        with suppress(InputError):  # the position is good without it
            given = read_export(given)
    if isinstance(given, SavedPosition) and given.position == position:
        return given
    return SavedPosition(position)
