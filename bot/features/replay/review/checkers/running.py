"""Has the search rate a game, a few moves at a time."""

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
from bot.features.kinds.checkers.stored import load_written
from bot.features.replay.review import BATCH
from bot.features.replay.review.checkers.result import GameReview
from bot.workers.job import Job
from bot.workers.pool import Line, Pool
from games.checkers.engine.review import Verdict, decisions, judge
from games.checkers.inference import play_through
from games.checkers.tags import players
from games.counting import counted
from games.errors import InputError

_JUDGE = Job(judge, seconds=120)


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
    batches = (moves[start : start + BATCH] for start in range(0, len(moves), BATCH))
    verdicts: list[Verdict] = []

    async def work() -> None:
        nonlocal reported
        for batch in batches:
            verdicts.extend(await pool.run(_JUDGE(batch), user_id, line=Line.BACKGROUND))
            if time.monotonic() - started + waited >= TIME_LIMIT:
                return
            if time.monotonic() - reported > REPORT_EVERY:
                reported = time.monotonic()
                await progress(progress_bar("Reviewing", len(verdicts) / len(moves)))

    await progress(progress_bar("Reviewing", 0))
    await side_by_side(work)
    remark = f"⚠ The record cannot be followed past move {len(line.moves)}." if line.fault else ""
    if left := len(moves) - len(verdicts):
        remark = f"⚠ Time ran out, and the last {counted(left, 'move')} went unrated."
    first, names = line.variant.first, players(game.tags)
    return GameReview(
        players={side: names.get(side, "") for side in (first, first.other)},
        mistakes=sorted((m for _, m in verdicts if m), key=lambda mistake: mistake.number),
        depth=median_low(depth for depth, _ in verdicts),
        remark=remark,
        is_whole=not left,
    )
