"""`/class export`: a class's attempts as a spreadsheet, and its code as a zip."""

import re
from asyncio import to_thread
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from discord import app_commands

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Button, File, Reply, Row, private_reply, private_update
from bot.core.spreadsheet import as_discord_id, as_id, as_text, csv_bytes, zip_bytes
from bot.features.course import catalogue, links, marks
from bot.features.course.catalogue import Entry
from bot.features.course.controls import Export, ExportToCanvas, Format
from bot.features.course.enrolment import WAITING, claim_line
from bot.features.course.gradebook import (
    PENALTIES,
    System,
    canvas_gradebook,
    moodle_gradebook,
    penalty_line,
)
from bot.features.course.links import Claim
from bot.features.course.marks import Attempt, Standing, standings
from bot.features.course.people import Course, Person, course_of, mark, under_rules
from bot.features.course.progress import nothing_yet
from bot.features.course.regrades import tell_news
from bot.features.course.roster_file import Listing
from bot.features.course.tables import submissions
from bot.features.course.teachers import ONLY_HELP, check_teacher, class_command
from games.counts import counted

handlers = Handlers(check_teacher)
_SHOWN = 5  # of those who wait
_HEADINGS = [
    "student",
    "discord id",
    "challenge",
    "passed",
    "cases passed",
    "cases",
    "cost",
    "attempts",
    "handed in as",
    "handed in (UTC)",
    "late",
    "best on time",
    "latest attempt (UTC)",
    "latest failure",
]
_TERM_HEADINGS = ["name", "student number", "email", "section", "mark", "teacher's mark", "comment"]
_RULE_HEADINGS = ["points", "points possible", "days late", "mark before penalty", "penalty"]


@class_command(handlers, "export")
@app_commands.rename(wanted="format")
@app_commands.describe(
    name=ONLY_HELP,
    wanted="Choose attempts for results and code, or canvas or moodle for your gradebook",
)
async def export(request: Request, name: str | None = None, wanted: Format = "attempts") -> Reply:
    """Download the marks and the code"""
    database, guild_id = request.database, request.guild_id
    await tell_news(request)
    if name:
        name = (await catalogue.find_any(database, guild_id, name)).name
    if waiting := await links.waiting_claims(database, guild_id):
        return _ask_about_claims(waiting, name or "", wanted)
    return await _export(request, name, wanted)


def _ask_about_claims(waiting: Sequence[Claim], name: str, wanted: Format) -> Reply:
    lines = [
        f"**Please confirm {counted(len(waiting), 'request')} to join.** Until you do, their marks "
        "are not linked to the roster.",
        *map(claim_line, waiting[:_SHOWN]),
        *([f"- and {len(waiting) - _SHOWN} more"] if len(waiting) > _SHOWN else []),
    ]
    rows: list[Row] = [(Button("Export without them", Export(name, wanted, 0)), WAITING)]
    if not all(claim.is_contested for claim in waiting):
        confirming = Export(name, wanted, max(claim.id for claim in waiting))
        rows.insert(0, (Button("Confirm and export", confirming, "success"),))
    if any(claim.is_contested for claim in waiting):
        lines.append(
            "⚠ More than one member says that they are this student. Press **Who is waiting** to "
            "pick one."
        )
    return private_reply("\n".join(lines), *rows)


@handlers.control
async def confirm_and_export(request: Request, pressed: Export) -> Reply:
    """Go on with an export. Raises as `export` does."""
    if pressed.up_to:
        report = await links.confirm(request.database, request.guild_id, pressed.up_to)
        await request.conversation.show(private_update(report))
    return await _export(request, pressed.name or None, pressed.wanted)


@handlers.control
async def export_to_canvas(request: Request, pressed: ExportToCanvas) -> Reply:
    """Go on with an export for Canvas. Raises as `export` does."""
    course = await course_of(request, pressed.name or None)
    entries = _columns(course, "canvas", pressed.name)
    return replace(await canvas_gradebook(request, course, entries, None), replaces=True)


async def _export(request: Request, name: str | None, wanted: Format) -> Reply:
    course = await course_of(request, name)
    if wanted == "canvas":
        confirm = ExportToCanvas(name or "")
        return await canvas_gradebook(request, course, _columns(course, wanted, name), confirm)
    if wanted == "moodle":
        return await moodle_gradebook(request, course, _columns(course, wanted, name))
    if not (course.standings or _only_noted(course)):
        return private_reply(nothing_yet(course, name))
    wanted_code = {a.id for s in course.standings.values() for a in (s.latest, s.marked)}
    code = await marks.code_of(request.database, wanted_code)
    on_time = await _on_time(request, course)
    files = (
        File("marks.csv", await to_thread(_marks_csv, course, on_time, request.received_at)),
        File("code.zip", await to_thread(_code_zip, course, code)),
    )
    noted = {person.user_id for _, person in _only_noted(course)}
    students = counted(len(noted | course.display_names.keys()), "student")
    text = f"Here are the marks and the latest code of {students}."
    if any(entry.rules.penalty for entry in course.entries.values()):
        text += " The column `mark` includes the late penalty."
    return Reply(text, files, private=True)


