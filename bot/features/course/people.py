"""The people of a class: their dates, their results, and the whole class at one moment."""

from asyncio import to_thread
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape, mention
from bot.features.course import catalogue
from bot.features.course.catalogue import EVERYBODY, Dates, Entry, most_generous
from bot.features.course.marks import Attempt, Standing, attempts_of_each, standing_of, standings
from bot.features.course.roster import rows_in
from bot.features.course.roster_file import Listing, section_names
from bot.features.course.tables import adjustments, roster, teachers
from bot.features.course.teachers import may_teach
from bot.storage.database import Database
from bot.storage.schema import key_for


@dataclass(frozen=True)
class Adjustment:
    """What a teacher has set for one student at one challenge."""

    deadline: int | None = None
    mark: float | None = None
    """Out of 100. It replaces the grader's mark."""
    comment: str = ""
    extra_attempts: int = 0


def _adjustment_of(row: Row[Any]) -> Adjustment:
    return Adjustment(row.deadline, row.mark, row.comment, row.extra_attempts)


@dataclass(frozen=True)
class Person:
    """A member, a row of the roster, or both."""

    user_id: int | None
    """The id that their work is stored under: their Discord ID, or else their former id."""
    listing: Listing | None = None
    is_teacher: bool = False
    """Always false for somebody on the roster."""
    adjustments: Mapping[str, Adjustment] = field(default_factory=dict)
    """The teacher's adjustments, by challenge."""

    @property
    def has_left(self) -> bool:
        """Whether they deleted their data, and only the teacher's record of them is here."""
        return self.user_id is not None and self.user_id < 0

    def title(self, display_name: str) -> str:
        """Give the name by which a teacher knows them."""
        if self.listing:
            return self.listing.title
        return f"Former student {-self.user_id}" if self.user_id and self.has_left else display_name

    def adjustment(self, entry: Entry) -> Adjustment:
        """Give what the teacher has set for them at a challenge, which may be nothing."""
        return self.adjustments.get(entry.name, Adjustment())

    def dates(self, entry: Entry) -> Dates | None:
        """Give their section's dates, or else the class's, with their extension.

        `None` if unassigned.
        """
        own = [
            dates
            for section, dates in entry.assigned.items()
            if section != EVERYBODY and self.listing and self.listing.is_in(section)
        ]
        dates = most_generous(own) if own else entry.assigned.get(EVERYBODY)
        until = self.adjustment(entry).deadline
        return dates.extended(until) if dates and until else dates

    def is_late(self, entry: Entry, submitted_at: int) -> bool:
        """Check whether that time is past their own deadline."""
        return (self.dates(entry) or Dates()).is_late(submitted_at)

    def days_late(self, entry: Entry, submitted_at: int) -> int:
        """Count the days that had begun since their own deadline."""
        return (self.dates(entry) or Dates()).days_late(submitted_at)

    def penalty(self, entry: Entry, submitted_at: int) -> float:
        """Give what work from that time loses of a mark out of 100."""
        if not entry.rules.penalty:
            return 0
        return min(round(entry.rules.penalty * self.days_late(entry, submitted_at), 2), 100)

    def judged(self, entry: Entry, attempt: Attempt) -> Attempt:
        """Give one of their attempts its penalty, and drop its points if those do not count."""
        if not entry.rules.counts_points:
            attempt = replace(attempt, points=0, most_points=0)
        return replace(attempt, penalty=self.penalty(entry, attempt.submitted_at))

    def attempt_limit(self, entry: Entry) -> int | None:
        """Give the number of attempts that they have in all, or `None` for no limit."""
        if self.is_teacher or not entry.rules.attempts:
            return None
        return entry.rules.attempts + self.adjustment(entry).extra_attempts

    def hidden_until(self, entry: Entry) -> int:
        """Give their deadline, or 0.

        Off the roster it is the last that may be theirs: any section's, or a former student's.
        """
        if self.listing and (own := self.dates(entry)):
            return own.deadline or 0
        deadlines = [dates.deadline or 0 for dates in entry.assigned.values()]
        return max(entry.former_extension, self.adjustment(entry).deadline or 0, *deadlines)

    def waits_for_hidden(self, entry: Entry, now: int) -> bool:
        """Check whether the results of a challenge's hidden tests are still held back from them."""
        return entry.rules.holds_hidden and not self.is_teacher and now <= self.hidden_until(entry)

    def possible_dates(self, entry: Entry) -> list[Dates]:
        """List their dates. Off the roster, list every section's, so not joining gains nothing."""
        dates = self.dates(entry)
        if self.listing or self.adjustment(entry).deadline:
            return [dates] if dates else []
        return list(entry.assigned.values())

    def counts_from(self, entry: Entry) -> int:
        """Give the time before which their work does not count, or 0."""
        dates = self.dates(entry)
        if not (dates or self.listing) and entry.assigned:
            dates = most_generous(entry.assigned.values())
        return 0 if self.is_teacher or not dates else dates.opens_at or 0

    def known_to_them(self, entries: Mapping[str, Entry]) -> dict[str, Entry]:
        """Keep the challenges whose names they may see."""
        return {name: e for name, e in entries.items() if self.is_teacher or not e.is_secret}

    def can_read(self, entry: Entry, now: int) -> bool:
        """Check whether they may read it.

        A teacher's challenge must be assigned to them and open.
        """
        if self.is_teacher or not entry.is_own:
            return True
        if self.listing and (dates := self.dates(entry)):
            return dates.has_opened(now)
        return entry.is_open_to_all(now)


