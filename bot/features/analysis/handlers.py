"""What `/analyze` and the Analyze button do."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Control, Request
from bot.core.replies import Reply, action
from bot.core.sharing import privately, shared_by
from bot.features.analysis.replies import cube_reply, plays_reply
from bot.features.backgammon.controls import show_privately
from bot.features.backgammon.packing import unpack, unpack_play
from bot.features.backgammon.replies import caption, read_options
from bot.workers.engine import Engine
from games.backgammon.analysis import check_analysable
from games.backgammon.notation import implied_roll
from games.backgammon.position import Position, with_dice, write_dice
from games.backgammon.rules import Play, apply_play, legal_plays


def read_question(
    position: str | None, moves: str | None, dice: str | None
) -> tuple[Position, Play | None]:
    """Of several turns, the last is the one that is asked about."""
    before, play = read_options(position, moves, dice)
    if play and not before.dice:
        before = with_dice(before, implied_roll(before, play))
    check_analysable(before)
    return before.for_roller(), play


async def analysis(engine: Engine, user_id: int, position: Position, asked: Play | None) -> Reply:
    check_analysable(position)
    if not position.dice:
        return cube_reply(position, await engine.cube(user_id, position))
    if await to_thread(legal_plays, position) == [Play()]:
        blocked = f"{position.turn} cannot move with {write_dice(position.dice)}"
        return Reply(f"{blocked}, so there is nothing to choose.\n{caption(position)}")
    return plays_reply(position, await engine.plays(user_id, position, asked))


async def analyze(
    request: Request, position: str | None, moves: str | None, dice: str | None
) -> Reply:
    question = await to_thread(read_question, position, moves, dice)
    request.services.thinkers.allowance.check(request.user_id)  # a refusal needs no public notice
    await request.conversation.progress()
    return await analysis(request.services.engine, request.user_id, *question)


async def _pressed(request: Request, packed: str) -> Reply:
    """Here the play in `packed` is the one to rate, not the one that led to the position."""
    position, asked = unpack(packed)
    await request.conversation.progress()
    reply = await analysis(request.services.engine, request.user_id, position, asked)
    return replace(privately(reply, action("analyze.share", packed)), replaces=False)


async def _share(request: Request, packed: str) -> Reply:
    reply = await analysis(request.services.engine, request.user_id, *unpack(packed))
    return shared_by(reply, request.user_name)


async def _show(request: Request, packed: str) -> Reply:
    position, play = unpack(packed)[0].for_roller(), unpack_play(request.chosen)
    reply = await show_privately(request, apply_play(position, play), play, "picture")
    return replace(reply, replaces=False)  # the list stays, to choose from again


CONTROLS: dict[str, Control] = {"analyze": _pressed, "analyze.share": _share, "analyze.show": _show}
