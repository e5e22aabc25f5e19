"""Clubs in the database: when each posts, its days and its queue."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Row,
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

from bot.chat import timers
from bot.chat.request import Request
from bot.chat.services import Services
from bot.features.club.standings import club_zone, club_zones
from bot.features.club.weekdays import EVERY_DAY, Weekdays, write_weekdays
from bot.features.kinds.questions import Question
from bot.features.kinds.registry import KINDS, Kind
from bot.features.quiz import store as quiz_store
from bot.features.quiz.store import quizzes
from bot.storage.database import Database
from bot.storage.schema import after_days, metadata, new_key
from games.collection import MAX_POSITIONS
from games.errors import InputError

QUEUED_DAYS = 365
_UNANNOUNCED_DAYS = 90
_GRACE = 3600  # a post that was due just before midnight is still made just after it
DAILY_TIMER = "daily position"
SHORTEST_VOTE = 3 * 3600
"""The next position waits this long, or a late one would break the streaks of all who missed it."""
_IS_POSTED = quizzes.c.message_id.is_not(None)


clubs = Table(
    "clubs",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("minute", Integer, nullable=False),  # of the day
    Column("kind", Text, nullable=False),  # of the positions that the bot finds
    Column("due_at", BigInteger, nullable=False),  # of the next position
    Column("trouble", Text),  # why the latest position could not be posted
    Column("weekdays", Text, nullable=False, server_default="0123456"),  # Monday is 0
)

# A month that has been scored in, until its winner is announced.
club_months = Table(
    "club_months",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("month", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),  # of its latest position
    Column("scored_at", BigInteger, nullable=False, index=True),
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
    Column("posted_at", BigInteger),  # or last tried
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
    """Select a server's entries, with the next to be posted first."""
    return select(club_queue).filter_by(guild_id=guild_id).order_by(club_queue.c.number)


EXPIRY = (
    after_days(QUEUED_DAYS, club_queue.c.added_at),
    after_days(_UNANNOUNCED_DAYS, club_months.c.scored_at),
)


@dataclass(frozen=True)
class Schedule:
    """A club's days, and its time on the wall clock. `minute` counts from midnight."""

    minute: int
    zone: tzinfo
    weekdays: Weekdays = EVERY_DAY

    def __str__(self) -> str:
        days = "" if self.weekdays == EVERY_DAY else f" {write_weekdays(self.weekdays)}"
        return f"{self.minute // 60:02}:{self.minute % 60:02} ({self.zone}){days}"

    def time_on(self, day: date) -> int:
        """Find a day's time. One that the clocks skip comes an hour later, a repeated one once."""
        return int(datetime.combine(day, time(*divmod(self.minute, 60)), self.zone).timestamp())

    def due_day(self, now: int, last_posted: date | None) -> date | None:
        """Find the day whose position is due and not posted. An earlier day is not made up."""
        today, day = self._day_at(now), self.latest_day(now)
        is_in_time = day == today or now - self.time_on(day) <= _GRACE
        return day if is_in_time and (last_posted is None or last_posted < day) else None

    def next_time(self, now: int, last_posted: date | None) -> int:
        """Find the first time after `now` on a day that has had no position."""
        return self.time_on(self.day_after(max(self.latest_day(now), last_posted or date.min)))

    def day_after(self, day: date) -> date:
        """Find the next of the club's days."""
        return self.days(day + timedelta(1), day + timedelta(7))[0]

    def days(self, first: date, last: date) -> list[date]:
        """List the club's days from `first` to `last`."""
        dates = (first + timedelta(step) for step in range((last - first).days + 1))
        return [day for day in dates if day.weekday() in self.weekdays]

    def latest_day(self, now: int) -> date:
        """Find the last of the club's days whose time has come."""
        today = self._day_at(now)
        days = reversed(self.days(today - timedelta(9), today))
        return next(day for day in days if self.time_on(day) <= now)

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
    """Load the server's club, if it has one."""
    async with database.read() as connection:
        row = (await connection.execute(select(clubs).filter_by(guild_id=guild_id))).first()
        if row is None:
            return None
        weekdays = frozenset(map(int, row.weekdays))
        schedule = Schedule(row.minute, await club_zone(connection, guild_id), weekdays)
    return Club(guild_id, row.channel_id, schedule, KINDS[row.kind], row.due_at, row.trouble)


async def save_club(request: Request, club: Club) -> None:
    """Store a club in place of the server's earlier one. The caller hears if a post fails."""
    database = request.database
    row = {"guild_id": club.guild_id, "channel_id": club.channel_id, "due_at": club.due_at}
    settings = {"minute": club.schedule.minute, "kind": club.kind.name, "trouble": None}
    days = {"weekdays": "".join(map(str, sorted(club.schedule.weekdays)))}
    zone = {"guild_id": club.guild_id, "zone": str(club.schedule.zone)}
    async with database.begin(owner=club.guild_id) as connection:
        await connection.execute(database.upsert(clubs), row | settings | days)
        await connection.execute(database.upsert(club_zones), zone)
        await timers.schedule(
            connection,
            DAILY_TIMER,
            str(club.guild_id),
            request.services.now(),
            guild_id=club.guild_id,
            owner_id=request.user_id,
        )


async def remove_club(database: Database, guild_id: int) -> bool:
    """Delete the server's club, but not its queue or its time zone. False if it had none."""
    return await database.write(delete(clubs).filter_by(guild_id=guild_id), owner=guild_id) == 1