async def caller(request: Request) -> Person:
    """Load whoever sent the request. They are a teacher only while they may use `/class`."""
    if not request.guild_id:
        return Person(request.user_id)
    found = await member(request.database, request.guild_id, request.user_id)
    might_teach = not found.listing and (request.may_manage or found.is_teacher)
    return replace(found, is_teacher=might_teach and await may_teach(request))


async def member(database: Database, guild_id: int, user_id: int) -> Person:
    """Load one member, even one of whom nothing is known."""
    return (await members(database, guild_id, [user_id]))[user_id]


async def members(
    database: Database, guild_id: int, user_ids: Collection[int]
) -> dict[int | None, Person]:
    """Load a few members, by id."""
    async with database.read() as connection:
        found = {person.user_id: person for person in await _people(connection, guild_id, user_ids)}
    return {user_id: found.get(user_id, Person(user_id)) for user_id in user_ids}


async def everybody(database: Database, guild_id: int) -> list[Person]:
    """Load the roster by name, then the teachers and others for whom something is set."""
    async with database.report() as connection:
        return await _people(connection, guild_id, None)


async def _people(
    connection: AsyncConnection, guild_id: int, user_ids: Collection[int] | None
) -> list[Person]:
    def wanted(table: Table) -> list[ColumnElement[bool]]:
        return [] if user_ids is None else [table.c.user_id.in_(user_ids)]

    rows = await rows_in(connection, guild_id, *wanted(roster))
    staff = select(teachers.c.user_id).filter_by(guild_id=guild_id).where(*wanted(teachers))
    teaching = set(await connection.scalars(staff))
    adjusted: dict[int | None, dict[str, Adjustment]] = defaultdict(dict)
    query = select(adjustments).filter_by(guild_id=guild_id).where(*wanted(adjustments))
    for row in await connection.execute(query):
        adjusted[row.user_id][row.challenge] = _adjustment_of(row)
    listed = [(row.user_id or row.former_id, row.listing) for row in rows]
    others = {*teaching, *adjusted} - {user_id for user_id, _ in listed}
    return [
        *(Person(user_id, listing, False, adjusted[user_id]) for user_id, listing in listed),
        *(Person(user_id, None, user_id in teaching, adjusted[user_id]) for user_id in others),
    ]


