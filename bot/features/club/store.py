"""Clubs in the database: when each posts, its days and its queue."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Select,
    Table,
    Text,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.services import Services
from bot.features.kinds.registry import KINDS, Kind
from bot.features.quiz import store as quiz_store
from bot.features.quiz.questions import Question
from bot.features.quiz.store import quizzes
from bot.storage.database import Database
from bot.storage.schema import after_days, metadata, new_key
from bot.storage.zones import club_zone, club_zones
from games.collection import MAX_POSITIONS
from games.errors import InputError

QUEUED_DAYS = 365
_GRACE = 3600  # a post that was due just before midnight is still made just after it
LOOK_AGAIN = 60  # seconds after a process has taken a club up, in case it dies
SHORTEST_VOTE = 3 * 3600
"""The next position waits this long, or a late one would break the streaks of all who missed it."""
_TRY_SECONDS = 60  # for which a try to post keeps other processes from trying
_IS_POSTED = quizzes.c.message_id.is_not(None)


clubs = Table(
    "clubs",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("minute", Integer, nullable=False),  # of the day
    Column("kind", Text, nullable=False),  # of the positions that the bot finds
    Column("due_at", BigInteger, nullable=False, index=True),  # when the chores look at it again
    Column("trouble", Text),  # why the latest position could not be posted
)

# A day has been posted once its quiz has a message. The row goes when the quiz does.
club_days = Table(
    "club_days",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("day", Text, primary_key=True),
    Column(
        "quiz_id", Text, ForeignKey("quizzes.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("queued_id", Text),
    Column("first_tried_at", BigInteger),  # set while a post may have gone out
    Column("tried_at", BigInteger),
    Column("scored", Boolean, nullable=False, index=True),
)

club_queue = Table(
    "club_queue",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("number", Integer, nullable=False),  # only for their order
    Column("question", Text, nullable=False),
    Column("added_at", BigInteger, nullable=False, index=True),  # or the club last posted
)


def queue_in_order(guild_id: int) -> Select[Any]:
    """A server's entries, with the next to be posted first."""
    return select(club_queue).filter_by(guild_id=guild_id).order_by(club_queue.c.number)


EXPIRY = (after_days(QUEUED_DAYS, club_queue.c.added_at),)


@dataclass(frozen=True)
class Schedule:
    """`minute` counts from midnight."""

    minute: int
    zone: tzinfo

    def __str__(self) -> str:
        return f"{self.minute // 60:02}:{self.minute % 60:02} ({self.zone})"

    def moment(self, day: date) -> int:
        """A time that the clocks skip comes an hour later, and one that they repeat comes once."""
        return int(datetime.combine(day, time(*divmod(self.minute, 60)), self.zone).timestamp())

    def owed_day(self, now: int, last_posted: date | None) -> date | None:
        """The day whose position should be up by now and is not. An earlier day is not made up."""
        today, day = self._day_at(now), self._latest_day(now)
        is_in_time = day == today or now - self.moment(day) <= _GRACE
        return day if is_in_time and (last_posted is None or last_posted < day) else None

    def next_moment(self, now: int, last_posted: date | None) -> int:
        """The first after `now` on a day that has had no position."""
        return self.moment(max(self._latest_day(now), last_posted or date.min) + timedelta(1))

    def _latest_day(self, now: int) -> date:
        days = (self._day_at(now) - timedelta(back) for back in range(3))
        return next(day for day in days if self.moment(day) <= now)

    def _day_at(self, now: int) -> date:
        return datetime.fromtimestamp(now, self.zone).date()


@dataclass(frozen=True)
class Club:
    """A row of `clubs`."""

    guild_id: int
    channel_id: int
    schedule: Schedule
    kind: Kind
    due_at: int
    trouble: str | None = None


async def load_club(database: Database, guild_id: int) -> Club | None:
    """The server's club, if it has one."""
    async with database.read() as connection:
        return await _read_club(connection, guild_id)


