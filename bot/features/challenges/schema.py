"""The tables of a class, and how long they are kept."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Table, Text, false, text

from bot.features.roster.schema import KEPT_DAYS
from bot.storage.schema import after_days, metadata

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
    Column("inputs_key", Text),  # which cases answers were for; empty in rows from before schema 9
    Column("former_id", Integer),  # set, and the code gone, once its author has deleted their data
    Column("is_early", Boolean, nullable=False, server_default=false()),  # then it does not count
    # A class's marks are summed from this index alone, without reading anybody's code.
    Index(
        "ix_submissions_marks",
        *("guild_id", "challenge", "user_id", "cost", "passed", "total", "submitted_at", "failure"),
        "is_early",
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
    Column("section", Text, primary_key=True),  # empty for the whole class
    Column("opens_at", BigInteger),
    Column("deadline", BigInteger),
    Column("closes_at", BigInteger),
    Column("takes_answers", Boolean, nullable=False),  # the same in all of a challenge's rows
    Column("channel_id", BigInteger),  # where it was last posted; empty if before schema 9
    Column("remind_at", BigInteger, index=True),  # set until the reminder has been posted
    Column("announce_at", BigInteger, index=True),  # set until its opening has been posted
)

adjustments = Table(
    "adjustments",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True, index=True),
    Column("challenge", Text, primary_key=True),
    Column("deadline", BigInteger),
    Column("mark", Double),
    Column("comment", Text, nullable=False),
    Column("changed_at", BigInteger, nullable=False, index=True),
    Column("former_id", Integer),  # as in `submissions`
)

# A row stays from a student's deletion of their data until a teacher has heard of it.
departures = Table(
    "departures",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("left_at", BigInteger, nullable=False, index=True),
    sqlite_autoincrement=True,  # a former id is made from it, and outlives the row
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
    # Whether students can read it before it is assigned, as they could any up to schema 12.
    Column("is_public", Boolean, nullable=False, server_default=false()),
)

# A row stays from a challenge's replacement until its teacher has heard what changed.
regrades = Table(
    "regrades",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("id", Text, nullable=False),  # new with each replacement, which starts it again
    Column("started_at", BigInteger, nullable=False, index=True),
    Column("busy_at", BigInteger),
    Column("done", Integer, nullable=False),  # the id of the last submission that it has reached
    Column("last", Integer, nullable=False),
    Column("passed_over", Text, nullable=False),  # ids of submissions, with spaces between
    Column("results_before", Text),  # JSON, by submission
)

EXPIRY = (
    after_days(KEPT_DAYS, submissions.c.submitted_at),
    after_days(KEPT_DAYS, adjustments.c.changed_at),
    after_days(KEPT_DAYS, departures.c.left_at),
    after_days(KEPT_DAYS, regrades.c.started_at),
)
