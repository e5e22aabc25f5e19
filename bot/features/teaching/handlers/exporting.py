"""`/class export`."""

from asyncio import to_thread
from typing import Literal

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import File, Reply, aside
from bot.features.challenges import marks
from bot.features.challenges.schema import submissions
from bot.features.challenges.standings import Attempt, standings
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.course import Course, load_course
from bot.features.teaching.export import code_zip, marks_csv, only_noted, worked
from bot.features.teaching.gradebook import System, gradebook
from bot.features.teaching.progress import nothing_yet
from bot.features.teaching.regrade_report import tell_of_regrades
from games.counting import counted

Format = Literal["attempts", "canvas", "moodle"]


async def export(request: Request, name: str | None, wanted: Format) -> Reply:
    """For one challenge or all.

    Raises `InputError` for an unknown `name`, and `RefusalError` for a gradebook with no roster.
    """
    guild_id = await enter_as_teacher(request)
    await tell_of_regrades(request)
    course = await load_course(request.services.database, guild_id, name)
    if wanted != "attempts":
        return await _as_gradebook(request, course, wanted, is_one=bool(name))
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


async def _as_gradebook(request: Request, course: Course, system: System, *, is_one: bool) -> Reply:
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
    return await gradebook(request, course, entries, system)
