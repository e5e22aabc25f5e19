"""Quizzes and votes in the database."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat import timers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.kinds.questions import Question
from bot.storage.database import Database
from bot.storage.schema import Personal, after_days, metadata, new_key

KEPT_DAYS = 30
MAX_PER_USER = 500
ANSWER_TIMER = "quiz answer"
COUNT_TIMER = "vote count"
COUNT_SECONDS = 10  # for which votes gather, so that a rush makes few edits
_SECONDS_TO_SHOW = 45  # for whoever reveals a quiz, before its timer posts the answer


quizzes = Table(
    "quizzes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("author_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),  # empty until it is posted
    Column("closes_at", BigInteger, nullable=False, index=True),
    Column("revealed", Boolean, nullable=False),
    Column("question", Text, nullable=False),
    Column("author_name", Text),  # where a name is empty, a mention stands for it
    Column("day", Text),  # like 2027-01-15 for a daily position, whose author is 0
    Column("guild_id", BigInteger),  # empty in some old rows
)

votes = Table(
    "votes",
    metadata,
    Column("quiz_id", Text, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("choice", Integer, nullable=False),
    Column("user_name", Text),
)


async def _recount(connection: AsyncConnection, user_id: int, now: int) -> None:
    voted_in = (
        select(quizzes.c.id, quizzes.c.guild_id).join(votes).where(votes.c.user_id == user_id)
    )
    still_open = voted_in.where(quizzes.c.day.is_not(None), ~quizzes.c.revealed)
    for key, guild_id in (await connection.execute(still_open)).all():
        await _count_soon(connection, key, guild_id, now)


PERSONAL = (
    Personal(
        "quiz question",
        f"what you asked and your display name, until {KEPT_DAYS} days after it closes",
        quizzes.c.author_id,
    ),
    Personal(
        "vote",
        "your choice and display name, for as long as its quiz",
        votes.c.user_id,
        before_deleting=_recount,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, quizzes.c.closes_at),)


class Vote(NamedTuple):
    """A vote, whose `choice` is an index into the question's choices."""

    user_id: int
    user_name: str | None
    choice: int


@dataclass(frozen=True)
class Quiz:
    """A row of `quizzes`, with its question read."""

    id: str
    author_id: int
    author_name: str | None
    guild_id: int | None
    channel_id: int
    message_id: int | None
    closes_at: int
    revealed: bool
    day: str | None
    question: Question
    votes: list[Vote]
    """Loaded only once the quiz is revealed."""
    voters: int = 0
    """The number of votes, which only `load` counts."""


async def create(request: Request, question: Question, hours: int) -> Quiz:
    """Store a draft. Raises `RefusalError` if its author has too many quizzes."""
    key = new_key()
    async with request.database.begin(owner=request.user_id) as connection:
        own = await connection.execute(
            select(func.count()).where(quizzes.c.author_id == request.user_id)
        )
        if own.scalar_one() >= MAX_PER_USER:
            raise RefusalError(
                f"You have {MAX_PER_USER} quizzes stored, which is the limit. I delete each quiz "
                f"{KEPT_DAYS} days after it ends."
            )
        await connection.execute(
            insert(quizzes).values(
                id=key,
                author_id=request.user_id,
                author_name=request.user_name,
                guild_id=request.guild_id,
                channel_id=request.channel_id,
                closes_at=request.services.now() + hours * 3600,
                revealed=False,
                question=question.dump(),
            )
        )
        return await _load(connection, key)


async def add_daily(
    connection: AsyncConnection,
    question: Question,
    guild_id: int,
    channel_id: int,
    day: str,
    closes_at: int,
) -> str:
    """Store a draft that is nobody's, so that no `/privacy` takes it away. Returns its key."""
    key = new_key()
    row = {"id": key, "author_id": 0, "revealed": False, "question": question.dump()}
    row |= {"guild_id": guild_id, "channel_id": channel_id, "day": day, "closes_at": closes_at}
    await connection.execute(insert(quizzes), row)
    return key


