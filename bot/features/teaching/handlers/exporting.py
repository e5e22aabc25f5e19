"""`/class export`."""

from asyncio import to_thread
from typing import Literal

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import File, Reply, aside
from bot.features.challenges import marks
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import Dates
from bot.features.challenges.schema import submissions
from bot.features.challenges.standings import Attempt, standings
from bot.features.roster.canvas import canvas_headings
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.course import Course, load_course
from bot.features.teaching.export import code_zip, marks_csv, only_noted, worked
from bot.features.teaching.gradebook import System, gradebook_csv, is_for_others
from bot.features.teaching.progress import nothing_yet
from bot.features.teaching.regrade_report import tell_of_regrades
from games.counting import counted, some

Format = Literal["attempts", "canvas", "moodle"]

_HOW = {
    "canvas": "In Canvas, use **Grades > Import**.",
    "moodle": "In Moodle, use **Grades > Import > CSV file**, and map the email or the ID number.",
}


async def export(request: Request, name: str | None, wanted: Format) -> Reply:
    """For one challenge or all.

    Raises `InputError` for an unknown `name`, and `RefusalError` for a gradebook with no roster.
    """
    guild_id = await enter_as_teacher(request)
    await tell_of_regrades(request)
    course = await load_course(request.services.database, guild_id, name)
    if wanted != "attempts":
        return await _gradebook(request, course, wanted, is_one=bool(name))
    if not (course.standings or only_noted(course)):
        return aside(nothing_yet(course, name))
    wanted_code = {a.id for s in course.standings.values() for a in (s.latest, s.marked)}
    code = await marks.code_of(request.services.database, wanted_code)
    files = (
        File("marks.csv", await to_thread(marks_csv, course, await _on_time(request, course))),
        File("code.zip", await to_thread(code_zip, course, code)),
    )
    noted = {person.user_id for _, person in only_noted(course)}
    students = counted(len(noted | course.display_names.keys()), "student")
    return Reply(f"The marks and the latest code of {students}.", files, private=True)


async def _on_time(request: Request, course: Course) -> dict[int, Attempt]:
    """By marked attempt, the best one up to its student's deadline, where there is one."""
    found: dict[int, Attempt] = {}
    late: dict[tuple[str, int], dict[int, int]] = {}
    for entry, person, standing in await to_thread(worked, course):
        marked, dates = standing.marked, person.dates(entry)
        if dates and dates.deadline and dates.is_late(marked.submitted_at):
            late.setdefault((entry.name, dates.deadline), {})[marked.user_id] = marked.id
        else:
            found[marked.id] = marked
    for (name, deadline), marked_ids in late.items():
        counting = (submissions.c.submitted_at <= deadline, submissions.c.user_id.in_(marked_ids))
        then = await standings(
            request.services.database, request.guild_id, *counting, challenge=name
        )
        found |= {marked_ids[each.marked.user_id]: each.marked for each in then}
    return found


async def _gradebook(request: Request, course: Course, system: System, *, is_one: bool) -> Reply:
    if not course.has_roster:
        raise RefusalError(
            f"A gradebook needs a roster. Export yours from {system.title()}, and give it to "
            "`/class roster`."
        )
    entries = list(course.entries.values())
    if not is_one:
        entries = [each for each in entries if each.assigned and not course.is_abandoned(each)]
    if not entries:
        return aside("Nothing is assigned yet. Post a challenge with `/class assign`.")
    headings = await canvas_headings(request.services.database, request.guild_id)
    content = await to_thread(gradebook_csv, course, entries, system, headings)
    lines = [
        f"Marks out of 100 for {counted(len(course.listings), 'student')} at "
        f"{counted(len(entries), 'challenge')}. "
        f"Missing work is 0, and late work keeps its mark. {_HOW[system]}",
        *await to_thread(_cautions, course, entries, system, request.received_at),
    ]
    return Reply("\n⚠ ".join(lines), (File(f"{system}.csv", content),), private=True)


def _cautions(course: Course, entries: list[Entry], system: System, now: int) -> list[str]:
    """What a teacher should know before these marks reach the students."""
    listed = [person for person in course.people if person.listing]
    groups = {
        "Not joined, so 0": [course.name(p) for p in listed if p.user_id is None],
        "Handed in without joining, so left out": list(map(course.name, course.strangers)),
        "Not graded yet, so left empty": [
            course.name(person)
            for person in listed
            if any((s := course.standing(e, person)) and s.marked.total is None for e in entries)
        ],
        "Marked at another section's challenge": [
            course.name(person)
            for person in listed
            if any(
                is_for_others(each, person) and course.standing(each, person) for each in entries
            )
        ],
        "Not due yet, and 0 all the same": [
            entry.name
            for entry in entries
            if any(_is_ahead(person.dates(entry), now) for person in listed)
        ],
        "Removed, but in the file for its marks": [each.name for each in entries if each.is_hidden],
        f"No ID or email by which {system.title()} could find them": [
            escape(each.title) for each in course.listings if not (each.join_keys or each.canvas_id)
        ],
    }
    return [
        f"{title} ({len(names)}): {some(names, '; ')}." for title, names in groups.items() if names
    ]


def _is_ahead(dates: Dates | None, now: int) -> bool:
    return dates is not None and (dates.deadline or dates.closes_at or dates.opens_at or 0) > now
