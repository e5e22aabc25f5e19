"""Quizzes and replays."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "quizzes",
        Column("id", Text, primary_key=True),
        Column("author_id", BigInteger, nullable=False, index=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("closes_at", BigInteger, nullable=False, index=True),
        Column("revealed", Boolean, nullable=False),
        Column("question", Text, nullable=False),
    )
    op.create_table(
        "votes",
        Column("quiz_id", Text, ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("choice", Integer, nullable=False),
    )
    op.create_table(
        "replays",
        Column("id", Text, primary_key=True),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("created_at", BigInteger, nullable=False, index=True),
        Column("kind", Text, nullable=False),
        Column("games", Integer, nullable=False),
        Column("size", Integer, nullable=False),
        Column("review", Text),
    )
    op.create_table(
        "replay_games",
        Column("replay_id", Text, ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("title", Text, nullable=False),
        Column("data", Text, nullable=False),
    )