async def load(database: Database, key: str) -> Quiz:
    """Load a quiz. Raises `RefusalError` if it is gone."""
    async with database.begin() as connection:
        quiz = await _load(connection, key)
        voters = await connection.scalar(select(func.count()).where(votes.c.quiz_id == key))
    return replace(quiz, voters=voters or 0)


async def note_message(database: Database, key: str, message_id: int | None) -> None:
    """Remember the message that shows a quiz: 0 if that is unknown, `None` for a draft."""
    await database.write(update(quizzes).filter_by(id=key).values(message_id=message_id))


async def claim_draft(request: Request, key: str, closes_at: int) -> bool:
    """Count a draft as posted, and set its answer's timer. False unless this press is the first."""
    draft = update(quizzes).filter_by(id=key, message_id=None)
    async with request.database.begin() as connection:
        if not (await connection.execute(draft.values(message_id=0, closes_at=closes_at))).rowcount:
            return False
        await timers.schedule(
            connection,
            ANSWER_TIMER,
            key,
            closes_at,
            guild_id=request.guild_id,
            owner_id=request.user_id,
        )
    return True


async def vote(request: Request, key: str, choice: int) -> Quiz:
    """Count a vote while the quiz is open. After its time, reveal it instead."""
    database, now = request.database, request.services.now()
    voter = {"user_id": request.user_id, "user_name": request.user_name}
    async with database.begin() as connection:
        quiz = await _load(connection, key)
        if quiz.revealed or now >= quiz.closes_at:
            return await _reveal(connection, key, now)
        if quiz.message_id is None:  # its post seemed to fail, but somebody can see it
            await connection.execute(update(quizzes).filter_by(id=key).values(message_id=0))
        own = select(votes.c.choice).filter_by(quiz_id=key, user_id=request.user_id)
        if quiz.day and await connection.scalar(own) is None:
            await _count_soon(connection, key, quiz.guild_id, now)
        await connection.execute(
            database.upsert(votes), {"quiz_id": key, "choice": choice, **voter}
        )
        return quiz


async def _count_soon(
    connection: AsyncConnection, key: str, guild_id: int | None, now: int
) -> None:
    """Set the timer that shows the count. One that waits stays, or a rush would keep moving it."""
    waiting = select(timers.timers.c.due_at).filter_by(kind=COUNT_TIMER, key=key)
    if await connection.scalar(waiting.with_for_update()) is None:
        await timers.schedule(
            connection, COUNT_TIMER, key, now + COUNT_SECONDS, guild_id=guild_id or 0
        )


async def reveal(database: Database, key: str, now: int) -> Quiz:
    """Close the vote, if it is still open. Raises `RefusalError` if the quiz is gone."""
    async with database.begin() as connection:
        return await _reveal(connection, key, now)


async def is_draft(database: Database, key: str) -> bool | None:
    """Tell whether a quiz has not been posted yet. `None` if it is gone."""
    query = select(quizzes.c.message_id.is_(None)).where(quizzes.c.id == key)
    is_unposted: bool | None = await database.scalar(query)
    return is_unposted


async def note_announced(database: Database, key: str) -> None:
    """Cancel the answer's timer, since the channel has seen the answer."""
    async with database.begin() as connection:
        await timers.cancel(connection, ANSWER_TIMER, key)


async def _reveal(connection: AsyncConnection, key: str, now: int) -> Quiz:
    still_open = update(quizzes).filter_by(id=key, revealed=False)
    if (await connection.execute(still_open.values(revealed=True))).rowcount:
        await timers.move(connection, ANSWER_TIMER, key, now + _SECONDS_TO_SHOW)
    return await _load(connection, key)


async def _load(connection: AsyncConnection, key: str) -> Quiz:
    # The lock keeps a vote from slipping in while another process reveals.
    row = (await connection.execute(select(quizzes).filter_by(id=key).with_for_update())).first()
    if row is None:
        raise RefusalError("This quiz has expired or was deleted. Start another with `/quiz`.")
    cast = []
    if row.revealed:
        rows = await connection.execute(select(votes).filter_by(quiz_id=key))
        cast = [Vote(vote.user_id, vote.user_name, vote.choice) for vote in rows]
    return Quiz(**{**row._mapping, "question": Question.load(row.question)}, votes=cast)
