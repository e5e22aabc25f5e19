"""Tells a teacher, privately and once, what a regrade has changed and who deleted their data."""

from collections.abc import Collection, Mapping, Sequence

from bot.chat.request import Request
from bot.core.markdown import escape, moment
from bot.features.challenges import departures, people, regrades
from bot.features.challenges.departures import Departure
from bot.features.challenges.people import Person
from bot.features.challenges.regrades import Regrade
from bot.features.challenges.results import lateness
from bot.features.challenges.standings import attempts_by_id
from bot.features.roster import store
from bot.features.teaching.course import Course, load_course
from bot.features.teaching.regrading import marked
from bot.features.teaching.report import long_reply
from bot.storage.database import Database
from games.counting import counted, some
from games.errors import quote


async def tell_news(request: Request) -> None:
    """In a message of its own, if there is any. It also says how far each regrade has come."""
    database = request.services.database
    every = await regrades.load(database, guild_id=request.guild_id)
    gone = await departures.untold(database, request.guild_id)
    if not (every or gone):
        return
    lines = await _departures(database, request.guild_id, gone) if gone else []
    for regrade in sorted(every, key=lambda regrade: regrade.is_finished):
        if regrade.is_finished:
            lines += await _outcome(database, regrade)
        else:
            share = await regrades.share_done(database, regrade)
            lines.append(
                f"⚠ **{regrade.challenge}** is being regraded ({share:.0%}), so its marks may "
                "still change. `/class progress` will tell you what did."
            )
    await request.conversation.show(
        long_reply(lines, "regraded.txt" if every else "deleted.txt", first=lines)
    )
    if gone:
        await departures.note_told(database, request.guild_id, gone[-1])
    for regrade in every:
        if regrade.is_finished:
            await regrades.note_told(database, regrade.id)


async def _departures(database: Database, guild_id: int, gone: Sequence[Departure]) -> list[str]:
    known = {person.user_id: person for person in await people.everybody(database, guild_id)}
    for row in await store.rows(database, guild_id):
        if row.former_id and row.user_id:  # they have joined again already
            known[row.former_id] = Person(row.former_id, row.listing)
    lines = [_departure(known[each.former_id], each) for each in gone if each.former_id in known]
    if others := len(gone) - len(lines):
        lines.append(
            f"⚠ {counted(others, 'student')} deleted their data. They had no row on a roster and "
            "no mark from you, so their results went too."
        )
    return lines


def _departure(person: Person, departure: Departure) -> str:
    name, when = f"**{escape(person.title(''))}**", moment(departure.left_at)
    if person.listing:
        return (
            f"⚠ {name} deleted their data {when}. Their code is gone. Their marks and your "
            "comments stay, also if they join again."
        )
    notes = (
        " ".join([challenge, *([] if given.mark is None else [f"{given.mark:g}"])])
        + (f" {quote(given.comment)}" if given.comment else "")
        for challenge, given in person.adjustments.items()
    )
    return (
        f"⚠ A student deleted their data {when}. Their name and code are gone. What you gave them "
        f"stays under {name}: {some(list(notes), '; ')}. If they come back, mark them again."
    )


async def _outcome(database: Database, regrade: Regrade) -> list[str]:
    course = await load_course(database, regrade.guild_id, regrade.challenge)
    after = {each.marked.id: each.marked.result for each in await marked(database, regrade)}
    changes = _changes(
        course,
        await _by_student(database, course, regrade.results_before or {}),
        await _by_student(database, course, after),
    )
    left = [each.user_id for each in await attempts_by_id(database, regrade.passed_over)]
    head = f"**{regrade.challenge} is regraded.** {counted(len(changes), 'result')} changed."
    return [head, *changes, *_passed_over(course, set(left))]


async def _by_student(
    database: Database, course: Course, results: Mapping[int, str]
) -> dict[int | None, str]:
    """`results` is by attempt. A mark that moves to a later one may become late."""
    (entry,) = course.entries.values()
    known = {person.user_id: person for person in course.people}
    return {
        each.user_id: results[each.id] + lateness(each.submitted_at, entry, known[each.user_id])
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
            note = "" if own is None else f" (your mark of {own:g} stands)"
            lines.append(f"- {course.name(person)}: {old} → {new}{note}")
    return lines


def _passed_over(course: Course, user_ids: Collection[int]) -> list[str]:
    names = [f"- {course.name(each)}" for each in course.students if each.user_id in user_ids]
    why = (
        "⚠ These have a hand-in that keeps its old grade: answers to cases that may have changed, "
        "code that they deleted, or work on which the grader failed. `/class student` can set a "
        "mark."
    )
    return [why, *names] if names else []
