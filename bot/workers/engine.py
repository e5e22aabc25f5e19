"""The backgammon engine's jobs, and the check that it can run on this machine."""

from typing import TypeVar

from bot.workers.job import Call, Job
from bot.workers.machine import UnavailableError, check_engine_installed
from bot.workers.pool import ILLEGAL_INSTRUCTION, Pool, WorkerError
from games.backgammon.engine import judging, player, puzzles, search

T = TypeVar("T")

ANALYSE_PLAYS = Job(search.analyse_plays, seconds=60)
ANALYSE_CUBE = Job(search.analyse_cube, seconds=60)
AS_EQUITIES = Job(search.as_equities, seconds=60)
FIND_PUZZLE = Job(puzzles.find_puzzle, seconds=60)
JUDGE = Job(judging.judge, seconds=60)
CHOOSE_PLAY = Job(player.choose_play, seconds=60)
SAYS_YES = Job(player.says_yes, seconds=60)
_TRIAL = Job(search.check, seconds=60)


class Engine:
    """Runs the jobs above. A search that needs no bgsage, as in checkers, goes to `pool` itself."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._has_run = False

    async def check(self, user_id: int) -> None:
        """Raises `UnavailableError` if the engine cannot run here, and whatever `Pool.run` does."""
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

    async def run(self, call: Call[T], user_id: int, *, background: bool = False) -> T:
        """`Pool.run`, after `check`."""
        await self.check(user_id)
        return await self.pool.run(call, user_id, background=background)


def _lasting_cause(error: WorkerError) -> str | None:
    if error.failure.exit_status in ILLEGAL_INSTRUCTION:
        return "bgsage needs a processor with AVX2. In a virtual machine, pass the host's through."
    if "DLL load failed" in error.cause:  # Windows gives no other sign
        return f"{error.cause} Install Microsoft's Visual C++ Redistributable (x64)."
    if error.failure.is_import_error:
        return f"bgsage is installed, but does not load: {error.cause}"
    return None