async def adjust(request: Request, user_id: int, challenge: str, **changes: Any) -> None:
    """Change some fields of a student's `Adjustment`."""
    database = request.database
    key = {"guild_id": request.guild_id, "user_id": user_id, "challenge": challenge}
    async with database.begin(owner=user_id) as connection:
        row = (await connection.execute(select(adjustments).filter_by(**key))).first()
        before = _adjustment_of(row) if row else Adjustment()
        after = replace(before, **changes)
        if after == Adjustment():
            await connection.execute(delete(adjustments).filter_by(**key))
        else:
            stored = {"changed_at": request.received_at, "former_id": row and row.former_id}
            await connection.execute(database.upsert(adjustments), key | vars(after) | stored)


def mark(standing: Standing | None, entry: Entry, person: Person, now: int) -> float | None:
    """Give the mark out of 100: the teacher's, or else the best attempt's, or else `None`.

    Missing work is 0 once the student's own time is up, but not while they have yet to join.
    """
    if (own := person.adjustment(entry).mark) is not None:
        return own
    if standing is None:
        dates = person.dates(entry) or Dates()
        return 0 if person.user_id and (dates.is_late(now) or dates.has_closed(now)) else None
    return standing.marked.mark


async def under_rules(
    database: Database,
    guild_id: int,
    found: Iterable[Standing],
    entries: Mapping[str, Entry],
    known: Iterable[Person],
    *counting: ColumnElement[bool],
) -> list[Standing]:
    """Choose the marked attempts again where a penalty or `points:False` may make another the best.

    `counting` is what `standings` was given.
    """
    by_id = {person.user_id: person for person in known}
    settled: list[Standing | None] = []
    unsure: dict[str, dict[int, Person]] = defaultdict(dict)
    for standing in found:
        best = standing.marked
        entry = entries.get(best.challenge)  # it may have been deleted a moment ago
        person = by_id.get(best.user_id) or Person(best.user_id)
        if entry and (person.penalty(entry, best.submitted_at) or not entry.rules.counts_points):
            unsure[entry.name][best.user_id] = person
        else:
            settled.append(standing)
    for name, authors in unsure.items():
        every = await attempts_of_each(database, guild_id, list(authors), name, *counting)
        settled += await to_thread(_judged_standings, entries[name], authors, every)
    return list(filter(None, settled))


def _judged_standings(
    entry: Entry, authors: Mapping[int, Person], attempts: Mapping[int, Sequence[Attempt]]
) -> list[Standing | None]:
    return [
        standing_of([person.judged(entry, each) for each in attempts[user_id]])
        for user_id, person in authors.items()
    ]


async def standings_of(
    database: Database, guild_id: int, person: Person, entries: Mapping[str, Entry]
) -> dict[str, Standing]:
    """Load where one member stands, by challenge."""
    found = await standings(database, guild_id, user_id=person.user_id)
    judged = await under_rules(database, guild_id, found, entries, [person])
    return {standing.latest.challenge: standing for standing in judged}


