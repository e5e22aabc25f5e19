"""The tables of the daily position. None names a person: the votes are its quiz's."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Select, Table, Text, select

from bot.storage.schema import after_days, metadata

QUEUED_DAYS = 365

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
