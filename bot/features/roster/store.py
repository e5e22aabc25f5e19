"""A server's roster in the database."""

from asyncio import to_thread
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.roster.listing import Listing
from bot.features.roster.matching import is_somebody_else, same_students
from bot.features.roster.reading import MAX_STUDENTS, Sheet
from bot.features.roster.schema import canvas_columns, roster
from bot.storage.database import Database
from classroom.exercises.finding import folder_name
from games.errors import InputError, quote

_FIELDS = [field.name for field in fields(Listing)]


@dataclass(frozen=True)
class Row:
    """A student on the roster, with the member whom they are linked to."""

    id: int
    listed_at: int
    user_id: int | None
    user_name: str | None
    listing: Listing


@dataclass(frozen=True)
class Update:
    """What an upload did."""

    listed_at: int
    listed: Sequence[Listing]
    """The file's students, as the roster now has them."""
    new: int
    changed: Sequence[Listing]
    missing: Sequence[Listing]
    """Those whom the file lacks. They stay, since it may be only one group's."""


async def rows_in(
    connection: AsyncConnection, guild_id: int, *only: ColumnElement[bool]
) -> list[Row]:
    """By name, within a transaction."""
    query = select(
        *(roster.c[name] for name in ("id", "listed_at", "user_id", "user_name", *_FIELDS))
    )
    found = await connection.execute(query.filter_by(guild_id=guild_id).where(*only))
    every = [
        Row(key, listed_at, user_id, user_name, Listing(**dict(zip(_FIELDS, texts, strict=True))))
        for key, listed_at, user_id, user_name, *texts in found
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

    Raises `InputError`, and changes nothing, past the limit or if a link would reach a stranger.
    """
    async with database.begin(owner=guild_id) as connection:
        old = {row.id: row for row in await rows_in(connection, guild_id)}
        listings = {key: row.listing for key, row in old.items()}
        matches = await to_thread(same_students, listings, sheet.students)
        if len(old) + len(sheet.students) - len(matches) > MAX_STUDENTS:
            raise InputError(f"With those, the roster would have over {MAX_STUDENTS:,} students.")
        merged = {key: _merged(old[key], sheet, line) for line, key in matches.items()}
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
        if sheet.assignments:
            await _keep_headings(connection, guild_id, sheet.assignments)
    changed = [listing for key, listing in merged.items() if listing != listings[key]]
    missing = [listing for key, listing in listings.items() if key not in merged]
    return Update(listed_at, [*merged.values(), *new], len(new), changed, missing)


def _merged(row: Row, sheet: Sheet, line: int) -> Listing:
    """What the file has no column for stays as it was."""
    old, new = row.listing, sheet.students[line]
    if row.user_id and is_somebody_else(old, new):
        raise InputError(
            f"Line {line} gives {quote(new.name)} the ID or email with which {quote(old.name)} "
            "has joined. Mend the file, or first unlink that member with `/class student`."
        )
    given = {field: text for field, text in vars(new).items() if text or field in sheet.taken}
    if new.name and new.name != old.name:
        given |= {"first_name": new.first_name, "last_name": new.last_name}
    return replace(old, **given)


async def _keep_headings(
    connection: AsyncConnection, guild_id: int, assignments: Mapping[str, str]
) -> None:
    headings = {folder_name(title): heading for title, heading in assignments.items()}
    await connection.execute(delete(canvas_columns).filter_by(guild_id=guild_id))
    await connection.execute(
        insert(canvas_columns).values(guild_id=guild_id),
        [{"challenge": name, "heading": heading} for name, heading in headings.items()],
    )


async def canvas_headings(database: Database, guild_id: int) -> dict[str, str]:
    """By the challenge that each is named like, the assignments of the uploaded Canvas course."""
    async with database.read() as connection:
        found = await connection.execute(select(canvas_columns).filter_by(guild_id=guild_id))
    return {row.challenge: row.heading for row in found}


async def remove_missing(database: Database, guild_id: int, listed_at: int) -> int:
    """Delete the rows that neither that upload nor a later one had. Gives their number."""
    missing = delete(roster).filter_by(guild_id=guild_id).where(roster.c.listed_at < listed_at)
    async with database.begin(owner=guild_id) as connection:
        removed = (await connection.execute(missing)).rowcount
    await database.scrub()
    return removed
