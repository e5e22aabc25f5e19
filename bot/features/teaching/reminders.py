"""Reminds a channel of its deadlines, a day before each."""

from typing import Any

from sqlalchemy import Row, select, update

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.core.markdown import escape, moment
from bot.core.replies import Reply
from bot.features.challenges import catalogue
from bot.features.challenges.schema import assignments
from bot.features.challenges.showing import read_button
from bot.storage.database import Database
from bot.storage.keys import key_for

RETRY_SECONDS = 45


async def post_reminders(services: Services, post: Post) -> None:
    """A reminder stays due until it is posted, or its deadline passes. Its nonce stops a repeat."""
    database = services.database
    query = select(assignments).where(assignments.c.remind_at <= services.now())
    async with database.read() as connection:
        due = (await connection.execute(query)).all()
    for row in due:
        retry_at = services.now() + RETRY_SECONDS
        if services.under_way.is_stopping or not await _move(
            database, row, row.remind_at, retry_at
        ):
            continue  # another process has it
        reply = await _reminder(services, row)
        nonce = key_for(*map(str, (row.guild_id, row.challenge, row.section, row.deadline)))
        if reply is None or await post(row.channel_id, 0, reply, nonce):
            await _move(database, row, retry_at, None)


async def _move(database: Database, row: Row[Any], before: int, after: int | None) -> bool:
    key = {column.name: getattr(row, column.name) for column in assignments.primary_key}
    unchanged = update(assignments).filter_by(**key, remind_at=before)
    async with database.begin() as connection:
        return bool((await connection.execute(unchanged.values(remind_at=after))).rowcount)


async def _reminder(services: Services, row: Row[Any]) -> Reply | None:
    entry = (await catalogue.entries(services.database, row.guild_id)).get(row.challenge)
    if entry is None or row.deadline <= services.now():
        return None
    whom = f" for {escape(row.section)}" if row.section else ""
    if not row.section and len(entry.assigned) > 1:
        whom = ", unless your section has a deadline of its own"
    text = f"Reminder: **{entry.name}** is due {moment(row.deadline)}{whom}."
    return Reply(text, rows=(read_button(entry.name),))
