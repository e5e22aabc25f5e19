"""Grades a replaced challenge's submissions again, and tells the teacher what has changed."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import delete, func, select, update

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.chat.services import Services
from bot.chat.timers import Timer, run_now
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.features.course import catalogue, links, marks, people, roster
from bot.features.course.catalogue import Entry
from bot.features.course.links import Departure
from bot.features.course.marks import Work, attempts_by_id, grade_values, standings
from bot.features.course.people import Course, Person, load_course, under_rules
from bot.features.course.replies import long_reply
from bot.features.course.results import lateness
from bot.features.course.tables import REGRADE_TIMER, regrades, submissions
from bot.storage.database import Database
from bot.storage.serializer import from_json, to_json
from bot.workers.batches import TIME_LIMIT
from bot.workers.pool import WorkerError
from classroom.exercises.exercise import Program, Suite
from classroom.grader import Own
from classroom.results import Grade
from games.counts import counted, some
from games.errors import InputError, quote


@dataclass(frozen=True)
class Regrade:
    """A regrade. It goes through a challenge's submissions by id, and is at `done` of `last`."""

    id: str
    guild_id: int
    challenge: str
    done: int
    last: int
    passed_over: Sequence[int]
    """The submissions that keep their old grade."""
    results_before: Mapping[int, str] | None
    """The old results, by marked attempt. `None` until the regrade has begun."""

    @property
    def is_finished(self) -> bool:
        """Whether all is graded, and only the teacher is still to be told."""
        return self.done >= self.last


async def load_regrades(database: Database, **only: object) -> list[Regrade]:
    """Load the regrades of a `guild_id`, or the one with an `id`."""
    rows = await database.fetch(select(regrades).filter_by(**only).order_by("challenge"))
    return [
        Regrade(
            *(row.id, row.guild_id, row.challenge, row.done, row.last),
            [int(number) for number in row.passed_over.split()],
            from_json(row.results_before, dict[int, str]) if row.results_before else None,
        )
        for row in rows
    ]


async def note_results_before(database: Database, key: str, results: Mapping[int, str]) -> None:
    """Store the results from before a regrade, unless they are stored already."""
    unnoted = update(regrades).filter_by(id=key, results_before=None)
    await database.write(unnoted.values(results_before=to_json(results)))


async def advance_regrade(
    database: Database, key: str, *, done: int, to: int, grade: Grade | None
) -> bool:
    """Store the new grade of submission `to`, or with no grade skip it.

    Gives false, and stores nothing, if the regrade is no longer at `done` or has started again.
    """
    step = update(regrades).filter_by(id=key, done=done)
    passed_over = regrades.c.passed_over + ("" if grade else f" {to}")
    async with database.begin() as connection:
        moved = await connection.execute(step.values(done=to, passed_over=passed_over))
        if moved.rowcount and grade:
            await connection.execute(
                update(submissions).filter_by(id=to).values(grade_values(grade))
            )
    return bool(moved.rowcount)


async def finish_regrade(database: Database, key: str) -> None:
    """Mark a regrade as finished, even if its last submission has been deleted."""
    await database.write(update(regrades).filter_by(id=key).values(done=regrades.c.last))


async def share_done(database: Database, regrade: Regrade) -> float:
    """Measure how far a regrade has come, from 0 to 1."""
    number = submissions.c.id
    counts = select(func.count().filter(number <= regrade.done), func.count())
    own = counts.filter_by(guild_id=regrade.guild_id, challenge=regrade.challenge)
    done, total = (await database.fetch(own.where(number <= regrade.last), report=True)).one()
    return float(done / total) if total else 1


async def note_regrade_told(database: Database, key: str) -> None:
    """Delete a regrade, once the teacher has seen what changed."""
    await database.write(delete(regrades).filter_by(id=key))


handlers = Handlers()

_TRIES = 2


async def _wait_for_regrades(services: Services, guild_id: int) -> None:
    """Run a server's unfinished regrades now. One that fails is left to its timer."""
    for regrade in await load_regrades(services.database, guild_id=guild_id):
        if not regrade.is_finished:
            await run_now(services, REGRADE_TIMER, regrade.id, resume_regrade)


async def regrade_and_tell(request: Request, seconds: float = TIME_LIMIT) -> None:
    """Run the server's regrades for up to that long, and tell the teacher how they stand."""
    with suppress(TimeoutError, RefusalError):  # its timer goes on with it
        async with asyncio.timeout(seconds):
            await _wait_for_regrades(request.services, request.guild_id)
    await tell_news(request)


@handlers.timer(REGRADE_TIMER)
async def resume_regrade(timer: Timer) -> None:
    """Grade the submissions that a regrade has not reached, and store each grade at once."""
    database, key = timer.services.database, timer.key
    for regrade in await load_regrades(database, id=key):
        if regrade.results_before is None:
            await note_results_before(database, key, await _results(database, regrade))
        entry = await catalogue.find_any(database, regrade.guild_id, regrade.challenge)
        own = await catalogue.own_checks(database, regrade.guild_id, entry)
        done = regrade.done
        while work := await _next_work(database, regrade, done):
            grade = await _grade(timer.services, entry, own, work)
            if not await advance_regrade(database, key, done=done, to=work.id, grade=grade):
                return
            done = work.id
        await finish_regrade(database, key)


async def _results(database: Database, regrade: Regrade) -> dict[int, str]:
    """Give each marked attempt's result, leaving out what was submitted after the replacement."""
    earlier = submissions.c.id <= regrade.last
    guild_id = regrade.guild_id
    found = await standings(database, guild_id, earlier, challenge=regrade.challenge)
    entries = await catalogue.entries(database, guild_id, hidden=True)
    known = await people.everybody(database, guild_id)
    found = await under_rules(database, guild_id, found, entries, known, earlier)
    return {each.marked.id: each.marked.result + each.marked.and_points for each in found}


