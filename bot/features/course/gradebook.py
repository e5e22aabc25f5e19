"""A class's marks as Canvas and Moodle import them.

Both write every cell of a file, and an empty one erases the grade or the excusal that is there.
Only a row or a column that the file lacks stays as it is. So no file here has an empty cell:
challenges share a file only where the same students have a mark.
"""

import re
from asyncio import to_thread
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from sqlalchemy import select

from bot.chat import held
from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.markdown import escape, moment, printable
from bot.core.replies import MAX_FIELD, Button, Field, File, Form, Reply, private_reply, with_row
from bot.core.spreadsheet import as_id, csv_bytes, zip_bytes
from bot.features.course.catalogue import Entry, bold
from bot.features.course.controls import ExportToCanvas, OpenMaximumsForm, SetMaximums
from bot.features.course.marks import Standing
from bot.features.course.people import Course, Person, course_of, mark
from bot.features.course.roster import challenge_named
from bot.features.course.roster_file import Listing
from bot.features.course.tables import has_row, moodle_maximums, roster
from bot.features.course.teachers import check_teacher, held_for
from bot.storage.database import Database
from bot.storage.schema import DAY
from games.counts import counted, some
from games.errors import InputError, quote
from games.typed import plain

handlers = Handlers(check_teacher)
System = Literal["canvas", "moodle"]
Columns = dict[str, dict[Listing, str]]
"""The cells to write, by heading and by student."""

PENALTIES = "late-penalties.txt"  # in no column, since an importer takes each for a grade
_CANVAS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_MOODLE = ["First name", "Last name", "ID number", "Email address"]
_MOST_FILES = 10  # on one of Discord's messages
_NEW_ITEM = 100.0  # the maximum of a grade item that Moodle's import creates
_MAXIMUM = re.compile(  # week-1: 7,5
    r"(?P<name> [^\s:=]+ ) [\s:=]+ (?P<points> [0-9]{1,5} (?: [.,] [0-9]{1,2} )? )", re.VERBOSE
)


@dataclass
class _Export:
    """The marks that there are, and what the teacher should know before they reach students."""

    marks: dict[str, dict[Listing, float]] = field(default_factory=dict)
    """The marks out of 100, by challenge and by student."""
    missed: set[tuple[str, Listing]] = field(default_factory=set)
    """The marks that are a 0 for missing work."""
    late: dict[tuple[str, Listing], str] = field(default_factory=dict)
    """The `penalty_line` of each mark."""
    penalties: list[str] = field(default_factory=list)
    """Those lines, for the lowered marks that are written."""
    has_penalty: bool = False
    notes: dict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """The names that each remark applies to."""

    def note(self, remark: str, names: Iterable[str]) -> None:
        for name in names:
            self.notes[remark][name] = None

    def note_written(self, name: str, listing: Listing) -> None:
        if (name, listing) in self.missed:
            self.note("These students get 0 for a missed deadline", [escape(listing.title)])
        if line := self.late.get((name, listing)):
            self.penalties.append(line)
            self.note(
                f"These students have a late penalty, as `{PENALTIES}` shows",
                [escape(listing.title)],
            )


def penalty_line(who: str, standing: Standing | None, entry: Entry, person: Person) -> str:
    """Write a line of plain text on a mark's late penalty. Empty if the mark has none."""
    best = standing.marked if standing and person.adjustment(entry).mark is None else None
    if not (best and best.penalty and best.mark is not None):
        return ""
    days = counted(person.days_late(entry, best.submitted_at), "day")
    return (
        f"{entry.name}: {' '.join(printable(who).split())}: {days} late, {best.penalty:g}% off. "
        f"The mark is {best.mark:g} instead of {best.full_mark:g}.\n"
    )


@dataclass(frozen=True)
class _InCanvas:
    """One student, as the last Canvas file that listed them had it."""

    read_at: int | None
    """`None` if it is not known whether they are excused from anything."""
    headings: Mapping[str, str]
    """Their course's assignments, by the challenge that each is named like."""
    excused: Set[str]
    """The challenges at which Canvas wants no grade for them."""


