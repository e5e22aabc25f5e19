"""The people of a class, and what holds for each: their dates, and what a teacher has set."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import EVERYBODY, Dates, most_generous
from bot.features.challenges.schema import adjustments
from bot.features.roster.listing import Listing
from bot.features.roster.schema import roster, teachers
from bot.features.roster.store import rows_in
from bot.features.roster.teachers import may_teach
from bot.storage.database import Database


@dataclass(frozen=True)
class Adjustment:
    """What a teacher has set for one student at one challenge."""

    deadline: int | None = None
    mark: float | None = None
    """Out of 100. It stands in place of the grader's."""
    comment: str = ""


@dataclass(frozen=True)
class Person:
    """A member, a row of the roster, or both."""

    user_id: int | None
    """What their work is stored under: their Discord ID, or else their former id."""
    listing: Listing | None = None
    is_teacher: bool = False
    """Nobody on the roster is."""
    adjustments: Mapping[str, Adjustment] = field(default_factory=dict)
    """By challenge."""

    @property
    def has_left(self) -> bool:
        """Whether they deleted their data, and only the teacher's record of them is here."""
        return self.user_id is not None and self.user_id < 0

    def title(self, display_name: str) -> str:
        """What a teacher knows them by."""
        if self.listing:
            return self.listing.title
        return f"Former student {-self.user_id}" if self.user_id and self.has_left else display_name

    def adjustment(self, entry: Entry) -> Adjustment:
        """An empty one where the teacher has set nothing."""
        return self.adjustments.get(entry.name, Adjustment())

    def dates(self, entry: Entry) -> Dates | None:
        """Their section's, or else the class's, with their extension. `None` if there are none."""
        own = [
            dates
            for section, dates in entry.assigned.items()
            if section != EVERYBODY and self.listing and self.listing.is_in(section)
        ]
        dates = most_generous(own) if own else entry.assigned.get(EVERYBODY)
        until = self.adjustment(entry).deadline
        return dates.extended(until) if dates and until else dates

    def is_late(self, entry: Entry, submitted_at: int) -> bool:
        """Whether that time is past their own deadline."""
        return (self.dates(entry) or Dates()).is_late(submitted_at)

    def possible_dates(self, entry: Entry) -> list[Dates]:
        """Theirs, or off the roster every section's, so that not joining gains nothing."""
        dates = self.dates(entry)
        if self.listing or self.adjustment(entry).deadline:
            return [dates] if dates else []
        return list(entry.assigned.values())

    def counts_from(self, entry: Entry) -> int:
        """The time before which their work does not count. 0 if there is none."""
        dates = self.dates(entry)
        if not (dates or self.listing) and entry.assigned:
            dates = most_generous(entry.assigned.values())
        return 0 if self.is_teacher or not dates else dates.opens_at or 0

    def known_to_them(self, entries: Mapping[str, Entry]) -> dict[str, Entry]:
        """Those whose names they may see."""
        return {name: e for name, e in entries.items() if self.is_teacher or not e.is_secret}

    def can_read(self, entry: Entry, now: int) -> bool:
        """A teacher's challenge is secret until it is assigned to them and has opened."""
        if self.is_teacher or not entry.is_own:
            return True
        if self.listing and (dates := self.dates(entry)):
            return dates.has_opened(now)
        return entry.is_open_to_all(now)


async def caller(request: Request) -> Person:
    """Whoever sent the request. They are a teacher only while they may use `/class`."""
    if not request.guild_id:
        return Person(request.user_id)
    found = await member(request.services.database, request.guild_id, request.user_id)
    might_teach = not found.listing and (request.may_manage or found.is_teacher)
    return replace(found, is_teacher=might_teach and await may_teach(request))


async def member(database: Database, guild_id: int, user_id: int) -> Person:
    """Also for one of whom nothing is known."""
    return (await members(database, guild_id, [user_id]))[user_id]


async def members(
    database: Database, guild_id: int, user_ids: Collection[int]
) -> dict[int | None, Person]:
    """By id, for a few."""
    async with database.read() as connection:
        found = {person.user_id: person for person in await _people(connection, guild_id, user_ids)}
    return {user_id: found.get(user_id, Person(user_id)) for user_id in user_ids}


async def everybody(database: Database, guild_id: int) -> list[Person]:
    """The roster by name, then teachers and others for whom something is set."""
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
        adjusted[row.user_id][row.challenge] = Adjustment(row.deadline, row.mark, row.comment)
    listed = [(row.user_id or row.former_id, row.listing) for row in rows]
    others = {*teaching, *adjusted} - {user_id for user_id, _ in listed}
    return [
        *(Person(user_id, listing, False, adjusted[user_id]) for user_id, listing in listed),
        *(Person(user_id, None, user_id in teaching, adjusted[user_id]) for user_id in others),
    ]


async def adjust(request: Request, user_id: int, challenge: str, **changes: Any) -> None:
    """Change some fields of a student's `Adjustment`."""
    database = request.services.database
    key = {"guild_id": request.guild_id, "user_id": user_id, "challenge": challenge}
    async with database.begin(owner=user_id) as connection:
        row = (await connection.execute(select(adjustments).filter_by(**key))).first()
        before = Adjustment(row.deadline, row.mark, row.comment) if row else Adjustment()
        after = replace(before, **changes)
        if after == Adjustment():
            await connection.execute(delete(adjustments).filter_by(**key))
        else:
            stored = {
                "changed_at": request.received_at,
                "former_id": row.former_id if row else None,
            }
            await connection.execute(database.upsert(adjustments), key | vars(after) | stored)
