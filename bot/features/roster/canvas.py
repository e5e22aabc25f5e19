"""The headings of a Canvas course's assignments, under which an import fills them."""

from collections.abc import Mapping

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.roster.schema import canvas_columns
from bot.storage.database import Database
from classroom.exercises.finding import folder_name


async def keep_headings(
    connection: AsyncConnection, guild_id: int, assignments: Mapping[str, str]
) -> list[str]:
    """Store a file's, if it has any. Gives the earlier ones that a namesake has displaced."""
    if not assignments:
        return []
    headings = {folder_name(title): heading for title, heading in assignments.items()}
    before = await _headings(connection, guild_id)
    await connection.execute(delete(canvas_columns).filter_by(guild_id=guild_id))
    await connection.execute(
        insert(canvas_columns).values(guild_id=guild_id),
        [{"challenge": name, "heading": heading} for name, heading in headings.items()],
    )
    return sorted(old for name, old in before.items() if headings.get(name, old) != old)


async def canvas_headings(database: Database, guild_id: int) -> dict[str, str]:
    """By the challenge that each is named like."""
    async with database.read() as connection:
        return await _headings(connection, guild_id)


async def _headings(connection: AsyncConnection, guild_id: int) -> dict[str, str]:
    found = await connection.execute(select(canvas_columns).filter_by(guild_id=guild_id))
    return {row.challenge: row.heading for row in found}
