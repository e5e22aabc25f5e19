"""Has the engine rate a match, a few turns at a time."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from bot.core.pace import (
    REPORT_EVERY,
    TIME_LIMIT,
    progress_bar,
    side_by_side,
)
from bot.core.replies import Progress
from bot.features.kinds.backgammon.stored import load_game
from bot.features.replay.review.backgammon.chances import with_match_chances
from bot.features.replay.review.backgammon.result import Review
from bot.workers.engine import JUDGE, Engine
from bot.workers.pool import Line, WorkerError
from games.backgammon.analysis import MAX_AWAY
from games.backgammon.match.review import can_be_judged
from games.counting import counted
from games.errors import InputError

_BATCH = 4  # turns a job, and so the longest that a single analysis has to wait
_MOST_FAILURES = 5


async def _forget(_: Review) -> None:
    """For the terminal, which stores nothing."""


async def review_match(
    engine: Engine,
    user_id: int,
    stored_games: Sequence[str],
    progress: Progress,
    *,
    earlier: Review | None = None,
    save: Callable[[Review], Awaitable[None]] = _forget,
    waited: float = 0,
) -> Review:
    """Goes on from an `earlier` review that was cut short, and has `save` keep what it finds.

    `waited` is the seconds of the time limit that are used up. Raises `InputError` if no turn can
    be rated.
    """
    started = reported = time.monotonic()
    await engine.check(user_id)
    games = await asyncio.to_thread(lambda: [load_game(game) for game in stored_games])
    turns = [
        (number, move, turn)
        for number, (game, _) in enumerate(games, 1)
        for move, turn in enumerate(game.turns, 1)
        if can_be_judged(turn)
    ]
    if not turns:
        raise InputError(
            f"The engine can rate nothing here: it needs a score within {MAX_AWAY} points."
        )
    is_far = turns[0][0] > 1 and games[0][0].turns[0].position.length > MAX_AWAY
    remark = f"Games with a side over {MAX_AWAY} points away are left out." if is_far else ""
    verdicts = list(earlier.verdicts) if earlier else []
    pending = set(earlier.pending) if earlier else {turn[:2] for turn in turns}
    left = [turn for turn in turns if turn[:2] in pending]
    batches = (left[start : start + _BATCH] for start in range(0, len(left), _BATCH))
    players, numbers = list(games[0][1].values()), [game.numbers for game, _ in games]
    failures = 0

    def so_far() -> Review:
        ordered = sorted(verdicts, key=lambda verdict: (verdict.game, verdict.move))
        source = earlier.source if earlier else "engine"
        return Review(players, ordered, numbers, remark, sorted(pending), source)

    async def work() -> None:
        nonlocal reported, failures
        for batch in batches:
            if time.monotonic() - started + waited >= TIME_LIMIT or failures >= _MOST_FAILURES:
                return
            try:
                verdicts.extend(await engine.run(JUDGE(batch), user_id, line=Line.BACKGROUND))
                pending.difference_update(turn[:2] for turn in batch)
            except WorkerError:  # it is in the log, and costs only these turns
                failures += 1
            if time.monotonic() - reported > REPORT_EVERY:
                reported = time.monotonic()
                await save(so_far())
                await progress(progress_bar("Reviewing", 1 - len(pending) / len(turns)))

    await progress(progress_bar("Reviewing", 1 - len(pending) / len(turns)))
    await side_by_side(work)
    review = await with_match_chances(engine, user_id, so_far(), stored_games)
    await save(review)
    if review.is_whole:
        return review
    why = "The engine failed on some moves" if failures else "Time ran out"
    gap = f"⚠ {why}: {len(pending)} of {counted(len(turns), 'turn')} are not rated yet."
    return replace(review, remark=f"{remark} {gap} Review it again for the rest.".strip())
