"""The backgammon engine's jobs, and the check that it can run on this machine."""

import asyncio
from contextlib import nullcontext
from typing import TypeVar

from bot.workers.job import Call, Job
from bot.workers.machine import UnavailableError, check_engine_installed
from bot.workers.pool import ILLEGAL_INSTRUCTION, Pool, Priority, WorkerError
from games.backgammon.engine import (
    comparison,
    player,
    puzzles,
    rollouts,
    rolls,
    scores,
    search,
    verdicts,
)
from games.backgammon.position import Position
from games.backgammon.rollout import Estimate
from games.backgammon.rules import Play

T = TypeVar("T")

ANALYZE_PLAYS = Job(search.analyze_plays, seconds=60, is_remembered=True)
ANALYZE_FULLY = Job(search.analyze_fully, seconds=60, is_remembered=True)
ANALYZE_CUBE = Job(search.analyze_cube, seconds=60, is_remembered=True)
COMPARE = Job(comparison.compare, seconds=60, is_remembered=True)
NEXT_ROLLS = Job(rolls.next_rolls, seconds=60, is_remembered=True)
PLAYS_BY_SCORE = Job(scores.plays_by_score, seconds=60, is_remembered=True)
CUBE_BY_SCORE = Job(scores.cube_by_score, seconds=60, is_remembered=True)
AS_EQUITIES = Job(search.as_equities, seconds=60)
FIND_PUZZLE = Job(puzzles.find_puzzle, seconds=60)
FIND_CUBE_PUZZLE = Job(puzzles.find_cube_puzzle, seconds=60)
JUDGE = Job(verdicts.judge, seconds=60)
MATCH_CHANCES = Job(verdicts.match_chances, seconds=60)
CHOOSE_PLAY = Job(player.choose_play, seconds=60)
ACCEPTS_OR_DOUBLES = Job(player.accepts_or_doubles, seconds=60)
_ROLL_OUT = Job(rollouts.roll_out, seconds=60, is_remembered=True)
_TRIAL = Job(search.check, seconds=60)


class Engine:
    """The runner of the jobs above. Checkers needs no bgsage, so it uses `pool` directly."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._has_run = False
        self._last_worker = asyncio.Lock()

    async def check(self, user_id: int) -> None:
        """Check that the engine runs here. Raises `UnavailableError`, or as `Pool.run` does."""
        if self._has_run:
            return
        check_engine_installed()
        try:
            await self.pool.run(_TRIAL(), user_id)
        except WorkerError as error:
            if cause := _lasting_cause(error):
                raise UnavailableError("The backgammon engine", cause) from error
            raise  # killed or slow this once, which says nothing of the next time
        self._has_run = True

    async def run(self, call: Call[T], user_id: int, *, priority: Priority = Priority.URGENT) -> T:
        """Run a job of the engine. Raises as `check` and `Pool.run` do."""
        await self.check(user_id)
        # All rollouts and zips share one worker, so that another stays free.
        async with self._last_worker if priority is Priority.LAST else nullcontext():
            return await self.pool.run(call, user_id, priority=priority)

    async def roll_out(
        self, position: Position, play: Play | None, number: int
    ) -> tuple[Estimate, ...]:
        """Roll out one round, when no other job is waiting. Raises as `run` does."""
        return await self.run(_ROLL_OUT(position, play, number), user_id=0, priority=Priority.LAST)


def _lasting_cause(error: WorkerError) -> str | None:
    if error.failure.exit_status in ILLEGAL_INSTRUCTION:
        return "bgsage needs a processor with AVX2. In a virtual machine, pass the host's through."
    if "DLL load failed" in error.cause:  # Windows gives no other sign
        return f"{error.cause} Install Microsoft's Visual C++ Redistributable (x64)."
    if error.failure.is_import_error:
        return f"bgsage is installed, but does not load: {error.cause}"
    return None
