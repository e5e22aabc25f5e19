"""Joins that wait for the teacher, marks that outlive a deletion, and challenges that stay secret.

Links count as confirmed, all stored work counts, and stored challenges stay as visible as they are.
"""

import time

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, false, text

revision = "13"
down_revision = "12"


def upgrade() -> None:
    _claims()
    _departures()
    _openings()


def _claims() -> None:
    op.create_table(
        "claims",
        Column("id", Integer, primary_key=True),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column(
            "row_id",
            Integer,
            ForeignKey("roster.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        Column("user_id", BigInteger, nullable=False),
        Column("user_name", Text, nullable=False),
        Column("user_handle", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_claims_member", "claims", ["user_id", "guild_id"], unique=True)


def _departures() -> None:
    op.create_table(
        "departures",
        Column("id", Integer, primary_key=True),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("left_at", BigInteger, nullable=False, index=True),
        sqlite_autoincrement=True,
    )
    for table in ("roster", "submissions", "adjustments"):
        op.add_column(table, Column("former_id", Integer))
    op.drop_index("ix_join_tries_first_at")
    op.rename_table("join_tries", "daily_counts")
    op.create_index("ix_daily_counts_first_at", "daily_counts", ["first_at"])


def _openings() -> None:
    op.add_column(
        "own_challenges", Column("is_public", Boolean, nullable=False, server_default=false())
    )
    op.execute("UPDATE own_challenges SET is_public = TRUE")
    op.add_column("assignments", Column("announce_at", BigInteger))
    op.create_index("ix_assignments_announce_at", "assignments", ["announce_at"])
    op.execute(
        text("UPDATE assignments SET announce_at = opens_at WHERE opens_at > :now").bindparams(
            now=int(time.time())
        )
    )
    op.add_column(
        "submissions", Column("is_early", Boolean, nullable=False, server_default=false())
    )
    op.drop_index("ix_submissions_marks")
    marks = ["guild_id", "challenge", "user_id", "cost", "passed", "total", "submitted_at"]
    op.create_index("ix_submissions_marks", "submissions", [*marks, "failure", "is_early"])
