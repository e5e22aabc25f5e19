"""Assignments in the database."""

from sqlalchemy import delete, select, update

from bot.chat.request import Request
from bot.features.challenges.dates import Dates
from bot.features.challenges.schema import assignments
from bot.storage.database import Database
from bot.storage.schema import DAY


async def assign(
    request: Request, name: str, section: str, dates: Dates, takes_answers: bool
) -> None:
    """In place of that section's earlier dates. Each deadline is reminded of once, here."""
    database = request.services.database
    challenge = {"guild_id": request.guild_id, "challenge": name}
    key = challenge | {"section": section}
    async with database.begin(owner=request.guild_id) as connection:
        before = (await connection.execute(select(assignments).filter_by(**key))).first()
        remind_at = None
        if before and before.channel_id and before.deadline == dates.deadline:
            remind_at = before.remind_at
        elif dates.deadline and dates.deadline - DAY > request.services.now():
            remind_at = dates.deadline - DAY
        answers = {"takes_answers": takes_answers}
        reminder = {"channel_id": request.channel_id, "remind_at": remind_at}
        await connection.execute(
            database.upsert(assignments), key | vars(dates) | answers | reminder
        )
        await connection.execute(update(assignments).filter_by(**challenge).values(answers))


async def unassign(database: Database, guild_id: int, name: str) -> None:
    """For every section."""
    async with database.begin() as connection:
        await connection.execute(delete(assignments).filter_by(guild_id=guild_id, challenge=name))


async def posted_in(database: Database, guild_id: int, name: str, section: str) -> int | None:
    """The channel's id, if it is known."""
    query = select(assignments.c.channel_id).filter_by(guild_id=guild_id, challenge=name)
    async with database.read() as connection:
        channel_id: int | None = await connection.scalar(query.filter_by(section=section))
    return channel_id
