"""The backgammon engine, kept in worker processes."""

from collections.abc import Sequence
from typing import Any

from bot.workers.machine import UnavailableError, check_engine_installed
from bot.workers.pool import UNKNOWN_INSTRUCTION, Pool, WorkerError
from games.backgammon.analysis import CubeAnalysis, PlayAnalysis
from games.backgammon.match.record import Turn
from games.backgammon.match.review import Verdict
from games.backgammon.position import Position
from games.backgammon.rules import Play
from games.levels import Level

_SECONDS = 60
_PACKAGE = "games.backgammon.engine"


class Engine:
    """Names its jobs as text, so that bgsage is never loaded into the bot's own process."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._has_run = False

    async def check(self, user_id: int) -> None:
        if self._has_run:
            return
        check_engine_installed()
        try:
            await self._pool.run(f"{_PACKAGE}.search:check", user_id=user_id, seconds=_SECONDS)
        except WorkerError as error:
            if cause := _lasting_cause(error.cause):
                raise UnavailableError("The backgammon engine", cause) from error
            raise  # killed or slow this once, which says nothing of the next time
        self._has_run = True

    async def plays(self, user_id: int, position: Position, asked: Play | None) -> PlayAnalysis:
        analysis: PlayAnalysis = await self._run(user_id, "search:analyse_plays", position, asked)
        return analysis

    async def cube(self, user_id: int, position: Position) -> CubeAnalysis:
        analysis: CubeAnalysis = await self._run(user_id, "search:analyse_cube", position)
        return analysis

    async def puzzle(self, user_id: int, seed: int) -> tuple[Position, PlayAnalysis]:
        position, analysis = await self._run(user_id, "puzzles:find_puzzle", seed)
        return position, analysis

    async def judge(self, user_id: int, turns: Sequence[tuple[int, int, Turn]]) -> list[Verdict]:
        return list(await self._run(user_id, "judging:judge", turns, background=True))

    async def choose_play(self, user_id: int, position: Position, level: Level, seed: int) -> Play:
        play: Play = await self._run(user_id, "player:choose_play", position, level, seed)
        return play

    async def says_yes(self, user_id: int, position: Position, level: Level) -> bool:
        return bool(await self._run(user_id, "player:says_yes", position, level))

    async def _run(self, user_id: int, job: str, *arguments: Any, background: bool = False) -> Any:
        await self.check(user_id)
        return await self._pool.run(
            f"{_PACKAGE}.{job}",
            *arguments,
            user_id=user_id,
            seconds=_SECONDS,
            background=background,
        )


def _lasting_cause(failure: str) -> str | None:
    if failure == UNKNOWN_INSTRUCTION:
        return "bgsage needs a processor with AVX2. In a virtual machine, pass the host's through."
    if "DLL load failed" in failure:
        return f"{failure} Install Microsoft's Visual C++ Redistributable (x64)."
    if failure.startswith(("ImportError", "ModuleNotFoundError")):
        return f"bgsage is installed, but does not load: {failure}"
    return None
