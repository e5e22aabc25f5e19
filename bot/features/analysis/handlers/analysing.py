"""What `/analyze` does, and the controls that answer at once."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from bot.chat.request import Request, Upload
from bot.chat.views import command_view, pressed_view
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.features.analysis.backgammon.asking import STUDIES, Answering, analysis
from bot.features.analysis.backgammon.question import Question, read_question, unpacked
from bot.features.analysis.checkers.asking import (
    moves_analysis,
    read_moves_question,
    unpacked_question,
)
from bot.features.analysis.checkers.stepping import step_reply
from bot.features.analysis.controls import (
    OpenLine,
    OpenStudy,
    ShareAnalysis,
    ShareMoves,
    ShareStudy,
    ShowPlay,
    ShowStep,
)
from bot.features.backgammon.controls import Analyze
from bot.features.backgammon.files import typed_or_attached
from bot.features.backgammon.packing import unpack, unpack_play
from bot.features.backgammon.replies import private_reply
from bot.features.checker.controls import AnalyzeMoves
from games.backgammon.files.saved import bare
from games.backgammon.rules import apply_play


async def analyze(
    request: Request,
    position: str | None,
    file: Upload | None,
    moves: str | None,
    dice: str | None,
    variant: str | None,
) -> Reply:
    """Takes the options of `/analyze`. Raises `InputError` for a wrong one, or as pools do."""
    engine, user_id = request.services.engine, request.user_id
    given = await typed_or_attached(request, position, file)
    if isinstance(given, Reply):
        return given
    if checkers := await to_thread(read_moves_question, bare(given), moves, dice, variant):
        answer = partial(moves_analysis, engine.pool, user_id, checkers)
    else:
        question = await to_thread(read_question, bare(given), moves, dice)
        answering = STUDIES["vs"] if len(question.plays) > 1 else partial(analysis, given=given)
        answer = partial(_answer, request, answering, question)
    engine.pool.allowance.check(user_id)  # a refusal needs no public notice
    await request.conversation.progress()
    return await answer()


async def analyze_privately(request: Request, pressed: Analyze) -> Reply:
    """The analysis in a message of its own, with a Share button."""
    await request.conversation.progress()
    reply = await _answer(request, analysis, unpacked(pressed.packed))
    return replace(privately(reply, ShareAnalysis(pressed.packed)), replaces=False)


async def share(request: Request, pressed: ShareAnalysis) -> Reply:
    """The analysis for everybody, with the presser's name under it."""
    reply = await _answer(request, analysis, unpacked(pressed.packed))
    return shared_by(reply, request.user_name)


async def open_study(request: Request, used: OpenStudy) -> Reply:
    """A button gives a message of its own. A menu changes the private one that it is on."""
    if not request.chosen:
        await request.conversation.progress()
    plays = request.chosen or used.plays
    reply = await _answer(request, STUDIES[used.study], unpacked(used.packed, plays))
    reply = privately(reply, ShareStudy(used.study, used.packed, plays))
    return replace(reply, replaces=bool(request.chosen))


async def share_study(request: Request, pressed: ShareStudy) -> Reply:
    """The same for everybody, with the presser's name under it."""
    reply = await _answer(request, STUDIES[pressed.study], unpacked(pressed.packed, pressed.plays))
    return shared_by(reply, request.user_name)


async def _answer(request: Request, answering: Answering, question: Question) -> Reply:
    view = await command_view(request, None, "picture")
    return await answering(request.services.engine, request.user_id, question, view)


async def show_play(request: Request, menu: ShowPlay) -> Reply:
    """The board after the chosen play."""
    position, play = unpack(menu.packed)[0], unpack_play(request.chosen)
    view = await command_view(request, None, "picture")
    reply = await to_thread(private_reply, apply_play(position, play), play, view)
    return replace(reply, replaces=False)  # the list stays, to choose from again


async def analyze_moves(request: Request, pressed: AnalyzeMoves) -> Reply:
    """The checkers analysis in a message of its own, with a Share button."""
    await request.conversation.progress()
    reply = privately(await _moves_analysis(request, pressed.packed), ShareMoves(pressed.packed))
    return replace(reply, replaces=False)


async def share_moves(request: Request, pressed: ShareMoves) -> Reply:
    """The checkers analysis for everybody, with the presser's name under it."""
    return shared_by(await _moves_analysis(request, pressed.packed), request.user_name)


async def _moves_analysis(request: Request, packed: str) -> Reply:
    question = await to_thread(unpacked_question, packed)
    return await moves_analysis(request.services.engine.pool, request.user_id, question)


async def open_line(request: Request, used: OpenLine) -> Reply:
    """The board after a line's first move."""
    style = (await command_view(request, None, "picture")).style
    reply = await to_thread(
        step_reply, ShowStep(style, used.packed, used.line or request.chosen, 1)
    )
    return replace(reply, replaces=False)  # the list stays, to choose from again


async def show_step(request: Request, pressed: ShowStep) -> Reply:
    """The step that the button names."""
    view = await pressed_view(request, pressed.style)
    return await to_thread(step_reply, replace(pressed, style=view.style))
