"""A class's marks as Canvas and Moodle import them: a row for each student on the roster."""

from asyncio import to_thread
from collections.abc import Mapping
from typing import Literal

from bot.chat.request import Request
from bot.core.markdown import escape
from bot.core.replies import File, Reply
from bot.core.spreadsheet import as_id, csv_bytes
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import Dates
from bot.features.challenges.people import Person
from bot.features.challenges.results import mark
from bot.features.roster.canvas import canvas_headings
from bot.features.roster.listing import Listing
from bot.features.teaching.course import Course
from games.counting import counted, some

System = Literal["canvas", "moodle"]

_CANVAS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_MOODLE = ["First name", "Last name", "ID number", "Email address"]
_HOW = {
    "canvas": "In Canvas, use **Grades > Import**.",
    "moodle": "In Moodle, use **Grades > Import > CSV file**, and map the email or the ID number.",
}


async def gradebook(
    request: Request, course: Course, entries: list[Entry], system: System
) -> Reply:
    """The file to import, with a column for each of `entries`, and what to know before doing so."""
    headings = await canvas_headings(request.services.database, request.guild_id)
    content = await to_thread(gradebook_csv, course, entries, system, headings, request.received_at)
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


def gradebook_csv(
    course: Course,
    entries: list[Entry],
    system: System,
    canvas_headings: Mapping[str, str],
    now: int,
) -> bytes:
    """A column for each of `entries`, for Canvas under its assignment's heading if it has one."""
    if system == "canvas":
        titles = [as_id(canvas_headings.get(entry.name, entry.name)) for entry in entries]
        points = ["    Points Possible", "", "", "", "", *("100" for _ in entries)]
        rows, identify = [[*_CANVAS, *titles], points], _for_canvas
    else:
        rows, identify = [[*_MOODLE, *(entry.name for entry in entries)]], _for_moodle
    for person in course.people:
        if person.listing:
            marks = (_cell(course, entry, person, now) for entry in entries)
            rows.append([*map(as_id, identify(person.listing)), *marks])
    return csv_bytes(rows)


def _cell(course: Course, entry: Entry, person: Person, now: int) -> str:
    """Empty while their work waits for its grade, and for another section's that they left alone.

    One who changes section keeps what they earned in the first.
    """
    standing = course.standing(entry, person)
    if is_for_others(entry, person) and not standing and person.adjustment(entry).mark is None:
        return ""
    value = mark(standing, entry, person, now)
    return "" if value is None else f"{value:g}"


def is_for_others(entry: Entry, person: Person) -> bool:
    """Whether it is assigned only to sections that they are not in."""
    return bool(entry.assigned) and not person.dates(entry)


def _for_canvas(listing: Listing) -> list[str]:
    halves = (listing.last_name, listing.first_name)
    name = ", ".join(halves) if all(halves) else listing.title
    login = listing.login or listing.email
    number = "" if listing.number == listing.canvas_id and not listing.login else listing.number
    return [name, listing.canvas_id, number, login, listing.section]


def _for_moodle(listing: Listing) -> list[str]:
    first, last = listing.first_name, listing.last_name
    if not (first or last):  # Moodle finds a student by neither, so this need only look right
        last, comma, first = listing.name.partition(", ")
        if not comma:
            first, _, last = listing.name.rpartition(" ")
    email = listing.email or (listing.login if "@" in listing.login else "")
    return [first, last, listing.number, email]