async def canvas_gradebook(
    request: Request, course: Course, entries: list[Entry], confirm: ExportToCanvas | None
) -> Reply:
    """Make the files for Canvas, with a column for each of `entries`.

    With `confirm`, it first asks about excusals, unless Canvas's own file is fresh.
    """
    export = await to_thread(_marks, course, entries, request.received_at)
    known = await _in_canvas(request.database, request.guild_id)
    marked = (known.get(each.canvas_id) for each in _students(export.marks))
    read_at = min((there.read_at or 0 if there else 0 for there in marked), default=None)
    if confirm and read_at is not None and read_at < request.received_at - DAY:
        return _ask_about_excusals(read_at, confirm)
    return await to_thread(_canvas, export, known)


async def _in_canvas(database: Database, guild_id: int) -> dict[str, _InCanvas]:
    """Read what is known from Canvas, for each student with an ID there."""
    query = select(roster).filter_by(guild_id=guild_id).where(roster.c.canvas_id != "")
    rows = (await database.fetch(query, report=True)).all()
    read = cache(_by_challenge)  # the students of one file have the same
    return await to_thread(
        lambda: {
            row.canvas_id: _InCanvas(
                row.canvas_at, read(row.canvas_headings), set(row.canvas_excused.split())
            )
            for row in rows
        }
    )


def _by_challenge(headings: str) -> dict[str, str]:
    """Map challenges to headings. Of two assignments with one name, neither is taken."""
    names = {heading: challenge_named(heading) for heading in headings.splitlines()}
    counts = Counter(names.values())
    return {name: heading for heading, name in names.items() if counts[name] == 1}


def _ask_about_excusals(read_at: int, confirm: ExportToCanvas) -> Reply:
    since = f" since your upload of {moment(read_at)}" if read_at else ""
    text = (
        f"**Have you excused anybody in Canvas{since}?** An import would overwrite that.\nIf "
        "so, export Canvas's gradebook and give it to `/class roster`. Then I will not change "
        "those cells."
    )
    return private_reply(text, Button("No, export", confirm, "primary"))


def _marks(course: Course, entries: Sequence[Entry], now: int) -> _Export:
    export = _Export(has_penalty=any(entry.rules.penalty for entry in entries))
    export.note(
        "These members are left out, because they submitted without joining",
        map(course.name, course.strangers),
    )
    for entry in entries:
        marks = {}
        for person in course.people:
            if not (listing := person.listing):
                if person.adjustment(entry).mark is not None:
                    remark = (
                        "Your marks for these members are left out, because they are not linked to "
                        "the roster"
                    )
                    export.note(remark, [f"{course.name(person)} for **{entry.name}**"])
                continue
            standing = course.standing(entry, person)
            value, remark = mark(standing, entry, person, now), ""
            if value is not None:
                marks[listing] = value
                export.late[entry.name, listing] = penalty_line(
                    listing.title, standing, entry, person
                )
            if person.user_id is None:
                remark = "These students are left out, because they have not joined"
            elif value is None:
                remark = "The ungraded work of these students is left out" if standing else ""
            elif not standing and person.adjustment(entry).mark is None:
                export.missed.add((entry.name, listing))
            elif entry.assigned and not person.dates(entry):
                remark = "These students have a mark for another section's challenge"
            if remark:
                export.note(remark, [course.name(person)])
        if not marks:
            export.note(
                "These challenges are left out, because they have no marks yet", [bold(entry.name)]
            )
            continue
        export.marks[entry.name] = marks
        if entry.is_hidden:
            export.note(
                "These removed challenges are included, because they have marks", [bold(entry.name)]
            )
    return export


def _canvas(export: _Export, known: Mapping[str, _InCanvas]) -> Reply:
    """Write marks in percent, which Canvas scales to the points of each assignment."""
    columns: Columns = defaultdict(dict)
    for name, marks in export.marks.items():
        for listing, value in marks.items():
            there, who = known.get(listing.canvas_id), escape(listing.title)
            if there and name in there.excused:
                export.note(
                    "These marks are left out, because Canvas says excused or not assigned",
                    [f"{who} for **{name}**"],
                )
            else:
                heading = there.headings.get(name, name) if there else name
                columns[heading][listing] = f"{_number(value)}%"
                export.note_written(name, listing)
                if there and heading == name:
                    export.note(
                        "Canvas will ask you to pick an assignment, and will overwrite its "
                        "excusals. I found no single assignment with the name of these challenges",
                        [bold(name)],
                    )
    students = _students(columns)
    export.note(
        "Canvas must find these students by name, because they have no ID or email",
        (escape(each.title) for each in students if not (each.join_keys or each.canvas_id)),
    )
    lines = ["In Canvas, use **Grades > Import**. It turns each percentage into points."]

    def head(headings: list[str]) -> list[list[str]]:
        # Canvas takes these points only for an assignment that it creates.
        points = ["    Points Possible", "", "", "", "", *("100" for _ in headings)]
        return [[*_CANVAS, *headings], points]

    return _reply(export, columns, lines, _files("canvas", columns, head, _for_canvas))


