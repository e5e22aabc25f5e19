"""From a position or a file to a question, with the engine's help where that is needed."""

import secrets
from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request
from bot.features.kinds.registry import Kind
from bot.features.quiz.question import (
    Question,
    from_cube,
    from_pasted,
    from_plays,
    from_puzzle,
    from_ranking,
)
from bot.workers.engine import ANALYSE_CUBE, ANALYSE_FULLY, AS_EQUITIES, FIND_PUZZLE, Engine
from bot.workers.job import Job
from bot.workers.pool import Line
from games.backgammon.analysis import MatchChances, check_analysable
from games.backgammon.answers import check_askable
from games.backgammon.files.saved import SavedPosition
from games.backgammon.pasted import holds_analysis, read_analysis
from games.backgammon.position import Position
from games.backgammon.reading import read_position
from games.checkers import position as checkers
from games.checkers.engine.puzzles import find_puzzle, puzzle_from
from games.checkers.pasted import holds_checkers, holds_solution
from games.checkers.reading import read_line
from games.checkers.rules import Move
from games.checkers.variants import Variant
from games.collection import with_comment
from games.errors import InputError

_FROM_FILE = "From the file's analysis"
_PUZZLE_FROM = Job(puzzle_from, seconds=120)
FIND_SHOT = Job(find_puzzle, seconds=120)


async def engines_question(request: Request, position: Position, note: str = "") -> Question:
    """Raises `InputError` if the position holds no decision that the engine can rate."""
    check_askable(position)
    await request.conversation.progress()
    engine, user_id = request.services.engine, request.user_id
    if position.dice:
        return from_plays(position, await engine.run(ANALYSE_FULLY(position), user_id), note)
    return from_cube(position, await engine.run(ANALYSE_CUBE(position), user_id), note=note)


async def typed_question(request: Request, text: str, kind: Kind | None) -> Question:
    """On a position of any game, or a pasted analysis. The words around it become the note.

    Raises `InputError` if it gives no question.
    """
    question = await _bare_question(request, text, kind)
    return replace(question, note=await to_thread(with_comment, question.note, text))


async def _bare_question(request: Request, text: str, kind: Kind | None) -> Question:
    if await to_thread(holds_checkers, text) or (kind and kind.variant):
        return await moves_question(request, text, kind)
    if holds_analysis(text):
        return from_pasted(await to_thread(read_analysis, text))
    return await engines_question(request, await to_thread(read_position, text))


async def files_question(request: Request, saved: SavedPosition) -> Question | None:
    """`None` if the file's own analysis offers no choice, or rests on an unknown match table."""
    position, cube = saved.position, saved.cube
    if len(saved.plays) > 1:
        return from_ranking(position, saved.plays, _FROM_FILE, saved.comment)
    if cube is None or position.why_no_double():
        return None
    source = [_FROM_FILE, saved.cube_depth]
    if isinstance(cube, MatchChances):
        check_analysable(position)
        cube = await request.services.engine.run(AS_EQUITIES(position, cube), request.user_id)
        if cube is None:
            return None
        source.append("as equities by the Kazaross XG2 table")
    return from_cube(position, cube, ", ".join(filter(None, source)), saved.comment)


async def found_question(
    engine: Engine, user_id: int, variant: Variant | None, line: Line = Line.URGENT
) -> Question:
    """On a position from self-play: a shot in a variant of checkers, or else backgammon."""
    seed = secrets.randbits(32)
    if variant:
        return from_puzzle(await engine.pool.run(FIND_SHOT(variant, seed), user_id, line=line))
    return from_plays(*await engine.run(FIND_PUZZLE(seed), user_id, line=line))


async def moves_question(request: Request, text: str, kind: Kind | None) -> Question:
    """On a checkers position. Moves that follow a FEN are its solution, and are not played.

    Raises `InputError` if it cannot be read, and as `shot_question` does.
    """
    if kind and not kind.variant:
        raise InputError(f"That is checkers, but `game` is {kind.name}. Leave `game` out.")
    line = await to_thread(read_line, text, None, kind.variant if kind else None)
    first = line.positions[0]
    if holds_solution(text) and line.moves and first != checkers.Position.start(line.variant):
        return await shot_question(request, first, line.moves[0])
    return await shot_question(request, line.positions[-1])


async def shot_question(
    request: Request, position: checkers.Position, solution: Move | None = None
) -> Question:
    """Raises `InputError` as `puzzle_from` does."""
    pool = request.services.engine.pool
    pool.allowance.check(request.user_id)
    await request.conversation.progress()
    return from_puzzle(await pool.run(_PUZZLE_FROM(position, solution), request.user_id))
