"""From a position or a file to a question, with the engine's help where that is needed."""

from bot.chat.request import Request
from bot.features.quiz.question import Question, from_cube, from_plays, from_ranking
from bot.workers.engine import ANALYSE_CUBE, ANALYSE_PLAYS, AS_EQUITIES
from games.backgammon.analysis import MatchChances, check_analysable
from games.backgammon.answers import check_askable
from games.backgammon.files.saved import SavedPosition
from games.backgammon.position import Position

_FROM_FILE = "From the file's analysis"


async def engines_question(request: Request, position: Position, note: str = "") -> Question:
    """Raises `InputError` if the position holds no decision that the engine can rate."""
    check_askable(position)
    await request.conversation.progress()
    engine, user_id = request.services.engine, request.user_id
    if position.dice:
        return from_plays(position, await engine.run(ANALYSE_PLAYS(position), user_id), note)
    return from_cube(position, await engine.run(ANALYSE_CUBE(position), user_id), note=note)


async def files_question(request: Request, saved: SavedPosition) -> Question | None:
    """`None` if the file's own analysis offers no choice."""
    position, cube = saved.position, saved.cube
    if len(saved.plays) > 1:
        return from_ranking(position, saved.plays, _FROM_FILE, saved.comment)
    if cube is None or position.why_no_double():
        return None
    source = [_FROM_FILE, saved.cube_depth]
    if isinstance(cube, MatchChances):
        check_analysable(position)
        cube = await request.services.engine.run(AS_EQUITIES(position, cube), request.user_id)
        source.append("as equities by the Kazaross XG2 table")
    return from_cube(position, cube, ", ".join(filter(None, source)), saved.comment)
