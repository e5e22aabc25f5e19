"""What a class keeps of a student who deletes their data: the teacher's record, and no more.

Their marks stay under a **former id**, a negative number that stands where their Discord ID stood.
"""

from dataclasses import dataclass

from sqlalchemy import Table, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.challenges.schema import adjustments, departures, submissions
from bot.features.roster.schema import KEPT_DAYS, claims, roster, teachers
from bot.storage.database import Database
from bot.storage.schema import Personal

_WITHOUT_AUTHOR = {"user_name": "", "code": "", "size": 0, "cost": None}


@dataclass(frozen=True)
class Departure:
    """One student's deletion, as one server sees it."""

    former_id: int
    left_at: int


async def _leave_classes(connection: AsyncConnection, user_id: int, now: int) -> None:
    async def servers(table: Table) -> set[int]:
        own = select(table.c.guild_id).filter_by(user_id=user_id).distinct()
        return set(await connection.scalars(own)) - {0}

    await connection.execute(delete(claims).filter_by(user_id=user_id))  # before one is confirmed
    recorded = await servers(roster) | await servers(adjustments)
    for guild_id in recorded | (await servers(submissions) - await servers(teachers)):
        added = insert(departures).values(guild_id=guild_id, left_at=now)
        number = (await connection.execute(added.returning(departures.c.id))).scalar_one()
        if guild_id in recorded:  # anywhere else, results with no name would tell a teacher nothing
            await _keep_record(connection, {"guild_id": guild_id, "user_id": user_id}, -number)


async def _keep_record(connection: AsyncConnection, own: dict[str, int], former_id: int) -> None:
    kept = {"user_id": former_id, "former_id": former_id}
    graded = update(submissions).filter_by(**own).where(submissions.c.total.is_not(None))
    await connection.execute(graded.values(kept | _WITHOUT_AUTHOR))
    await connection.execute(update(adjustments).filter_by(**own).values(kept))
    await connection.execute(
        update(roster).filter_by(**own).values(user_id=None, user_name=None, former_id=former_id)
    )


async def untold(database: Database, guild_id: int) -> list[Departure]:
    """Those of which no teacher has heard yet, the first first."""
    query = select(departures).filter_by(guild_id=guild_id)
    async with database.read() as connection:
        rows = await connection.execute(query.order_by(departures.c.id))
    return [Departure(-row.id, row.left_at) for row in rows]


async def note_told(database: Database, guild_id: int, last: Departure) -> None:
    """A teacher has heard of that one, and of all before it."""
    told = delete(departures).filter_by(guild_id=guild_id).where(departures.c.id <= -last.former_id)
    async with database.begin() as connection:
        await connection.execute(told)


PERSONAL = (
    Personal(
        "submission",
        f"your code, display name, time and grade, for {KEPT_DAYS} days. That server's "
        "teachers can see them, and its members your leaderboard score",
        submissions.c.user_id,
        before_deleting=_leave_classes,
    ),
    Personal(
        "teacher's note",
        f"your extension, mark or comment, for {KEPT_DAYS} days",
        adjustments.c.user_id,
    ),
)
