"""A class's attempts as a spreadsheet, and its code as a zip."""

import io
import re
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime

from bot.core.spreadsheet import as_discord_id, as_id, as_text, csv_bytes
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.people import Person
from bot.features.challenges.results import mark
from bot.features.challenges.standings import Attempt, Standing
from bot.features.roster.listing import Listing
from bot.features.teaching.course import Course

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


def worked(course: Course) -> list[tuple[Entry, Person, Standing]]:
    """Every standing, by challenge and display name."""
    people = {person.user_id: person for person in course.people}
    every = sorted(
        course.standings.values(), key=lambda s: (s.latest.challenge, s.latest.user_name.casefold())
    )
    return [(course.entries[s.latest.challenge], people[s.latest.user_id], s) for s in every]


def only_noted(course: Course) -> list[tuple[Entry, Person]]:
    """Where the teacher has set a mark or a comment, though nothing was handed in."""
    return [
        (entry, person)
        for entry in course.entries.values()
        for person in course.people
        if entry.name in person.adjustments and not course.standing(entry, person)
        if person.adjustment(entry).mark is not None or person.adjustment(entry).comment
    ]


def marks_csv(course: Course, on_time: Mapping[int, Attempt], now: int) -> bytes:
    """A row for each standing. `on_time` holds the best before the deadline, by marked attempt.

    Teachers' sheets rely on these columns and their order. A roster or a teacher's note adds more.
    """
    is_term = any(person.listing or person.adjustments for person in course.people)
    rows: list[list[object]] = [[*_HEADINGS, *(_TERM_HEADINGS if is_term else ())]]
    for entry, person, standing in worked(course):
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
            ]
        )
    for entry, person in only_noted(course):
        who = _who(person, course.display_names.get(person.user_id, ""))
        known = {"challenge": entry.name, "passed": "no", "attempts": 0}
        rest = map(known.get, _HEADINGS[len(who) :])
        rows.append([*who, *rest, *_term_cells(entry, person, None, now)])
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
        *("" if each is None else f"{each:g}" for each in marks),
        as_text(given.comment),
    ]


def code_zip(course: Course, code: Mapping[int, str]) -> bytes:
    """Each latest attempt, and the marked one where that is another. `code` is by attempt id."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, person, standing in worked(course):
            title = person.title(standing.latest.user_name)
            name = re.sub(r"\W+", "-", title).strip("-")[:60] or "student"
            for attempt, suffix in {standing.marked: "-marked", standing.latest: ""}.items():
                if attempt.id in code:  # unless its author has deleted it
                    path = f"{entry.name}/{name}-{person.user_id}{suffix}.{attempt.file_ending}"
                    archive.writestr(path, code[attempt.id])
    return output.getvalue()


def _time(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}"
