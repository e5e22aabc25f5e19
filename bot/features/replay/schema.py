"""The tables of replays, and how long they are kept."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Table, Text, select

from bot.storage.schema import Personal, after_days, metadata

KEPT_DAYS = 30

replays = Table(
    "replays",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("games", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("review", Text),
)

replay_games = Table(
    "replay_games",
    metadata,
    Column("replay_id", Text, ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("data", Text, nullable=False),
    Column("review", Text),  # for a kind that is reviewed by game
)

PERSONAL = (
    Personal(
        "replay",
        f"the games, names and comments in your file, for {KEPT_DAYS} days",
        replays.c.user_id,
        details=select(replay_games).join(replays),
    ),
)
EXPIRY = (after_days(KEPT_DAYS, replays.c.created_at),)
