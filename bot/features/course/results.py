"""A student's results in words, and the part of them that the student may see so far."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from bot.core.markdown import escape, moment
from bot.features.course import catalogue, people
from bot.features.course.catalogue import Entry
from bot.features.course.marks import Attempt, Standing, attempts_of, points_between, standing_of
from bot.features.course.people import Person
from bot.storage.database import Database
from bot.storage.schema import Rows
from classroom.results import Grade, Points
from games.counts import counted

_HIDDEN_COLUMNS = ("hidden_passed", "hidden_points")


def lateness(attempt: Attempt, entry: Entry, person: Person) -> str:
    """Write ` (late)` or ` (2 days late, 20% off)` for late work, and else nothing."""
    if lost := person.penalty(entry, attempt.submitted_at):
        days = counted(person.days_late(entry, attempt.submitted_at), "day")
        return f" ({days} late, {lost:g}% off)"
    return " (late)" if person.is_late(entry, attempt.submitted_at) else ""


def result(standing: Standing | None, entry: Entry, person: Person) -> str:
    """Write a result, such as `passed (late), 2 attempts` or `not started`."""
    has_own_mark = person.adjustment(entry).mark is not None
    if standing is None:
        return "marked without a submission" if has_own_mark else "not started"
    best = standing.marked
    parts = [best.described + lateness(best, entry, person)]
    if best.penalty and best.mark is not None and not (has_own_mark or best.is_partial):
        parts.append(f"mark {best.mark:g} of 100")
    parts.append(counted(standing.attempts, "attempt"))
    if standing.has_passed and not best.is_pass:
        parts.append("passed too late to raise the mark")
    return ", ".join(parts)


def from_the_teacher(entry: Entry, person: Person) -> list[str]:
    """Write a line each for the teacher's mark and comment, if there are any."""
    given = person.adjustment(entry)
    lines = [] if given.mark is None else [f"Teacher's mark: **{given.mark:g}** out of 100."]
    return [*lines, f"Teacher's comment: {escape(given.comment)}"] if given.comment else lines


def held_until(entry: Entry, person: Person) -> str:
    """Say when a student sees the results that are held back."""
    return f"after {moment(person.hidden_until(entry))}"


def visible_grade(grade: Grade) -> Grade:
    """Leave out all that depends on the hidden tests' results."""
    passed, total = grade.passed - grade.hidden_passed, grade.total - grade.hidden_total
    points, hidden = grade.points, grade.hidden_points or Points(0, 0)
    if points:
        earned = points_between(points.earned, hidden.earned)
        points = Points(earned, points_between(points.most, hidden.most))
    return Grade(
        passed,
        total,
        grade.failure if passed < total else None,
        verdicts=grade.verdicts,
        points=points,
    )


async def visible_standing(
    database: Database, guild_id: int, entry: Entry, person: Person
) -> Standing | None:
    """Load where a student stands by the visible tests, which alone choose the best attempt."""
    assert person.user_id
    every = await attempts_of(database, guild_id, person.user_id, entry.name)
    return standing_of([person.judged(entry, each.without_hidden()) for each in every])


async def without_held_results(database: Database, rows: Rows, now: int) -> Rows:
    """Take the results that are still held back out of one member's rows of `submissions`."""
    by_server = defaultdict(list)
    for row in rows:
        by_server[row["guild_id"], row["user_id"]].append(row)
    shown = []
    for (guild_id, user_id), own in by_server.items():
        known = await catalogue.entries(database, guild_id, hidden=True)
        # Only a request in that server can tell whether they still teach there.
        person = replace(await people.member(database, guild_id, user_id), is_teacher=False)
        held = {name for name, entry in known.items() if person.waits_for_hidden(entry, now)}
        shown += [_visible_row(row) if row["challenge"] in held else row for row in own]
    return shown


def _visible_row(row: dict[str, Any]) -> dict[str, Any]:
    attempt = Attempt.from_row(row).without_hidden()
    if not attempt.is_partial:
        return row
    visible = {name: value for name, value in vars(attempt).items() if name in row}
    return row | visible | dict.fromkeys(_HIDDEN_COLUMNS, "held back until the deadline")
