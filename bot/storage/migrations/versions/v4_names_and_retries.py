"""Names beside quizzes and votes, answers that are still to be posted, and indexes for marks."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text, text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("quizzes", Column("author_name", Text))
    op.add_column("quizzes", Column("announce_at", BigInteger))
    op.create_index("ix_quizzes_announce_at", "quizzes", ["announce_at"])
    op.add_column("votes", Column("user_name", Text))
    op.drop_index("ix_submissions_class", "submissions")
    op.create_index(
        "ix_submissions_marks",
        "submissions",
        ["guild_id", "challenge", "user_id", "cost", "passed", "total", "submitted_at", "failure"],
    )
    ungraded = text("total IS NULL")
    op.create_index(
        "ix_submissions_ungraded",
        "submissions",
        ["total", "submitted_at"],
        sqlite_where=ungraded,
        postgresql_where=ungraded,
    )