async def moodle_gradebook(request: Request, course: Course, entries: list[Entry]) -> Reply:
    """Make the files for Moodle, with a column for each of `entries`.

    It may first ask what they are worth, since Moodle takes only points and does not say.
    """
    export = await to_thread(_marks, course, entries, request.received_at)
    database, guild_id = request.database, request.guild_id
    if not export.marks:
        return _reply(export, {}, [], ())
    given = await _maximums(database, guild_id)
    key = await held.hold(request, "\n".join(export.marks), days=1)
    unknown = [name for name in export.marks if name not in given]
    if unknown and await has_row(database, roster, guild_id=guild_id, has_moodle_items=True):
        text = (
            f"**What is the maximum grade in Moodle** for {', '.join(map(bold, unknown))}? "
            "Moodle's file does not say. For a new grade item, it is 100. I will remember your "
            "answer."
        )
        buttons = (
            Button("100" if len(unknown) == 1 else "100 for each", SetMaximums(key), "primary"),
            Button("Another maximum…", OpenMaximumsForm(key)),
        )
        return private_reply(text, buttons)
    reply = await to_thread(_moodle_files, export, dict.fromkeys(unknown, _NEW_ITEM) | given)
    change = (Button("Change a maximum…", OpenMaximumsForm(key)),)
    return with_row(reply, change) if reply.files else reply


async def _maximums(database: Database, guild_id: int) -> dict[str, float]:
    """Read what the teacher has said that each challenge is worth in Moodle."""
    found = await database.fetch(select(moodle_maximums).filter_by(guild_id=guild_id))
    return {row.challenge: row.maximum for row in found}


def _moodle_files(export: _Export, maximums: Mapping[str, float]) -> Reply:
    """Write marks in points, for the students whom Moodle can find by one column.

    Moodle gives up at the first row that it cannot find.
    """
    students = _students(export.marks)

    def found_by(heading: str) -> set[Listing]:
        keys = ((each, _for_moodle(each)[_MOODLE.index(heading)]) for each in students)
        return {each for each, key in keys if key and key == as_id(key)}

    key = max(("Email address", "ID number"), key=lambda heading: len(found_by(heading)))
    found = found_by(key)
    export.note(
        f"These students are left out, because they have no {key}",
        (escape(each.title) for each in students if each not in found),
    )
    columns: Columns = defaultdict(dict)
    for name, marks in export.marks.items():
        for listing, value in marks.items():
            if listing in found:
                columns[name][listing] = _number(value * maximums[name] / 100)
                export.note_written(name, listing)
    by_maximum = defaultdict(list)
    for name in columns:
        by_maximum[_number(maximums[name])].append(name)
    lines = [
        *(
            f"The maximum grade is {points} for {', '.join(map(bold, names))}."
            for points, names in by_maximum.items()
        ),
        f"In Moodle, use **Grades > Import > CSV file**. Choose **{key}** for both **Map from** "
        "and **Map to**. Each grade item must have the maximum above. A new grade item has a "
        "maximum of 100.",
    ]
    files = _files("moodle", columns, lambda headings: [[*_MOODLE, *headings]], _for_moodle)
    return _reply(export, columns, lines, files)


@handlers.control
async def open_maximums_form(request: Request, pressed: OpenMaximumsForm) -> Form:
    """Open a form with a line for each challenge.

    Raises `RefusalError` if the export has expired.
    """
    request.conversation.expect_form()
    names = (await held_for(request, pressed.key, "export")).splitlines()
    given = await _maximums(request.database, request.guild_id)
    names.sort(key=lambda name: name in given)  # the box may be too small for all
    lines = "".join(f"{name}: {_number(given.get(name, _NEW_ITEM))}\n" for name in names)
    text = lines[:MAX_FIELD].rpartition("\n")[0]
    box = Field("maximums", "Maximum grades", text, kind="paragraph", required=True)
    return Form("Grade items in Moodle", SetMaximums(pressed.key), (box,))


