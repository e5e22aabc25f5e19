"""`/class export`."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Button, File, Reply, Row, aside
from bot.features.challenges import catalogue, links, marks
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.schema import submissions
from bot.features.challenges.standings import Attempt, standings
from bot.features.roster import claims
from bot.features.roster.claims import Claim
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import Export, ExportToCanvas, Format
from bot.features.teaching.course import Course, load_course
from bot.features.teaching.export import code_zip, marks_csv, only_noted, worked
from bot.features.teaching.gradebook import System, canvas_gradebook, moodle_gradebook
from bot.features.teaching.handlers.roster import WAITING, claim_line
from bot.features.teaching.news import tell_news
from bot.features.teaching.progress import nothing_yet
from games.counting import counted

_SHOWN = 5  # of those who wait


async def export(request: Request, name: str | None, wanted: Format) -> Reply:
    """For one challenge or all. It first asks about students who wait to be confirmed.

    Raises `InputError` for an unknown `name`, and `RefusalError` for a gradebook with no roster.
    """
    database, guild_id = request.services.database, await enter_as_teacher(request)
    await tell_news(request)
    if name:
        name = (await catalogue.find_any(database, guild_id, name)).name
    if waiting := await claims.waiting(database, guild_id):
        return _question(waiting, name or "", wanted)
    return await _export(request, name, wanted)


def _question(waiting: Sequence[Claim], name: str, wanted: Format) -> Reply:
    lines = [
        f"**Waiting for you to confirm them ({len(waiting)}).** Until you do, their marks do not "
        "reach their names.",
        *map(claim_line, waiting[:_SHOWN]),
        *(["- and others"] if len(waiting) > _SHOWN else []),
    ]
    rows: list[Row] = [(Button("Export without them", Export(name, wanted, 0)), WAITING)]
    if not all(claim.is_contested for claim in waiting):
        confirming = Export(name, wanted, max(claim.id for claim in waiting))
        rows.insert(0, (Button("Confirm and export", confirming, "success"),))
    if any(claim.is_contested for claim in waiting):
        lines.append("⚠ More than one member wants that row. Pick one under **Who waits**.")
    return Reply("\n".join(lines), rows=tuple(rows), private=True)


async def answer(request: Request, pressed: Export) -> Reply:
    """Go on with an export. Raises as `export` does."""
    count, refusals = await links.confirm(
        request.services.database, request.guild_id, pressed.up_to
    )
    if pressed.up_to:
        text = "\n".join([f"I confirmed {counted(count, 'student')}.", *refusals[:1]])
        await request.conversation.show(Reply(text, private=True, replaces=True))
    return await _export(request, pressed.name or None, pressed.wanted)


async def to_canvas(request: Request, pressed: ExportToCanvas) -> Reply:
    """Go on with an export for Canvas. Raises as `export` does."""
    course = await load_course(request.services.database, request.guild_id, pressed.name or None)
    entries = _columns(course, "canvas", pressed.name)
    return replace(await canvas_gradebook(request, course, entries, None), replaces=True)


async def _export(request: Request, name: str | None, wanted: Format) -> Reply:
    course = await load_course(request.services.database, request.guild_id, name)
    if wanted == "canvas":
        go_on = ExportToCanvas(name or "")
        return await canvas_gradebook(request, course, _columns(course, wanted, name), go_on)
    if wanted == "moodle":
        return await moodle_gradebook(request, course, _columns(course, wanted, name))
    if not (course.standings or only_noted(course)):
        return aside(nothing_yet(course, name))
    wanted_code = {a.id for s in course.standings.values() for a in (s.latest, s.marked)}
    code = await marks.code_of(request.services.database, wanted_code)
    on_time = await _on_time(request, course)
    files = (
        File("marks.csv", await to_thread(marks_csv, course, on_time, request.received_at)),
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


def _columns(course: Course, system: System, name: str | None) -> list[Entry]:
    if not course.has_roster:
        raise RefusalError(
            f"A gradebook needs a roster. Export yours from {system.title()}, and give it to "
            "`/class roster`."
        )
    entries = [entry for entry in course.entries.values() if name or course.is_marked(entry)]
    if not entries:
        raise RefusalError("Nothing is assigned yet. Post a challenge with `/class assign`.")
    return entries
