"""Runs grading in worker processes, after the sandbox's one-time build."""

import asyncio
from typing import Any

from bot.chat.request import Progress
from bot.workers.machine import check_sandbox_installed
from bot.workers.pool import Pool, WorkerError
from classroom.challenge import Brief
from classroom.handin import HandIn
from classroom.results import Grade

BUILDING = "Setting up the sandbox, which happens once and takes under a minute"
_BUILD_SECONDS = 600
_JOB_SECONDS = 90  # only for a worker that hangs: the sandbox has its own, much shorter limit
_TICK = 3


class Sandbox:
    """Names its jobs as text, so that wasmtime is never loaded into the bot's own process."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._build: asyncio.Task[None] | None = None

    async def grade(
        self,
        user_id: int,
        name: str,
        own_source: str | None,
        hand_in: HandIn,
        seed: int,
        progress: Progress | None = None,
    ) -> Grade:
        if hand_in.way == "python" or own_source:
            await self._prepare(progress)
        grade: Grade = await self._run(user_id, "grade", name, own_source, hand_in, seed)
        return grade

    async def inputs_file(
        self, user_id: int, name: str, own_source: str | None, seed: int, progress: Progress
    ) -> bytes:
        if own_source:
            await self._prepare(progress)
        content: bytes = await self._run(user_id, "inputs_file", name, own_source, seed)
        return content

    async def try_own_challenge(self, user_id: int, source: str, progress: Progress) -> Brief:
        await self._prepare(progress)
        brief: Brief = await self._run(user_id, "try_own_challenge", source)
        return brief

    async def close(self) -> None:
        if self._build:
            self._build.cancel()
            await asyncio.gather(self._build, return_exceptions=True)

    async def _prepare(self, progress: Progress | None) -> None:
        """Wait for the one build that all callers share. A failed one is tried again."""
        check_sandbox_installed()
        build = self._build
        if build is None or (build.done() and (build.cancelled() or build.exception())):
            job: Any = self._pool.run(
                "classroom.grading:prepare", user_id=0, seconds=_BUILD_SECONDS
            )
            build = self._build = asyncio.create_task(job)
        waited = 0
        while not (await asyncio.wait([build], timeout=_TICK))[0]:
            waited += _TICK
            if progress:
                await progress(f"{BUILDING}… {waited} s")
        build.result()

    async def _run(self, user_id: int, job: str, *arguments: Any) -> Any:
        check_sandbox_installed()
        try:
            return await self._pool.run(
                f"classroom.grading:{job}", *arguments, user_id=user_id, seconds=_JOB_SECONDS
            )
        except WorkerError:
            if self._build and self._build.done():
                self._build = None  # a damaged cache may need longer to rebuild than a job has
            raise
