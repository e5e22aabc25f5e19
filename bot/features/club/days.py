"""A club's days in the database. Each has one quiz, which is stored before it is posted."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.club.schema import club_days, club_queue, clubs, queue_in_order
from bot.features.quiz import store as quiz_store
from bot.features.quiz.question import Question
from bot.features.quiz.schema import quizzes
from bot.storage.database import Database

SHORTEST_VOTE = 3 * 3600
"""The next position waits this long, or a late one would break the streaks of all who missed it."""
_TRY_SECONDS = 60  # for which a try to post keeps other processes from trying
_IS_POSTED = quizzes.c.message_id.is_not(None)


class Draft(NamedTuple):
    """What a day's quiz is made from. With no `found`, that is the head of the queue."""

    guild_id: int
    day: date
    closes_at: int
    found: Question | None = None


class Try(NamedTuple):
    """The right to post a quiz. `earlier_at` is the time of a try whose fate is unknown."""

    quiz_id: str
    earlier_at: int | None


def _quiz_ids(guild_id: int) -> Select[Any]:
    return select(club_days.c.quiz_id).filter_by(guild_id=guild_id)


async def last_posted(database: Database, guild_id: int) -> date | None:
    """Among the days whose quizzes are still stored."""
    query = select(func.max(club_days.c.day)).filter_by(guild_id=guild_id).join(quizzes)
    async with database.read() as connection:
        day = await connection.scalar(query.where(_IS_POSTED))
    return date.fromisoformat(day) if day else None


async def close_earlier(database: Database, guild_id: int, day: date, now: int) -> bool:
    """End the votes of the days before. True once the channel has seen all their answers."""
    earlier = _quiz_ids(guild_id).where(club_days.c.day < str(day))
    is_earlier = quizzes.c.id.in_(earlier)
    is_unseen = ~quizzes.c.revealed | quizzes.c.announce_at.is_not(None)
    async with database.begin(owner=guild_id) as connection:
        await connection.execute(delete(quizzes).where(is_earlier, ~_IS_POSTED))
        is_ripe = quizzes.c.id.in_(earlier.where(club_days.c.tried_at <= now - SHORTEST_VOTE))
        still_open = update(quizzes).where(is_ripe, quizzes.c.closes_at > now)
        await connection.execute(still_open.values(closes_at=now))
        return not await connection.scalar(select(quizzes.c.id).where(is_earlier, is_unseen))


async def prepare(database: Database, draft: Draft) -> bool:
    """Store the day's quiz, unless it has one. False if the queue is empty and none is `found`."""
    guild_id, day = draft.guild_id, str(draft.day)
    queued = queue_in_order(guild_id).limit(1)
    async with database.begin(owner=guild_id) as connection:
        channel_id = await connection.scalar(
            select(clubs.c.channel_id).filter_by(guild_id=guild_id)
        )
        if not channel_id or await connection.scalar(_quiz_ids(guild_id).filter_by(day=day)):
            return True  # stopped meanwhile, or prepared by an earlier try
        await _unqueue_posted(connection, guild_id)
        head = (await connection.execute(queued)).first()
        if not (question := Question.load(head.question) if head else draft.found):
            return False
        key = await quiz_store.add_daily(connection, question, channel_id, day, draft.closes_at)
        row = {"guild_id": guild_id, "day": day, "quiz_id": key, "queued_id": head and head.id}
        await connection.execute(insert(club_days), row | {"scored": False})
    return True


async def begin_try(database: Database, guild_id: int, day: date, now: int) -> Try | None:
    """`None` if the day's quiz is posted or gone, or another process is posting it."""
    key = {"guild_id": guild_id, "day": str(day)}
    unposted = select(club_days).filter_by(**key).join(quizzes).where(~_IS_POSTED)
    async with database.begin(owner=guild_id) as connection:
        row = (await connection.execute(unposted)).first()
        if row is None or (row.tried_at and row.tried_at > now - _TRY_SECONDS):
            return None
        times = {"tried_at": now, "first_tried_at": row.first_tried_at or now}
        await connection.execute(update(club_days).filter_by(**key).values(times))
    return Try(row.quiz_id, row.first_tried_at)


async def note_posted(
    database: Database, guild_id: int, quiz_id: str, message_id: int, now: int
) -> None:
    """Only now does its position leave the queue. The others start their year afresh."""
    posted = update(quizzes).filter_by(id=quiz_id).values(message_id=message_id)
    async with database.begin(owner=guild_id) as connection:
        await connection.execute(posted)
        await _unqueue_posted(connection, guild_id)
        waiting = update(club_queue).filter_by(guild_id=guild_id)
        await connection.execute(waiting.values(added_at=now))


async def note_refused(database: Database, quiz_id: str, channel_id: int) -> None:
    """No post has gone out, so the quiz can still be changed. The next try goes to that channel."""
    refused = update(club_days).filter_by(quiz_id=quiz_id)
    async with database.begin() as connection:
        await connection.execute(refused.values(tried_at=None, first_tried_at=None))
        await connection.execute(
            update(quizzes).filter_by(id=quiz_id).values(channel_id=channel_id)
        )


async def drop_untried(connection: AsyncConnection, guild_id: int) -> None:
    """After a change to the club or its queue, a quiz that nobody can have seen is made anew."""
    untried = _quiz_ids(guild_id).filter_by(tried_at=None)
    await connection.execute(delete(quizzes).where(quizzes.c.id.in_(untried), ~_IS_POSTED))


async def _unqueue_posted(connection: AsyncConnection, guild_id: int) -> None:
    used = (
        select(club_days.c.queued_id).filter_by(guild_id=guild_id).join(quizzes).where(_IS_POSTED)
    )
    await connection.execute(delete(club_queue).where(club_queue.c.id.in_(used)))
