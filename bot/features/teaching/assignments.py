"""Assignments in the database."""

import math
from collections.abc import Mapping
from itertools import product

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.people import Person
from bot.features.challenges.schema import assignments, own_challenges, submissions
from bot.features.roster.store import rows_in
from bot.features.teaching.course import Course
from bot.storage.database import Database
from bot.storage.schema import DAY


async def assign(request: Request, course: Course, changed: Entry, section: str) -> None:
    """Store `changed`'s dates for that section, and set aside work from before it opens.

    Its opening and its deadline's reminder are each posted once, in this channel.
    """
    database, dates, now = (
        request.services.database,
        changed.assigned[section],
        request.services.now(),
    )
    challenge = {"guild_id": request.guild_id, "challenge": changed.name}
    key = challenge | {"section": section}
    async with database.begin(owner=request.guild_id) as connection:
        before = (await connection.execute(select(assignments).filter_by(**key))).first()
        remind_at = None
        if before and before.channel_id and before.deadline == dates.deadline:
            remind_at = before.remind_at
        elif dates.deadline and dates.deadline - DAY > max(now, dates.opens_at or 0):
            remind_at = dates.deadline - DAY
        answers = {"takes_answers": changed.takes_answers}
        posts = {
            "channel_id": request.channel_id,
            "remind_at": remind_at,
            "announce_at": None if dates.has_opened(now) else dates.opens_at,
        }
        await connection.execute(database.upsert(assignments), key | vars(dates) | answers | posts)
        await connection.execute(update(assignments).filter_by(**challenge).values(answers))
        # Work may have been set aside before its author had the section that they have now.
        for person in await _authors(connection, course, **challenge, is_early=True):
            await _decide_early(connection, person, changed, **challenge, is_early=True)
        for person in await _with_new_opening(connection, request.guild_id, course, changed):
            await _decide_early(connection, person, changed, **challenge)


async def _decide_early(
    connection: AsyncConnection, person: Person, entry: Entry, **only: object
) -> None:
    """Of those submissions of theirs, set aside the ones from before it opens, and no others."""
    is_early = submissions.c.submitted_at < person.counts_from(entry)
    own = update(submissions).filter_by(**only, user_id=person.user_id)
    await connection.execute(own.values(is_early=is_early))


async def losing_work(request: Request, course: Course, changed: Entry) -> list[Person]:
    """Those with work that counts now, but is from before `changed` opens."""
    first = select(submissions.c.user_id, func.min(submissions.c.submitted_at).label("at"))
    first = first.filter_by(guild_id=request.guild_id, challenge=changed.name, is_early=False)
    async with request.services.database.report() as connection:
        times = {row.user_id: row.at for row in await connection.execute(first.group_by("user_id"))}
        moved = await _with_new_opening(connection, request.guild_id, course, changed)
    return [p for p in moved if times.get(p.user_id, math.inf) < p.counts_from(changed)]


async def _with_new_opening(
    connection: AsyncConnection, guild_id: int, course: Course, changed: Entry
) -> list[Person]:
    entry = course.entries[changed.name]
    authors = await _authors(connection, course, guild_id=guild_id, challenge=changed.name)
    return [each for each in authors if each.counts_from(entry) != each.counts_from(changed)]


async def _authors(connection: AsyncConnection, course: Course, **only: object) -> list[Person]:
    """Of those submissions. The course lacks the people whose work is all set aside."""
    known = {person.user_id: person for person in course.people}
    query = select(submissions.c.user_id).filter_by(**only).distinct()
    return [known.get(each, Person(each)) for each in await connection.scalars(query)]


async def unassign(database: Database, guild_id: int, name: str) -> None:
    """Take a challenge back from every section, and a teacher's from all students' sight.

    All work on it counts again.
    """
    challenge = {"guild_id": guild_id, "challenge": name}
    async with database.begin(owner=guild_id) as connection:
        await connection.execute(delete(assignments).filter_by(**challenge))
        own = update(own_challenges).filter_by(guild_id=guild_id, name=name)
        await connection.execute(own.values(is_public=False))
        early = update(submissions).filter_by(**challenge, is_early=True)
        await connection.execute(early.values(is_early=False))


async def lift_deadlines(database: Database, guild_id: int, name: str, now: int) -> bool:
    """Lift those that are still ahead, with their closing times. Gives whether there were any."""
    ahead = func.coalesce(assignments.c.deadline, assignments.c.closes_at) >= now
    lifting = update(assignments).filter_by(guild_id=guild_id, challenge=name).where(ahead)
    async with database.begin(owner=guild_id) as connection:
        done = await connection.execute(
            lifting.values(deadline=None, closes_at=None, remind_at=None)
        )
    return bool(done.rowcount)


async def posted_in(database: Database, guild_id: int, name: str, section: str) -> int | None:
    """The channel's id, if it is known."""
    query = select(assignments.c.channel_id).filter_by(guild_id=guild_id, challenge=name)
    async with database.read() as connection:
        channel_id: int | None = await connection.scalar(query.filter_by(section=section))
    return channel_id


async def follow_sections(
    connection: AsyncConnection, guild_id: int, renamed: Mapping[str, str]
) -> dict[str, str]:
    """Give new sections the dates of their old names. Gives those of `renamed` that had some."""
    if not renamed:
        return {}
    rows = (await connection.execute(select(assignments).filter_by(guild_id=guild_id))).all()
    taken = {(row.challenge, row.section.casefold()) for row in rows}
    students, followed = await rows_in(connection, guild_id), {}
    for (new, old), row in product(renamed.items(), rows):
        if row.section.casefold() != old.casefold() or (row.challenge, new.casefold()) in taken:
            continue
        followed[new] = old
        await connection.execute(insert(assignments), row._asdict() | {"section": new})
        if not any(each.listing.is_in(old) for each in students):
            key = {"guild_id": guild_id, "challenge": row.challenge, "section": row.section}
            await connection.execute(delete(assignments).filter_by(**key))
    return followed
