"""The tables of a class, and how long they are kept."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, text

from bot.storage.schema import Personal, after_days, metadata

KEPT_DAYS = 730

submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("user_name", Text, nullable=False),
    Column("challenge", Text, nullable=False),
    Column("submitted_at", BigInteger, nullable=False, index=True),
    Column("way", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("passed", Integer),  # empty, like total, until it is graded
    Column("total", Integer),
    Column("failure", Text),
    Column("cost", Integer),
    Column("code", Text, nullable=False),
    # A class's marks are summed from this index alone, without reading anybody's code.
    Index(
        "ix_submissions_marks",
        *("guild_id", "challenge", "user_id", "cost", "passed", "total", "submitted_at", "failure"),
    ),
    Index(
        "ix_submissions_ungraded",
        *("total", "submitted_at"),
        sqlite_where=text("total IS NULL"),
        postgresql_where=text("total IS NULL"),
    ),
    Index("ix_submissions_student", "user_id", "submitted_at", "size"),
    sqlite_autoincrement=True,  # a grade that arrives after a deletion must find no row
)

assignments = Table(
    "assignments",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("deadline", BigInteger),
)

own_challenges = Table(
    "own_challenges",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("hidden", Boolean, nullable=False),
    Column("brief", Text, nullable=False),
    Column("source", Text, nullable=False),  # a one-file challenge, or an exercise's checks
    Column("summary", Text, nullable=False, server_default=""),  # so that a list reads no brief
)

PERSONAL = (
    Personal(
        "submission",
        f"your code, display name, time and grade, for {KEPT_DAYS} days. That server's "
        "teachers can see them, and its members your leaderboard score",
        submissions.c.user_id,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, submissions.c.submitted_at),)
