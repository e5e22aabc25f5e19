"""What a channel sees of an assignment: its post, its opening, and a reminder of its deadline."""

from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import Row, select, update

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.core.markdown import escape, moment
from bot.core.replies import Reply
from bot.features.challenges import catalogue
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.dates import due_for
from bot.features.challenges.schema import assignments
from bot.features.challenges.showing import read_button, statement
from bot.storage.database import Database
from bot.storage.keys import key_for

RETRY_SECONDS = 45


async def announcement(
    services: Services, guild_id: int, entry: Entry, section: str
) -> list[Reply]:
    """The statement, or while it is secret from any student, its name and a button.

    Every section may be able to read the channel.
    """
    now = services.now()
    dates = due_for({section: entry.assigned[section]} if section else entry.assigned, now)
    if entry.is_open_to_all(now) if entry.is_own else entry.assigned[section].has_opened(now):
        return await statement(services.database, guild_id, entry, dates)
    return [Reply(f"## {entry.name}\n{dates}", rows=(read_button(entry.name),))]


async def post_openings(services: Services, post: Post) -> None:
    """The chore: post each assignment that has opened, unless it has closed by now."""

    async def replies(row: Row[Any], entry: Entry) -> list[Reply]:
        if row.section not in entry.assigned or entry.assigned[row.section].has_closed(
            services.now()
        ):
            return []
        return await announcement(services, row.guild_id, entry, row.section)

    await _post_due(services, post, "announce_at", replies)


async def post_reminders(services: Services, post: Post) -> None:
    """The chore: remind of each deadline that is a day away, unless it has passed by now."""

    async def replies(row: Row[Any], entry: Entry) -> list[Reply]:
        if row.deadline <= services.now():
            return []
        whom = f" for {escape(row.section)}" if row.section else ""
        if not row.section and len(entry.assigned) > 1:
            whom = ", unless your section has a deadline of its own"
        text = f"Reminder: **{entry.name}** is due {moment(row.deadline)}{whom}."
        return [Reply(text, rows=(read_button(entry.name),))]

    await _post_due(services, post, "remind_at", replies)


async def _post_due(
    services: Services,
    post: Post,
    timer: str,
    replies: Callable[[Row[Any], Entry], Awaitable[list[Reply]]],
) -> None:
    """A row stays due, by its column `timer`, until all is posted. The nonces stop a repeat."""
    database = services.database
    query = select(assignments).where(assignments.c[timer] <= services.now())
    async with database.read() as connection:
        due = (await connection.execute(query)).all()
    for row in due:
        retry_at = services.now() + RETRY_SECONDS
        if services.under_way.is_stopping or not await _move(
            database, row, timer, getattr(row, timer), retry_at
        ):
            continue  # another process has it
        entry = (await catalogue.entries(database, row.guild_id)).get(row.challenge)
        which = (timer, row.guild_id, row.challenge, row.section, row.opens_at, row.deadline)
        for part, reply in enumerate(await replies(row, entry) if entry else []):
            if not await post(row.channel_id, 0, reply, key_for(*map(str, (*which, part)))):
                break
        else:
            await _move(database, row, timer, retry_at, None)


async def _move(
    database: Database, row: Row[Any], timer: str, before: int, after: int | None
) -> bool:
    key = {column.name: getattr(row, column.name) for column in assignments.primary_key}
    unchanged = update(assignments).filter_by(**key, **{timer: before})
    async with database.begin() as connection:
        return bool((await connection.execute(unchanged.values({timer: after}))).rowcount)
