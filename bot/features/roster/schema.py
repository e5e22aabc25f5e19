"""The tables of a roster, and how long they are kept."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
)

from bot.storage.schema import Personal, after_days, metadata

KEPT_DAYS = 730
"""For all that belongs to a class, since marks cannot be read without the rest."""

roster = Table(
    "roster",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("listed_at", BigInteger, nullable=False, index=True),  # the last upload that had it
    Column("name", Text, nullable=False),
    Column("first_name", Text, nullable=False),
    Column("last_name", Text, nullable=False),
    Column("number", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("login", Text, nullable=False),
    Column("canvas_id", Text, nullable=False),
    Column("section", Text, nullable=False),
    Column("user_id", BigInteger),  # empty until it is linked
    Column("user_name", Text),  # empty too where a teacher linked it
    Column("former_id", Integer),  # holds its marks, once a linked member has deleted their data
    Column("canvas_at", BigInteger),  # the last upload from Canvas, which gave the next two
    Column("canvas_headings", Text, nullable=False, server_default=""),  # one on each line
    Column("canvas_excused", Text, nullable=False, server_default=""),  # challenges, with spaces
    Column("has_moodle_items", Boolean, nullable=False, server_default=false()),
    Index("ix_roster_member", "user_id", "guild_id", unique=True),
)

claims = Table(
    "claims",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column(
        "row_id", Integer, ForeignKey("roster.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("user_id", BigInteger, nullable=False),
    Column("user_name", Text, nullable=False),
    Column("user_handle", Text, nullable=False),
    Index("ix_claims_member", "user_id", "guild_id", unique=True),
    sqlite_autoincrement=True,  # Confirm must not take a claim that came after the teacher looked
)

moodle_maximums = Table(
    "moodle_maximums",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("maximum", Double, nullable=False),
)

teachers = Table(
    "teachers",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True, index=True),
    Column("seen_at", BigInteger, nullable=False, index=True),
)

# Under a hash, so that deleting one's data buys no more tries.
daily_counts = Table(
    "daily_counts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("first_at", BigInteger, nullable=False, index=True),
)

PERSONAL = (
    Personal(
        "roster row",
        f"your real name, ID, email, section and excusals, for {KEPT_DAYS} days after its upload",
        roster.c.user_id,
    ),
    Personal(
        "join request",
        "which roster row you say is yours, until a teacher answers",
        claims.c.user_id,
    ),
    Personal(
        "teaching post",
        f"that you teach in a server, for {KEPT_DAYS} days",
        teachers.c.user_id,
    ),
)
EXPIRY = (
    after_days(KEPT_DAYS, roster.c.listed_at),
    after_days(KEPT_DAYS, teachers.c.seen_at),
    after_days(1, daily_counts.c.first_at),
)
