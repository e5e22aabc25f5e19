"""The table of practice cards, and how long they are kept."""

from sqlalchemy import BigInteger, Column, Delete, Integer, Table, Text, delete

from bot.storage.schema import DAY, Personal, after_days, metadata

KEPT_DAYS = 180

cards = Table(
    "practice_cards",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("mistake", Text),  # the position and the move made; empty for a found position
    Column("card", Text),  # empty until a saved mistake first comes up
    Column("due_at", BigInteger),  # empty if it is not to come back
    Column("streak", Integer, nullable=False),
    Column("answers", Integer, nullable=False),
    Column("used_at", BigInteger, nullable=False, index=True),
    Column("files_card", Text),  # the verdict of a file's own analysis, until `card` is made
)


def _done_with(now: int) -> Delete:
    return delete(cards).where(cards.c.due_at.is_(None), cards.c.used_at < now - DAY)


PERSONAL = (
    Personal(
        "practice position",
        f"the position and when it comes back, until you know it or for {KEPT_DAYS} days unused",
        cards.c.user_id,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, cards.c.used_at), _done_with)