async def _on_time(request: Request, course: Course) -> dict[int, Attempt]:
    """Find each student's best attempt up to their deadline, by the id of the marked attempt."""
    found: dict[int, Attempt] = {}
    late: dict[tuple[str, int], dict[int, int]] = {}
    for entry, person, standing in await to_thread(_worked, course):
        marked, dates = standing.marked, person.dates(entry)
        if dates and dates.deadline and dates.is_late(marked.submitted_at):
            late.setdefault((entry.name, dates.deadline), {})[marked.user_id] = marked.id
        else:
            found[marked.id] = marked
    for (name, deadline), marked_ids in late.items():
        counting = (submissions.c.submitted_at <= deadline, submissions.c.user_id.in_(marked_ids))
        then = await standings(request.database, request.guild_id, *counting, challenge=name)
        then = await under_rules(
            request.database, request.guild_id, then, course.entries, course.people, *counting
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


def _worked(course: Course) -> list[tuple[Entry, Person, Standing]]:
    """List every standing, by challenge and display name."""
    people = {person.user_id: person for person in course.people}
    every = sorted(
        course.standings.values(), key=lambda s: (s.latest.challenge, s.latest.user_name.casefold())
    )
    return [(course.entries[s.latest.challenge], people[s.latest.user_id], s) for s in every]


def _only_noted(course: Course) -> list[tuple[Entry, Person]]:
    """List where the teacher has set a mark or a comment, though nothing was submitted."""
    return [
        (entry, person)
        for entry in course.entries.values()
        for person in course.people
        if entry.name in person.adjustments and not course.standing(entry, person)
        if person.adjustment(entry).mark is not None or person.adjustment(entry).comment
    ]


def _marks_csv(course: Course, on_time: Mapping[int, Attempt], now: int) -> bytes:
    """Write a row for each standing. `on_time` is what `_on_time` gives.

    Teachers' sheets rely on these columns and their order. A roster or a teacher's note adds more,
    and so do points or a penalty.
    """
    has_rules = any(entry.rules.penalty for entry in course.entries.values()) or any(
        standing.marked.most_points for standing in course.standings.values()
    )
    is_term = has_rules or any(person.listing or person.adjustments for person in course.people)
    more = [*(_TERM_HEADINGS if is_term else ()), *(_RULE_HEADINGS if has_rules else ())]
    rows: list[list[object]] = [[*_HEADINGS, *more]]
    for entry, person, standing in _worked(course):
        best, latest = standing.marked, standing.latest
        rows.append(
            [
                *_who(person, latest.user_name),
                best.challenge,
                "not graded" if best.total is None else "yes" if best.is_pass else "no",
                best.passed,
                best.total,
                best.cost,
                standing.attempts,
                best.way,
                _time(best.submitted_at),
                "yes" if person.is_late(entry, best.submitted_at) else "no",
                on_time[best.id].result if best.id in on_time else "",
                _time(latest.submitted_at),
                latest.failure,
                *(_term_cells(entry, person, standing, now) if is_term else ()),
                *(_rule_cells(entry, person, best) if has_rules else ()),
            ]
        )
    for entry, person in _only_noted(course):
        who = _who(person, course.display_names.get(person.user_id, ""))
        known = {"challenge": entry.name, "passed": "no", "attempts": 0}
        rest = map(known.get, _HEADINGS[len(who) :])
        empty = [""] * len(_RULE_HEADINGS) if has_rules else []
        rows.append([*who, *rest, *_term_cells(entry, person, None, now), *empty])
    return csv_bytes(rows)


def _who(person: Person, display_name: str) -> tuple[str, str]:
    assert person.user_id  # their work, or the teacher's note, is stored under it
    discord_id = "" if person.has_left else as_discord_id(person.user_id)
    return as_text(display_name or person.title("")), discord_id


def _term_cells(entry: Entry, person: Person, standing: Standing | None, now: int) -> list[str]:
    listing, given = person.listing or Listing(), person.adjustment(entry)
    marks = (mark(standing, entry, person, now), given.mark)
    return [
        as_text(listing.name),
        *map(as_id, (listing.number, listing.email or listing.login, listing.section)),
        *map(_number, marks),
        as_text(given.comment),
    ]


def _rule_cells(entry: Entry, person: Person, best: Attempt) -> list[str]:
    points = (best.points, best.most_points) if best.most_points else (None, None)
    is_automatic = person.adjustment(entry).mark is None and best.mark is not None
    penalty = (best.full_mark, best.penalty) if is_automatic else (None, None)
    return list(map(_number, (*points, person.days_late(entry, best.submitted_at), *penalty)))


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"


def _code_zip(course: Course, code: Mapping[int, str]) -> bytes:
    """Zip each latest attempt, and the marked one if that is another. `code` is by attempt id."""
    files, penalties = {}, ""
    for entry, person, standing in _worked(course):
        title = person.title(standing.latest.user_name)
        penalties += penalty_line(title, standing, entry, person)
        name = re.sub(r"\W+", "-", title).strip("-")[:60] or "student"
        for attempt, suffix in {standing.marked: "-marked", standing.latest: ""}.items():
            if attempt.id in code:  # unless its author has deleted it
                path = f"{entry.name}/{name}-{person.user_id}{suffix}.{attempt.file_ending}"
                files[path] = code[attempt.id]
    return zip_bytes(files | ({PENALTIES: penalties} if penalties else {}))


def _time(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}"