async def set_due(database: Database, club: Club, until: int, trouble: str | None = None) -> None:
    """Note when the next position is due, unless `/club daily` has set another time meanwhile."""
    unchanged = update(clubs).filter_by(guild_id=club.guild_id, due_at=club.due_at)
    await database.write(unchanged.values(due_at=until, trouble=trouble))


def _quiz_ids(guild_id: int) -> Select[Any]:
    return select(club_days.c.quiz_id).filter_by(guild_id=guild_id)


async def last_posted(database: Database, guild_id: int) -> date | None:
    """Find the last day that was posted, among those whose quizzes are still stored."""
    query = select(func.max(club_days.c.day)).filter_by(guild_id=guild_id).join(quizzes)
    day = await database.scalar(query.where(_IS_POSTED))
    return date.fromisoformat(day) if day else None


async def unscored_days(database: Database, guild_id: int) -> Sequence[Row[Any]]:
    """Load the days that are not in the standings yet, each with its quiz, the earliest first."""
    query = select(club_days).filter_by(guild_id=guild_id, scored=False).add_columns(quizzes)
    return (await database.fetch(query.join(quizzes).order_by(club_days.c.day))).all()


async def prepare(
    timer: timers.Timer, club: Club, day: date, *, kept: str | None, found: Question | None = None
) -> str | None:
    """Store the day's quiz with its answer's timer, and give its key.

    It is the quiz `kept` from an earlier try, or else the head of the queue, or else the question
    that was `found`. `None` if there is none of those.
    """
    guild_id, now = club.guild_id, timer.services.now()
    closes_at = max(club.schedule.next_time(now, day), now + SHORTEST_VOTE)
    async with timer.services.database.begin(owner=guild_id) as connection:
        if not (key := kept):
            drafts = delete(quizzes).where(quizzes.c.id.in_(_quiz_ids(guild_id)), ~_IS_POSTED)
            await connection.execute(drafts)
            await _unqueue_posted(connection, guild_id)
            head = (await connection.execute(queue_in_order(guild_id).limit(1))).first()
            if not (question := Question.load(head.question) if head else found):
                return None
            key = await quiz_store.add_daily(
                connection, question, guild_id, club.channel_id, str(day), closes_at
            )
            row = {"guild_id": guild_id, "day": str(day), "quiz_id": key, "scored": False}
            await connection.execute(insert(club_days), row | {"queued_id": head and head.id})
        await connection.execute(update(club_days).filter_by(quiz_id=key).values(posted_at=now))
        place = {"channel_id": club.channel_id, "closes_at": closes_at}
        await connection.execute(update(quizzes).filter_by(id=key).values(place))
        await timers.schedule(
            connection,
            quiz_store.ANSWER_TIMER,
            key,
            closes_at,
            guild_id=guild_id,
            owner_id=timer.owner_id,
        )
    return key


async def note_posted(
    database: Database, guild_id: int, quiz_id: str, message_id: int, now: int
) -> None:
    """Take a posted position out of the queue. The others start their year afresh."""
    posted = update(quizzes).filter_by(id=quiz_id).values(message_id=message_id)
    async with database.begin(owner=guild_id) as connection:
        await connection.execute(posted)
        await _unqueue_posted(connection, guild_id)
        waiting = update(club_queue).filter_by(guild_id=guild_id)
        await connection.execute(waiting.values(added_at=now))


async def _unqueue_posted(connection: AsyncConnection, guild_id: int) -> None:
    used = (
        select(club_days.c.queued_id).filter_by(guild_id=guild_id).join(quizzes).where(_IS_POSTED)
    )
    await connection.execute(delete(club_queue).where(club_queue.c.id.in_(used)))


class Queued(NamedTuple):
    """An entry of the queue, whose `key` stays the same as it moves up."""

    key: str
    question: Question


async def queued_entries(database: Database, guild_id: int) -> list[Queued]:
    """Load the queue, with the next to be posted first."""
    rows = await database.fetch(queue_in_order(guild_id))
    return [Queued(row.id, Question.load(row.question)) for row in rows]


async def add_queued(services: Services, guild_id: int, question: Question) -> None:
    """Add a position at the end. Raises `InputError` if the queue is full or has it already."""
    async with services.database.begin(owner=guild_id) as connection:
        rows = (await connection.execute(queue_in_order(guild_id))).all()
        for place, row in enumerate(rows, 1):
            if Question.load(row.question).position == question.position:
                raise InputError(f"That position is in the queue already, as number {place}.")
        check_room(len(rows), 1)
        entry = {"id": new_key(), "guild_id": guild_id, "question": question.dump()}
        order = {"number": rows[-1].number + 1 if rows else 1, "added_at": services.now()}
        await connection.execute(insert(club_queue), entry | order)


def check_room(queued: int, more: int) -> None:
    """Check that that many more fit. Raises `InputError` if they do not."""
    if queued + more > MAX_POSITIONS:
        raise InputError(
            f"The queue holds up to {MAX_POSITIONS} positions. It has {queued}, and you sent "
            f"{more} more. Send fewer, or remove some with `/club queue`."
        )


async def remove_queued(database: Database, guild_id: int, key: str | None) -> None:
    """Delete that entry, or with no key all of them."""
    own = delete(club_queue).filter_by(guild_id=guild_id)
    await database.write(own.filter_by(id=key) if key else own, owner=guild_id)
