"""Has the search rate each move of a game."""

import time
from asyncio import to_thread
from statistics import median_low

from bot.core.pace import (
    REPORT_EVERY,
    TIME_LIMIT,
    progress_bar,
    side_by_side,
)
from bot.core.replies import Progress
from bot.features.analysis.checkers.asking import rate_move
from bot.features.kinds.checkers.stored import load_written
from bot.features.replay.review.checkers.result import GameReview
from bot.workers.pool import Line, Pool
from games.checkers.engine.review import Mistake, decisions
from games.checkers.inference import play_through
from games.checkers.tags import players
from games.counting import counted
from games.errors import InputError


async def review_game(
    pool: Pool, user_id: int, stored: str, progress: Progress, *, waited: float = 0
) -> GameReview:
    """`waited` is the seconds of the time limit that are used up.

    Raises `InputError` if the game has no move to rate, and whatever `Pool.run` does.
    """
    started = reported = time.monotonic()
    game = load_written(stored)
    line = await to_thread(play_through, game)
    if not (moves := await to_thread(decisions, line)):
        raise InputError("This game has no move to review: it needs one that was a choice.")
    waiting, depths, mistakes = iter(moves), list[int](), list[Mistake]()

    async def work() -> None:
        nonlocal reported
        for step, _, move in waiting:
            history = line.positions[:step]
            depth, mistake = await rate_move(pool, user_id, history, move, Line.BACKGROUND)
            depths.append(depth)
            if mistake:
                mistakes.append(mistake)
            if time.monotonic() - started + waited >= TIME_LIMIT:
                return
            if time.monotonic() - reported > REPORT_EVERY:
                reported = time.monotonic()
                await progress(progress_bar("Reviewing", len(depths) / len(moves)))

    await progress(progress_bar("Reviewing", 0))
    await side_by_side(work)
    numbers = game.numbers()[: len(line.moves)]
    remark = f"⚠ The record cannot be followed past move {numbers[-1]}." if line.fault else ""
    if left := len(moves) - len(depths):
        remark = f"⚠ Time ran out, and the last {counted(left, 'move')} went unrated."
    first, names = line.variant.first, players(game.tags)
    return GameReview(
        players={side: names.get(side, "") for side in (first, first.other)},
        mistakes=sorted(mistakes, key=lambda mistake: mistake.step),
        numbers=numbers,
        depth=median_low(depths),
        remark=remark,
        is_whole=not left,
    )
