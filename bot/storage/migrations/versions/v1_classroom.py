"""Submissions, assignments and teachers' own challenges."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "submissions",
        Column("id", Integer, primary_key=True),
        Column("guild_id", BigInteger, nullable=False),
        Column("user_id", BigInteger, nullable=False),
        Column("user_name", Text, nullable=False),
        Column("challenge", Text, nullable=False),
        Column("submitted_at", BigInteger, nullable=False, index=True),
        Column("way", Text, nullable=False),
        Column("size", Integer, nullable=False),
        Column("passed", Integer),
        Column("total", Integer),
        Column("failure", Text),
        Column("cost", Integer),
        Column("code", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_submissions_class", "submissions", ["guild_id", "challenge"])
    op.create_index("ix_submissions_student", "submissions", ["user_id", "submitted_at", "size"])
    op.create_table(
        "assignments",
        Column("guild_id", BigInteger, primary_key=True),
        Column("challenge", Text, primary_key=True),
        Column("deadline", BigInteger),
    )
    op.create_table(
        "own_challenges",
        Column("guild_id", BigInteger, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("hidden", Boolean, nullable=False),
        Column("brief", Text, nullable=False),
        Column("source", Text, nullable=False),
    )
