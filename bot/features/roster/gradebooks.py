"""What is known of a class's gradebook in Canvas or Moodle, so that an export fits it."""

from asyncio import to_thread
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.roster.reading import Sheet
from bot.features.roster.schema import moodle_maximums, roster
from bot.storage.database import Database
from classroom.exercises.finding import folder_name


@dataclass(frozen=True)
class InCanvas:
    """One student, as the last Canvas file that listed them had it."""

    read_at: int | None
    """`None` if it is not known whether they are excused from anything."""
    headings: Mapping[str, str]
    """Their course's assignments, by the challenge that each is named like."""
    excused: Set[str]
    """The challenges at which Canvas wants no grade for them."""


async def note_upload(
    connection: AsyncConnection, sheet: Sheet, lines: Mapping[int, int], now: int
) -> None:
    """Keep what a file says of its gradebook with each row. `lines` has their lines, by row."""
    listed = roster.c.id.in_(list(lines))
    if sheet.has_items:
        await connection.execute(update(roster).where(listed).values(has_moodle_items=True))
    if sheet.assignments is None or not lines:
        return
    names = {heading: _challenge(heading) for heading in sheet.assignments}
    in_file, changes = set(names.values()), []
    for row in await connection.execute(select(roster.c.id, roster.c.canvas_excused).where(listed)):
        earlier = set(row.canvas_excused.split()) - in_file  # a file may have only some columns
        excused = earlier | {names[heading] for heading in sheet.excused[lines[row.id]]}
        changes.append({"row": row.id, "canvas_excused": " ".join(sorted(excused))})
    common = {"canvas_at": now, "canvas_headings": "\n".join(sheet.assignments)}
    await connection.execute(update(roster).filter_by(id=bindparam("row")).values(common), changes)


async def in_canvas(database: Database, guild_id: int) -> dict[str, InCanvas]:
    """By Canvas's ID, the students who have one."""
    query = select(roster).filter_by(guild_id=guild_id).where(roster.c.canvas_id != "")
    async with database.report() as connection:
        rows = (await connection.execute(query)).all()
    read = cache(_by_challenge)  # the students of one file have the same
    return await to_thread(
        lambda: {
            row.canvas_id: InCanvas(
                row.canvas_at, read(row.canvas_headings), set(row.canvas_excused.split())
            )
            for row in rows
        }
    )


def _by_challenge(headings: str) -> dict[str, str]:
    """Of two assignments with one name, neither is taken: Canvas then asks which is meant."""
    names = {heading: _challenge(heading) for heading in headings.splitlines()}
    counts = Counter(names.values())
    return {name: heading for heading, name in names.items() if counts[name] == 1}


def _challenge(heading: str) -> str:
    """`week-1` for `Week 1 (1234)`."""
    return folder_name(heading.rpartition(" (")[0])


async def has_moodle_items(database: Database, guild_id: int) -> bool:
    """Whether Moodle may have grade items already, each with a maximum that no file states."""
    query = select(roster.c.id).filter_by(guild_id=guild_id, has_moodle_items=True)
    async with database.read() as connection:
        return await connection.scalar(query.limit(1)) is not None


async def maximums(database: Database, guild_id: int) -> dict[str, float]:
    """By challenge, what the teacher has said that it is worth in Moodle."""
    async with database.read() as connection:
        found = await connection.execute(select(moodle_maximums).filter_by(guild_id=guild_id))
    return {row.challenge: row.maximum for row in found}


async def keep_maximums(database: Database, guild_id: int, given: Mapping[str, float]) -> None:
    """Store them, in place of earlier ones for the same challenges."""
    async with database.begin() as connection:
        for challenge, maximum in given.items():
            row = {"guild_id": guild_id, "challenge": challenge, "maximum": maximum}
            await connection.execute(database.upsert(moodle_maximums), row)
