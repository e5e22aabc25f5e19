"""What `/analyze` and the Analyze button do."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request, Upload
from bot.chat.views import command_view
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.features.analysis.asking import analysis, read_question
from bot.features.analysis.controls import ShareAnalysis, ShowPlay
from bot.features.backgammon.controls import Analyze
from bot.features.backgammon.files import typed_or_attached
from bot.features.backgammon.packing import unpack, unpack_play
from bot.features.backgammon.replies import private_reply
from games.backgammon.rules import apply_play


async def analyze(
    request: Request, position: str | None, file: Upload | None, moves: str | None, dice: str | None
) -> Reply:
    """Takes the options of `/analyze`. Raises as `read_question` and `analysis` do."""
    engine = request.services.engine
    given = await typed_or_attached(request, position, file)
    if isinstance(given, Reply):
        return given
    question = await to_thread(read_question, given, moves, dice)
    engine.pool.allowance.check(request.user_id)  # a refusal needs no public notice
    await request.conversation.progress()
    return await analysis(engine, request.user_id, *question)


async def analyze_privately(request: Request, pressed: Analyze) -> Reply:
    """The analysis in a message of its own, with a Share button."""
    await request.conversation.progress()
    reply = await analysis(request.services.engine, request.user_id, *unpack(pressed.packed))
    return replace(privately(reply, ShareAnalysis(pressed.packed)), replaces=False)


async def share(request: Request, pressed: ShareAnalysis) -> Reply:
    """The analysis for everybody, with the presser's name under it."""
    reply = await analysis(request.services.engine, request.user_id, *unpack(pressed.packed))
    return shared_by(reply, request.user_name)


async def show_play(request: Request, menu: ShowPlay) -> Reply:
    """The board after the chosen play."""
    position, play = unpack(menu.packed)[0].for_roller(), unpack_play(request.chosen)
    view = await command_view(request, None, "picture")
    reply = await to_thread(private_reply, apply_play(position, play), play, view)
    return replace(reply, replaces=False)  # the list stays, to choose from again
