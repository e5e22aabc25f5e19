"""A server's roster in the database."""

from asyncio import to_thread
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.roster.canvas import keep_headings
from bot.features.roster.listing import Listing, section_names
from bot.features.roster.matching import is_somebody_else, name_key, same_students
from bot.features.roster.reading import MAX_STUDENTS, Sheet
from bot.features.roster.schema import roster
from bot.storage.database import Database
from games.errors import InputError, quote

Sections = Literal["own", "others"]
"""Those that a file has students in, and the rest."""

_FIELDS = [field.name for field in fields(Listing)]


@dataclass(frozen=True)
class Row:
    """A student on the roster, with the member whom they are linked to."""

    id: int
    listed_at: int
    user_id: int | None
    user_name: str | None
    former_id: int | None
    """Under it stay the marks of a member who was linked, and has deleted their data."""
    listing: Listing


@dataclass(frozen=True)
class Update:
    """What an upload did."""

    listed_at: int
    listed: Sequence[Listing]
    """The file's students, as the roster now has them."""
    new: int
    changed: Sequence[tuple[Listing, Listing]]
    """Before and after."""
    missing: Mapping[Sections, Sequence[Listing]]
    """Those whom the file lacks. They stay, since it may be only one group's."""
    displaced_headings: Sequence[str]


async def rows_in(
    connection: AsyncConnection, guild_id: int, *only: ColumnElement[bool]
) -> list[Row]:
    """By name, within a transaction."""
    own = ("id", "listed_at", "user_id", "user_name", "former_id")
    query = select(*(roster.c[name] for name in (*own, *_FIELDS)))
    found = await connection.execute(query.filter_by(guild_id=guild_id).where(*only))
    every = [
        Row(key, at, user_id, name, former_id, Listing(**dict(zip(_FIELDS, texts, strict=True))))
        for key, at, user_id, name, former_id, *texts in found
    ]
    return sorted(every, key=lambda row: (row.listing.title.casefold(), row.id))


async def rows(database: Database, guild_id: int) -> list[Row]:
    """By name. Empty for a server with no roster."""
    async with database.report() as connection:
        return await rows_in(connection, guild_id)


async def has_roster(database: Database, guild_id: int) -> bool:
    """Whether it has any row."""
    async with database.read() as connection:
        first = await connection.scalar(select(roster.c.id).filter_by(guild_id=guild_id).limit(1))
    return first is not None


async def upload(database: Database, guild_id: int, sheet: Sheet, now: int) -> Update:
    """Add the sheet's students, or bring their rows up to date. Links stay.

    Raises `InputError`, and changes nothing, past the limit or if a row would go to a stranger.
    """
    async with database.begin(owner=guild_id) as connection:
        old = {row.id: row for row in await rows_in(connection, guild_id)}
        listings = {key: row.listing for key, row in old.items()}
        matches = await to_thread(same_students, listings, sheet.students)
        if len(old) + len(sheet.students) - len(matches) > MAX_STUDENTS:
            raise InputError(f"With those, the roster would have over {MAX_STUDENTS:,} students.")
        names = set(map(name_key, sheet.students.values())) - {""}
        merged = {key: _merged(old[key], sheet, line, names) for line, key in matches.items()}
        new = [listing for line, listing in sheet.students.items() if line not in matches]
        listed_at = max([now, *(row.listed_at + 1 for row in old.values())])  # tells uploads apart
        if merged:
            await connection.execute(
                update(roster).filter_by(id=bindparam("row")).values(listed_at=listed_at),
                [vars(listing) | {"row": key} for key, listing in merged.items()],
            )
        if new:
            await connection.execute(
                insert(roster).values(guild_id=guild_id, listed_at=listed_at),
                [vars(listing) for listing in new],
            )
        displaced = await keep_headings(connection, guild_id, sheet.assignments)
    listed = [*merged.values(), *new]
    changed = [(listings[key], each) for key, each in merged.items() if each != listings[key]]
    absent = _by_section([row for key, row in old.items() if key not in merged], listed)
    missing = {whom: [row.listing for row in part] for whom, part in absent.items()}
    return Update(listed_at, listed, len(new), changed, missing, displaced)


def _merged(row: Row, sheet: Sheet, line: int, names: set[str]) -> Listing:
    """What the file has no column for stays as it was. `names` has a `name_key` for each line."""
    old, new = row.listing, sheet.students[line]
    is_on_another_line = name_key(old) != name_key(new) and name_key(old) in names
    if is_on_another_line and not (row.user_id or row.former_id):
        return new
    if is_on_another_line or is_somebody_else(old, new):
        raise InputError(
            f"Line {line} gives {quote(new.name)} the ID or email that {quote(old.name)} has on "
            "the roster. No two students can share one, even in different groups. If the roster "
            "is wrong, first upload the file without that line, and press **Remove**."
        )
    given = {field: text for field, text in vars(new).items() if text or field in sheet.taken}
    if new.name and new.name != old.name:
        given |= {"first_name": new.first_name, "last_name": new.last_name}
    return replace(old, **given)


async def remove_missing(database: Database, guild_id: int, listed_at: int, whom: Sections) -> int:
    """Delete rows that neither that upload nor a later one had. Gives their number."""
    async with database.begin(owner=guild_id) as connection:
        every = await rows_in(connection, guild_id)
        listed = [row.listing for row in every if row.listed_at == listed_at]
        missing = _by_section([row for row in every if row.listed_at < listed_at], listed)[whom]
        await connection.execute(delete(roster).where(roster.c.id.in_(row.id for row in missing)))
    await database.scrub()
    return len(missing)


def _by_section(missing: Sequence[Row], listed: Sequence[Listing]) -> dict[Sections, list[Row]]:
    """A file with no sections speaks for the whole class."""
    sections = section_names(listed) or [""]
    parted: dict[Sections, list[Row]] = {"own": [], "others": []}
    for row in missing:
        is_own = not row.listing.section or any(map(row.listing.is_in, sections))
        parted["own" if is_own else "others"].append(row)
    return parted
