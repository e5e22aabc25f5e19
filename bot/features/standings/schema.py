"""The tables of the standings. A `month` reads like `2027-01`, in the server's time zone."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text

from bot.storage.schema import Personal, after_days, metadata

KEPT_DAYS = 730
STILL_HOLDS = "9999-12"

daily_scores = Table(
    "daily_scores",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("month", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("user_name", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("streak", Integer, nullable=False),  # at the month's latest position
    Column("best_streak", Integer, nullable=False),
    Column("scored_at", BigInteger, nullable=False, index=True),
)

# A row for each month in which a member finished a game. Its counts include all earlier months.
ratings = Table(
    "ratings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("month", Text, primary_key=True),
    Column("until", Text, nullable=False),  # the month of the next row, or `STILL_HOLDS`
    Column("user_name", Text, nullable=False),
    Column("rating", Double, nullable=False),
    Column("experience", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False, index=True),
    Index("ix_ratings_until", "guild_id", "kind", "until"),
)

PERSONAL = (
    Personal(
        "monthly score",
        f"your display name, points and streak for a server's daily position, for {KEPT_DAYS} days",
        daily_scores.c.user_id,
    ),
    Personal(
        "monthly rating",
        f"your display name, rating and results in a server, for {KEPT_DAYS} days",
        ratings.c.user_id,
    ),
)
EXPIRY = (
    after_days(KEPT_DAYS, daily_scores.c.scored_at),
    after_days(KEPT_DAYS, ratings.c.played_at),
)