async def _next_work(database: Database, regrade: Regrade, done: int) -> Work | None:
    left = submissions.c.id.between(done + 1, regrade.last)
    # Work that has given its attempt back is left to its timer, which checks the limit.
    return await marks.first_work(
        database, left, guild_id=regrade.guild_id, challenge=regrade.challenge, uses_attempt=True
    )


async def _grade(services: Services, entry: Entry, own: Own, work: Work) -> Grade | None:
    """Grade again. `None` keeps the old grade, where a change would not be the student's doing."""
    is_answers = work.submission.way == "json"
    if not work.has_code or (is_answers and isinstance(own, Program | Suite)):
        return None
    for _ in range(_TRIES):
        with suppress(WorkerError, InputError):  # our fault, which is logged, or the challenge's
            grade = await services.sandbox.regrade(
                entry.name, own, work.submission, entry.seed_of(work)
            )
            return None if is_answers and _has_other_cases(work, grade) else grade
    return None


def _has_other_cases(work: Work, grade: Grade) -> bool:
    if work.inputs_key:
        return work.inputs_key != grade.inputs_key
    return grade.failure is not None  # with no key, only a pass shows that they are the same


async def tell_news(request: Request) -> None:
    """Tell the teacher of any regrades and deleted data, in a message of its own."""
    database = request.database
    every = await load_regrades(database, guild_id=request.guild_id)
    gone = await links.untold_departures(database, request.guild_id)
    if not (every or gone):
        return
    lines = await _departures(database, request.guild_id, gone) if gone else []
    for regrade in sorted(every, key=lambda regrade: regrade.is_finished):
        if regrade.is_finished:
            lines += await _outcome(database, regrade)
        else:
            share = await share_done(database, regrade)
            lines.append(
                f"⚠ **{regrade.challenge}** is being regraded ({share:.0%} done), so its marks may "
                "still change. Later, `/class progress` will tell you what changed."
            )
    await request.conversation.show(
        long_reply(lines, "regraded.txt" if every else "deleted.txt", first=lines)
    )
    if gone:
        await links.note_departures_told(database, request.guild_id, gone[-1])
    for regrade in every:
        if regrade.is_finished:
            await note_regrade_told(database, regrade.id)


async def _departures(database: Database, guild_id: int, gone: Sequence[Departure]) -> list[str]:
    known = {person.user_id: person for person in await people.everybody(database, guild_id)}
    for row in await roster.rows(database, guild_id):
        if row.former_id and row.user_id:  # they have joined again already
            known[row.former_id] = Person(row.former_id, row.listing)
    lines = [_departure(known[each.former_id], each) for each in gone if each.former_id in known]
    if others := len(gone) - len(lines):
        lines.append(
            f"⚠ {counted(others, 'student')} deleted their data. They were not on the roster and "
            "had no mark from you, so their results were deleted too."
        )
    return lines


def _departure(person: Person, departure: Departure) -> str:
    name, when = f"**{escape(person.title(''))}**", moment(departure.left_at)
    if person.listing:
        return (
            f"⚠ {name} deleted their data {when}. Their code is gone. Their marks and your "
            "comments stay, even if they join again."
        )
    notes = (
        catalogue.bold(challenge)
        + ("" if given.mark is None else f", mark {given.mark:g}")
        + (f", comment {quote(given.comment)}" if given.comment else "")
        for challenge, given in person.adjustments.items()
    )
    return (
        f"⚠ A student deleted their data {when}. Their name and code are gone. Your marks and "
        f"comments stay under the name {name}: {some(list(notes), '; ')}. If they come back, mark "
        "them again."
    )


async def _outcome(database: Database, regrade: Regrade) -> list[str]:
    course = await load_course(database, regrade.guild_id, regrade.challenge)
    changes = _changes(
        course,
        await _by_student(database, course, regrade.results_before or {}),
        await _by_student(database, course, await _results(database, regrade)),
    )
    left = [each.user_id for each in await attempts_by_id(database, regrade.passed_over)]
    head = f"**{regrade.challenge} is regraded.** {counted(len(changes), 'result')} changed."
    return [head, *changes, *_passed_over(course, set(left))]


async def _by_student(
    database: Database, course: Course, results: Mapping[int, str]
) -> dict[int | None, str]:
    """Turn results by attempt into results by student. A later attempt may be late."""
    (entry,) = course.entries.values()
    known = {person.user_id: person for person in course.people}
    return {
        each.user_id: results[each.id] + lateness(each, entry, known[each.user_id])
        for each in await attempts_by_id(database, results)
        if each.user_id in known
    }


def _changes(
    course: Course, before: Mapping[int | None, str], after: Mapping[int | None, str]
) -> list[str]:
    (entry,) = course.entries.values()
    lines = []
    for person in course.students:
        old, new = before.get(person.user_id), after.get(person.user_id)
        if old and new and old != new:
            own = person.adjustment(entry).mark
            note = "" if own is None else f" (your mark of {own:g} stays)"
            lines.append(f"- {course.name(person)}: changed from {old} to {new}{note}")
    return lines


def _passed_over(course: Course, user_ids: Collection[int]) -> list[str]:
    names = [f"- {course.name(each)}" for each in course.students if each.user_id in user_ids]
    why = (
        "⚠ I could not regrade some work of the students below, so it keeps its old grade. This "
        "happens with JSON answers to old cases, with deleted code, and when grading fails. You "
        "can set a mark with `/class student`."
    )
    return [why, *names] if names else []
