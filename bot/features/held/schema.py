"""The table of held data, and how long it is kept."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from bot.storage.schema import Personal, after_days, metadata

MOVES_DAYS = ROLLOUT_DAYS = 30
FILE_DAYS = 1

held = Table(
    "held",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("size", Integer, nullable=False),
    Column("data", Text, nullable=False),
)

PERSONAL = (
    Personal(
        "offer",
        f"your moves for Play through or a rollout, for {MOVES_DAYS} days, or a file or a "
        "form that waits for a button, for a day",
        held.c.user_id,
    ),
)
EXPIRY = (after_days(0, held.c.expires_at),)
