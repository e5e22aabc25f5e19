"""Grades a replaced challenge's stored work again, one hand-in at a time, behind all other jobs."""

import asyncio
import time
from contextlib import suppress

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.features.challenges import catalogue, marks, regrades
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.marks import Work
from bot.features.challenges.regrades import Regrade
from bot.features.challenges.schema import regrades as table
from bot.features.challenges.schema import submissions
from bot.features.challenges.standings import Standing, standings
from bot.storage.claims import claim
from bot.storage.database import Database
from bot.workers.pool import WorkerError
from classroom.exercises.exercise import Program, Suite
from classroom.grading import Own
from classroom.results import Grade
from games.errors import InputError

_TURN_SECONDS = 120  # after which another server's regrade gets its turn
_TRIES = 2


async def regrade_all(services: Services, _: Post) -> None:
    """The chore: go on with those that a restart, or their length, has left unfinished."""
    for key in await regrades.unfinished(services.database):
        with services.under_way.track(user_id=0):  # so that it ends at shutdown as a request does
            await go_on(services, key, _TURN_SECONDS)


async def see_through(services: Services, guild_id: int) -> None:
    """Return once a server has no unfinished regrade, or at shutdown."""
    while not services.under_way.is_stopping:
        every = await regrades.load(services.database, guild_id=guild_id)
        if not (left := [regrade for regrade in every if not regrade.is_finished]):
            return
        if not await go_on(services, left[0].id, _TURN_SECONDS):
            await asyncio.sleep(1)


async def go_on(services: Services, key: str, seconds: float) -> bool:
    """Work at one regrade for about that long. False if somebody else is at it."""
    database, started = services.database, time.monotonic()
    async with claim(database, table, key, services.now) as is_ours:
        if not (is_ours and (found := await regrades.load(database, id=key))):
            return False
        (regrade,) = found
        if regrade.results_before is None:
            before = {s.marked.id: s.marked.result for s in await marked(database, regrade)}
            await regrades.note_results_before(database, key, before)
        entry = await catalogue.find_any(database, regrade.guild_id, regrade.challenge)
        own = await catalogue.own_checks(database, regrade.guild_id, entry)
        done = regrade.done
        while work := await _next_work(database, regrade, done):
            if services.under_way.is_stopping or time.monotonic() - started > seconds:
                return True
            grade = await _grade(services, entry, own, work)
            if not await regrades.advance(database, key, done=done, to=work.id, grade=grade):
                return True
            done = work.id
        await regrades.finish(database, key)
    return True


async def marked(database: Database, regrade: Regrade) -> list[Standing]:
    """The standings without what was handed in after the replacement."""
    earlier = submissions.c.id <= regrade.last
    return await standings(database, regrade.guild_id, earlier, challenge=regrade.challenge)


async def _next_work(database: Database, regrade: Regrade, done: int) -> Work | None:
    left = submissions.c.id.between(done + 1, regrade.last)
    return await marks.first_work(
        database, left, guild_id=regrade.guild_id, challenge=regrade.challenge
    )


async def _grade(services: Services, entry: Entry, own: Own, work: Work) -> Grade | None:
    """`None` where the old grade must stand, since a new one would not be the student's doing."""
    is_answers = work.hand_in.way == "json"
    if not work.has_code or (is_answers and isinstance(own, Program | Suite)):
        return None
    seed = entry.seed(work.guild_id, work.user_id, work.hand_in.way, work.id)
    for _ in range(_TRIES):
        with suppress(WorkerError, InputError):  # our fault, which is logged, or the challenge's
            grade = await services.sandbox.regrade(entry.name, own, work.hand_in, seed)
            return None if is_answers and _has_other_cases(work, grade) else grade
    return None


def _has_other_cases(work: Work, grade: Grade) -> bool:
    if work.inputs_key:
        return work.inputs_key != grade.inputs_key
    return grade.failure is not None  # stored before schema 9, so only a pass shows the same cases