async def save_club(database: Database, club: Club) -> None:
    """In place of the server's earlier one."""
    row = {"guild_id": club.guild_id, "channel_id": club.channel_id, "due_at": club.due_at}
    settings = {"minute": club.schedule.minute, "kind": club.kind.name, "trouble": None}
    zone = {"guild_id": club.guild_id, "zone": str(club.schedule.zone)}
    async with database.begin(owner=club.guild_id) as connection:
        await connection.execute(database.upsert(clubs), row | settings)
        await connection.execute(database.upsert(club_zones), zone)
        await drop_untried(connection, club.guild_id)


async def remove_club(database: Database, guild_id: int) -> bool:
    """False if the server had none. Its queue and its time zone stay."""
    async with database.begin(owner=guild_id) as connection:
        await drop_untried(connection, guild_id)
        return (await connection.execute(delete(clubs).filter_by(guild_id=guild_id))).rowcount == 1


async def claim_due(services: Services, due_by: int) -> Club | None:
    """One club that needs looking at. Of several processes, one gets it."""
    due = select(clubs.c.guild_id).where(clubs.c.due_at <= due_by).order_by(clubs.c.due_at).limit(1)
    async with services.database.begin() as connection:
        if (guild_id := await connection.scalar(due.with_for_update(skip_locked=True))) is None:
            return None
        taken = update(clubs).filter_by(guild_id=guild_id)
        await connection.execute(taken.values(due_at=services.now() + LOOK_AGAIN))
        return await _read_club(connection, guild_id)


async def put_off(database: Database, club: Club, until: int, trouble: str | None = None) -> None:
    """End a claim. If `/club daily` has set another time meanwhile, that one stands."""
    claimed = update(clubs).filter_by(guild_id=club.guild_id, due_at=club.due_at)
    async with database.begin() as connection:
        await connection.execute(claimed.values(due_at=until, trouble=trouble))


async def _read_club(connection: AsyncConnection, guild_id: int) -> Club | None:
    row = (await connection.execute(select(clubs).filter_by(guild_id=guild_id))).first()
    if row is None:
        return None
    schedule = Schedule(row.minute, await club_zone(connection, guild_id))
    return Club(guild_id, row.channel_id, schedule, KINDS[row.kind], row.due_at, row.trouble)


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


class Queued(NamedTuple):
    """`key` stays the same as it moves up."""

    key: str
    question: Question


async def queued_entries(database: Database, guild_id: int) -> list[Queued]:
    """The next to be posted comes first."""
    async with database.read() as connection:
        rows = await connection.execute(queue_in_order(guild_id))
    return [Queued(row.id, Question.load(row.question)) for row in rows]


async def add_queued(services: Services, guild_id: int, question: Question) -> None:
    """At the end. Raises `InputError` if the queue is full, or has that position already."""
    async with services.database.begin(owner=guild_id) as connection:
        rows = (await connection.execute(queue_in_order(guild_id))).all()
        for place, row in enumerate(rows, 1):
            if Question.load(row.question).position == question.position:
                raise InputError(f"That position is in the queue already, as number {place}.")
        check_room(len(rows), 1)
        entry = {"id": new_key(), "guild_id": guild_id, "question": question.dump()}
        order = {"number": rows[-1].number + 1 if rows else 1, "added_at": services.now()}
        await connection.execute(insert(club_queue), entry | order)
        await drop_untried(connection, guild_id)


def check_room(queued: int, more: int) -> None:
    """Raises `InputError` unless that many more fit."""
    if queued + more > MAX_POSITIONS:
        raise InputError(
            f"The queue holds up to {MAX_POSITIONS} positions. It has {queued}, and that is "
            f"{more} more. Send fewer, or remove some with `/club queue`."
        )


async def remove_queued(database: Database, guild_id: int, key: str | None) -> None:
    """That entry, or with no key all of them."""
    own = delete(club_queue).filter_by(guild_id=guild_id)
    async with database.begin(owner=guild_id) as connection:
        await connection.execute(own.filter_by(id=key) if key else own)
        await drop_untried(connection, guild_id)
