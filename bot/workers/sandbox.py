"""Runs grading and the arena's games in worker processes, after the sandbox's one-time build."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from bot.core.replies import Progress
from bot.workers.job import Call, Job
from bot.workers.machine import UnavailableError, check_sandbox_installed
from bot.workers.pool import REPORT_EVERY, Pool, Priority, WorkerError
from classroom import grader, sandbox, tryout
from classroom.arena import game
from classroom.brief import Brief
from classroom.exercises import discovery, download, trial
from classroom.exercises.exercise import Checks, Exercise
from classroom.grader import Own
from classroom.inputs import Language
from classroom.results import Grade
from classroom.submission import Submission

T = TypeVar("T")

BUILDING = "Setting up the sandbox, which happens once and takes under a minute"

_BUILD = Job(sandbox.prepare, seconds=600)
# These limits are only for a worker that hangs: the sandbox has its own, much shorter one.
_GRADE = Job(grader.grade, seconds=90)
_INPUTS_FILE = Job(grader.inputs_file, seconds=90)
_TRY_OWN_CHALLENGE = Job(grader.try_own_challenge, seconds=90)
_FIND_IN_ZIP = Job(discovery.find_in_zip, seconds=90)
_TRY_EXERCISE = Job(trial.try_exercise, seconds=120)
_TRY_CODE = Job(tryout.try_code, seconds=90)
_HOME_ZIP = Job(download.home_zip, seconds=90)
_HOME_FILES = Job(download.home_file_names, seconds=90)
_PLAY_GAMES = Job(game.play_games, seconds=900)


class Sandbox:
    """The runner of untrusted code. Each job raises `UnavailableError`, or as `Pool.run` does."""

    def __init__(self, pool: Pool, arena_pool: Pool) -> None:
        """Take two pools: a game can last minutes, so the arena has workers of its own."""
        self._pool, self._arena_pool = pool, arena_pool
        self._build: asyncio.Task[None] | None = None

    async def grade(
        self,
        user_id: int,
        name: str,
        own: Own,
        submission: Submission,
        seed: int,
        progress: Progress | None = None,
    ) -> Grade:
        """Grade a submission to the challenge `name`. `progress` reports on a first build."""
        if submission.way == "python" or own:
            await self.prepare(progress)
        return await self._run(_GRADE(name, own, submission, seed), user_id)

    async def regrade(self, name: str, own: Own, submission: Submission, seed: int) -> Grade:
        """Grade a submission again, when no student is waiting for a worker."""
        await self.prepare()
        return await self._run(
            _GRADE(name, own, submission, seed), user_id=0, priority=Priority.BACKGROUND
        )

    async def try_code(
        self,
        user_id: int,
        source: str,
        *,
        typed: str,
        call: str,
        checks: Checks | None,
        seconds: int,
        progress: Progress,
    ) -> tryout.Tried:
        """Run a student's code on their own input or call, with no grade."""
        await self.prepare(progress)
        job = _TRY_CODE(source, typed=typed, call=call, checks=checks, seconds=seconds)
        return await self._run(job, user_id)

    async def home_zip(
        self, user_id: int, brief: Brief, checks: Checks | None
    ) -> tuple[bytes, download.Coverage]:
        """Pack the starter and the visible tests, which means parsing a teacher's code."""
        return await self._run(_HOME_ZIP(brief, checks), user_id)

    async def home_files(
        self, user_id: int, brief: Brief, checks: Checks | None
    ) -> tuple[list[str], download.Coverage]:
        """List the files that `home_zip` packs."""
        return await self._run(_HOME_FILES(brief, checks), user_id)

    async def play_games(
        self, players: Mapping[int, str | game.Bot], pairs: Sequence[tuple[int, int]], seed: str
    ) -> list[game.Game]:
        """Play the first of these games: as many as take about a second."""
        await self.prepare()
        call = _PLAY_GAMES(players, pairs, seed, seconds=1)
        return await self._arena_pool.run(call, user_id=0, priority=Priority.BACKGROUND)

    async def inputs_file(
        self,
        user_id: int,
        name: str,
        own: Own,
        seed: int,
        language: Language | None,
        progress: Progress,
    ) -> bytes:
        """Make the file of cases that a student downloads, for one seed."""
        if own:
            await self.prepare(progress)
        return await self._run(_INPUTS_FILE(name, own, seed, language), user_id)

    async def try_own_challenge(self, user_id: int, source: str, progress: Progress) -> Brief:
        """Test a teacher's file and return what students will read. Raises `InputError`."""
        await self.prepare(progress)
        return await self._run(_TRY_OWN_CHALLENGE(source), user_id)

    async def find_in_zip(self, user_id: int, content: bytes, name: str) -> list[discovery.Found]:
        """Find the exercises in a teacher's zip. Raises `InputError` if the zip is refused."""
        return await self._run(_FIND_IN_ZIP(content, name), user_id)

    async def try_exercise(self, user_id: int, exercise: Exercise, progress: Progress) -> Exercise:
        """Test an exercise and return it ready to store. Raises `InputError` if it fails."""
        await self.prepare(progress)
        return await self._run(_TRY_EXERCISE(exercise), user_id)

    async def close(self) -> None:
        """Cancel a build that is under way."""
        if self._build:
            self._build.cancel()
            await asyncio.gather(self._build, return_exceptions=True)

    @property
    def is_started(self) -> bool:
        """Whether a build has begun, or a worker has found the finished one in the cache."""
        return self._build is not None

    def start(self) -> None:
        """Begin the build in the background, once. Whoever needs it later hears of a failure."""
        with suppress(UnavailableError):
            if not self.is_started:
                self._begin_build()

    async def prepare(self, progress: Progress | None = None) -> None:
        """Wait for the one build that all callers share. A failed one is tried again."""
        build = self._build
        if build is None or (build.done() and (build.cancelled() or build.exception())):
            build = self._begin_build()
        waited = 0
        while not (await asyncio.wait([build], timeout=REPORT_EVERY))[0]:
            waited += REPORT_EVERY
            if progress:
                await progress(f"{BUILDING}… {waited} s")
        build.result()

    def _begin_build(self) -> asyncio.Task[None]:
        check_sandbox_installed()
        self._build = asyncio.create_task(self._pool.run(_BUILD(), user_id=0))
        return self._build

    async def _run(self, call: Call[T], user_id: int, *, priority: Priority = Priority.URGENT) -> T:
        check_sandbox_installed()
        try:
            return await self._pool.run(call, user_id, priority=priority)
        except WorkerError:
            if self._build and self._build.done():
                self._build = None  # a damaged cache may need longer to rebuild than a job has
            raise