@dataclass(frozen=True)
class Course:
    """A class at one moment. It may have only one challenge, or only one section."""

    entries: Mapping[str, Entry]
    people: Sequence[Person]
    """The roster by name, then the others by their display names."""
    standings: Mapping[tuple[str, int | None], Standing]
    """The standings, by challenge and member."""
    display_names: Mapping[int | None, str]
    """The names of those who have submitted."""
    claimed: Mapping[int | None, Listing] = field(default_factory=dict)
    """The row that a member waits to be confirmed for, where progress has loaded that."""

    @cached_property
    def listings(self) -> list[Listing]:
        """The roster."""
        return [person.listing for person in self.people if person.listing]

    @property
    def has_roster(self) -> bool:
        """Whether there is a roster. Without one, a class is whoever submits."""
        return bool(self.listings)

    @cached_property
    def students(self) -> list[Person]:
        """Everybody, but no teachers once there is a roster.

        Until then they may be trying it out.
        """
        return [person for person in self.people if not (person.is_teacher and self.has_roster)]

    @cached_property
    def strangers(self) -> list[Person]:
        """The students who have submitted without joining."""
        return [p for p in self.students if not p.listing and p.user_id in self.display_names]

    @cached_property
    def sections(self) -> list[str]:
        """The name of every section with students, the usual ones first."""
        every = sorted({name for listing in self.listings for name in listing.sections})
        return list(dict.fromkeys([*section_names(self.listings), *every]))

    def standing(self, entry: Entry, person: Person) -> Standing | None:
        """Give a student's attempts at a challenge, or `None` if they have not started."""
        return self.standings.get((entry.name, person.user_id))

    def resting_on_answers(self, entry: Entry) -> list[Person]:
        """List the students whose mark is for answers from another language."""
        return [
            person
            for person in self.students
            if (standing := self.standing(entry, person)) and standing.rests_on_answers
        ]

    def has_result(self, entry: Entry, person: Person) -> bool:
        """Check whether somebody has work or a teacher's mark at a challenge."""
        return bool(self.standing(entry, person)) or person.adjustment(entry).mark is not None

    def is_abandoned(self, entry: Entry) -> bool:
        """Check whether the teacher removed it before any student had work or a mark on it."""
        students = (person for person in self.people if not person.is_teacher)
        return entry.is_hidden and not any(self.has_result(entry, each) for each in students)

    def is_marked(self, entry: Entry) -> bool:
        """Check whether a gradebook needs a challenge: it is assigned, or a teacher marked it."""
        given = (person.adjustment(entry).mark is not None for person in self.students)
        return any(given) or (bool(entry.assigned) and not self.is_abandoned(entry))

    def name(self, person: Person) -> str:
        """Write their name as markdown: the roster's, or else their display name."""
        name = person.title(self.display_names.get(person.user_id, ""))
        return escape(name) if name else mention(person.user_id or 0)

    def only(self, section: str) -> "Course":
        """Narrow the class to the roster's students in one section."""
        inside = [p for p in self.people if p.listing and p.listing.is_in(section)]
        return replace(self, people=inside)

    def section_for(self, key: str) -> str:
        """Undo `section_key`. Raises `RefusalError` if the roster has lost that section."""
        for section in self.sections:
            if section_key(section) == key:
                return section
        raise RefusalError("The roster no longer has that section. Please run the command again.")


def section_key(section: str) -> str:
    """Make a short key for a section, since a control's id has no room for its name."""
    return key_for(section.casefold())


async def course_of(request: Request, name: str | None = None) -> Course:
    """Load the class in the caller's server, as `load_course` does."""
    return await load_course(request.database, request.guild_id, name)


async def load_course(database: Database, guild_id: int, name: str | None = None) -> Course:
    """Load a class, with its hidden challenges. Raises `InputError` for an unknown `name`."""
    known = await catalogue.entries(database, guild_id, hidden=True)
    only = {}
    if name:
        entry = catalogue.pick(known, name)
        known, only = {entry.name: entry}, {"challenge": entry.name}
    listed, found = await everybody(database, guild_id), await standings(database, guild_id, **only)
    found = await under_rules(database, guild_id, found, known, listed)
    found.sort(key=lambda each: each.latest.id)
    names: dict[int | None, str] = {each.latest.user_id: each.latest.user_name for each in found}
    others = [person for person in listed if not person.listing]
    others += map(Person, names.keys() - {person.user_id for person in listed})
    others.sort(key=lambda person: (names.get(person.user_id, "").casefold(), person.user_id))
    return Course(
        known,
        [*(person for person in listed if person.listing), *others],
        {(each.latest.challenge, each.latest.user_id): each for each in found},
        names,
    )