@handlers.control
async def set_maximums(request: Request, pressed: SetMaximums) -> Reply:
    """Remember the form's maximums, or with no form 100 where there is none, and export.

    Raises `InputError` for an unclear line, after keeping the others, and `RefusalError` if the
    question has expired.
    """
    database, guild_id = request.database, request.guild_id
    names = (await held_for(request, pressed.key, "export")).splitlines()
    unclear: list[str] = []
    if request.fields:
        given, unclear = _read_maximums(request.fields.get("maximums", ""), names)
    else:
        given = dict.fromkeys(names, _NEW_ITEM) | await _maximums(database, guild_id)
    course = await course_of(request)
    entries = [course.entries[name] for name in names if name in course.entries]
    if course.has_roster:  # or the class has been deleted since
        async with database.begin() as connection:
            for challenge, maximum in given.items():
                row = {"guild_id": guild_id, "challenge": challenge, "maximum": maximum}
                await connection.execute(database.upsert(moodle_maximums), row)
    if unclear:
        raise InputError(
            f"I cannot read {some([quote(line, 50) for line in unclear])}. Each line needs a "
            f"challenge of this export and a maximum above 0, such as `{names[0]}: 10`."
            + (" I have kept the other lines." if given else "")
        )
    return replace(await moodle_gradebook(request, course, entries), replaces=True)


def _read_maximums(typed: str, names: Sequence[str]) -> tuple[dict[str, float], list[str]]:
    """Give the maximums by challenge, and the lines that are unclear."""
    given, unclear = {}, []
    for line in filter(None, map(str.strip, plain(typed).lower().splitlines())):
        found = _MAXIMUM.fullmatch(line)
        points = float(found["points"].replace(",", ".")) if found else 0
        if found and found["name"] in names and points:
            given[found["name"]] = points
        else:
            unclear.append(line)
    return given, unclear


def _reply(
    export: _Export, columns: Columns, lines: Sequence[str], files: tuple[File, ...]
) -> Reply:
    notes = [f"⚠ {remark}: {some(list(names), '; ')}." for remark, names in export.notes.items()]
    if not files:
        return private_reply("\n".join(["There is no mark to import.", *notes]))
    late = "They include the late penalty." if export.has_penalty else "Late work keeps its mark."
    head = [
        f"Here are the marks of {counted(len(_students(columns)), 'student')}, in "
        f"{counted(len(columns), 'column')}. {late}"
    ]
    if len(files) > 1:
        head.append(
            f"**Import each of the {len(files)} files.** A single file would have empty cells, "
            "which erase grades."
        )
    penalties = (File(PENALTIES, "".join(export.penalties).encode()),) if export.penalties else ()
    if len(files) + len(penalties) > _MOST_FILES:
        files = (File("gradebook.zip", zip_bytes({file.name: file.content for file in files})),)
    files += penalties
    return Reply("\n".join([*head, *lines, *notes]), files, private=True)


def _files(
    system: System,
    columns: Columns,
    head: Callable[[list[str]], list[list[str]]],
    identify: Callable[[Listing], list[str]],
) -> tuple[File, ...]:
    """Make a file for each set of students that have marks in the same columns."""
    together = defaultdict(list)
    for heading, cells in columns.items():
        together[tuple(cells)].append(heading)
    files = []
    for number, (students, headings) in enumerate(together.items(), 1):
        rows = head(list(map(as_id, headings)))
        for each in students:
            rows.append([*map(as_id, identify(each)), *(columns[h][each] for h in headings)])
        name = system if len(together) == 1 else f"{system}-{number}"
        files.append(File(f"{name}.csv", csv_bytes(rows)))
    return tuple(files)


def _students(columns: Mapping[str, Iterable[Listing]]) -> list[Listing]:
    return list({listing: None for cells in columns.values() for listing in cells})


def _number(value: float) -> str:
    """Write up to five places, with a point, which both importers read in every language."""
    return f"{value:.5f}".rstrip("0").removesuffix(".")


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
