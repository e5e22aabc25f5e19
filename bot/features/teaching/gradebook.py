"""A class's marks as Canvas and Moodle import them: a row for each student on the roster."""

from collections.abc import Mapping
from typing import Literal

from bot.core.spreadsheet import as_id, csv_bytes
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.people import Person
from bot.features.challenges.results import mark
from bot.features.roster.listing import Listing
from bot.features.teaching.course import Course

System = Literal["canvas", "moodle"]

_CANVAS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_MOODLE = ["First name", "Last name", "ID number", "Email address"]


def gradebook_csv(
    course: Course, entries: list[Entry], system: System, canvas_headings: Mapping[str, str]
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
            marks = (_cell(course, entry, person) for entry in entries)
            rows.append([*map(as_id, identify(person.listing)), *marks])
    return csv_bytes(rows)


def _cell(course: Course, entry: Entry, person: Person) -> str:
    """Empty while their work waits for its grade, and for another section's that they left alone.

    One who changes section keeps what they earned in the first.
    """
    standing = course.standing(entry, person)
    if is_for_others(entry, person) and not standing and person.adjustment(entry).mark is None:
        return ""
    value = mark(standing, entry, person)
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
