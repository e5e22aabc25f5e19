"""Casual games, pings, and the daily position's days, winners and totals."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, MetaData, Table, Text, false, select, true

revision = "24"
down_revision = "23"


def upgrade() -> None:
    op.add_column("games", Column("rated", Boolean, nullable=False, server_default=true()))
    op.add_column("games", Column("event_id", Text))
    op.add_column("games", Column("cube", Boolean, nullable=False, server_default=true()))
    op.add_column("games", Column("takebacks", Text))
    op.add_column("preferences", Column("ping", Boolean, nullable=False, server_default=false()))
    op.add_column("clubs", Column("weekdays", Text, nullable=False, server_default="0123456"))
    op.create_table(
        "club_months",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("month", Text, primary_key=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("scored_at", BigInteger, nullable=False, index=True),
    )
    _add_up_months()


def _add_up_months() -> None:
    """Give each member of a daily position's standings a row for each year, and for all time."""
    database = op.get_bind()
    scores = Table("daily_scores", MetaData(), autoload_with=database)
    totals: dict[tuple[int, str, int], dict[str, Any]] = {}
    latest = {}
    for row in database.execute(select(scores).order_by(scores.c.month)).mappings().all():
        for period in (row["month"][:4], "all"):
            key, total = (row["guild_id"], period, row["user_id"]), dict(row)
            if earlier := totals.get(key):
                total["points"] += earlier["points"]
                total["answered"] += earlier["answered"]
                total["best_streak"] = max(row["best_streak"], earlier["best_streak"])
            totals[key], latest[key[:2]] = total, row["month"]
    for (guild_id, period, _), total in totals.items():
        if total["month"] != latest[guild_id, period]:
            total["streak"] = 0
        total["month"] = period
    if totals:
        op.bulk_insert(scores, list(totals.values()))
