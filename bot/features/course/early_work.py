"""Work from before a challenge opens, which does not count."""

import math
from collections.abc import Sequence

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.features.course.catalogue import Entry
from bot.features.course.people import Course, Person
from bot.features.course.tables import submissions
from games.counts import counted, some


async def about_opening(request: Request, course: Course, changed: Entry) -> str:
    """Warn if somebody has submitted before the new opening. Empty if nobody has."""
    if not (names := list(map(course.name, await _losing_work(request, course, changed)))):
        return ""
    return (
        f"{counted(len(names), 'student')} submitted **{changed.name}** before it would open: "
        f"{some(names, '; ')}. That work would not count. It counts again if you assign the "
        "challenge with `opens:none`."
    )


async def set_aside_early_work(
    connection: AsyncConnection, guild_id: int, course: Course, changed: Entry
) -> None:
    """Decide again which submissions are from before `changed` opens."""
    challenge = {"guild_id": guild_id, "challenge": changed.name}
    # Work may have been set aside before its author had the section that they have now.
    early = await _authors(connection, course, **challenge, is_early=True)
    await _decide_early(connection, early, changed, **challenge, is_early=True)
    moved = await _with_new_opening(connection, guild_id, course, changed)
    await _decide_early(connection, moved, changed, **challenge)


async def _decide_early(
    connection: AsyncConnection, authors: Sequence[Person], entry: Entry, **only: object
) -> None:
    """Set aside those of the authors' submissions that are from before it opens, and no others."""
    if starts := [{"author": each.user_id, "start": each.counts_from(entry)} for each in authors]:
        own = update(submissions).filter_by(**only, user_id=bindparam("author"))
        is_early = submissions.c.submitted_at < bindparam("start")
        await connection.execute(own.values(is_early=is_early), starts)


async def _losing_work(request: Request, course: Course, changed: Entry) -> list[Person]:
    """List the people with work that counts now, but is from before `changed` opens."""
    first = select(submissions.c.user_id, func.min(submissions.c.submitted_at).label("at"))
    first = first.filter_by(guild_id=request.guild_id, challenge=changed.name, is_early=False)
    async with request.database.report() as connection:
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
    """List the authors of those submissions. The course lacks those whose work is all set aside."""
    known = {person.user_id: person for person in course.people}
    query = select(submissions.c.user_id).filter_by(**only).distinct()
    return [known.get(each, Person(each)) for each in await connection.scalars(query)]
