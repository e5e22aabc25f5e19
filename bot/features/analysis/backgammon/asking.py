"""From what somebody asks to the engine's answer, in Discord and in the terminal."""

from asyncio import to_thread

from bot.core.replies import Reply
from bot.features.analysis.backgammon.replies import cube_reply, plays_reply
from bot.features.backgammon.replies import caption, read_options
from bot.workers.engine import ANALYSE_CUBE, ANALYSE_PLAYS, Engine
from games.backgammon.analysis import check_analysable
from games.backgammon.notation import implied_roll
from games.backgammon.position import Position, with_dice, write_dice
from games.backgammon.rules import Play, legal_plays


def read_question(
    position: Position | str | None, moves: str | None, dice: str | None
) -> tuple[Position, Play | None]:
    """The position, with its roller as White, and the play to rate: the last of `moves`.

    Raises `InputError` for a wrong option, or a position that the engine cannot rate.
    """
    start, turns = read_options(position, moves, dice)
    before, play = turns[-1] if turns else (start, None)
    if play and not before.dice:
        before = with_dice(before, implied_roll(before, play))
    check_analysable(before)
    return before.for_roller(), play


async def analysis(engine: Engine, user_id: int, position: Position, asked: Play | None) -> Reply:
    """The best plays, or with no dice the cube action.

    Raises `InputError` for a position that the engine cannot rate, and whatever `Engine.run` does.
    """
    check_analysable(position)
    if not position.dice:
        return cube_reply(position, await engine.run(ANALYSE_CUBE(position), user_id))
    if await to_thread(legal_plays, position) == [Play()]:
        blocked = f"{position.turn} cannot move with {write_dice(position.dice)}"
        return Reply(f"{blocked}, so there is nothing to choose.\n{caption(position)}")
    return plays_reply(position, await engine.run(ANALYSE_PLAYS(position, asked), user_id))
