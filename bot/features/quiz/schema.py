"""The tables of quizzes and votes, and how long they are kept."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from bot.storage.schema import Personal, after_days, metadata

KEPT_DAYS = 30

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
    Column("author_name", Text),  # empty in rows from before schema 4, like a vote's name
    Column("announce_at", BigInteger, index=True),  # set while a revealed answer is not yet shown
    Column("day", Text),  # like 2027-01-15 for a daily position, whose author is 0
)

votes = Table(
    "votes",
    metadata,
    Column("quiz_id", Text, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("choice", Integer, nullable=False),
    Column("user_name", Text),
)

PERSONAL = (
    Personal(
        "quiz question",
        f"what you asked and your display name, until {KEPT_DAYS} days after it closes",
        quizzes.c.author_id,
    ),
    Personal("vote", "your choice and display name, for as long as its quiz", votes.c.user_id),
)
EXPIRY = (after_days(KEPT_DAYS, quizzes.c.closes_at),)
