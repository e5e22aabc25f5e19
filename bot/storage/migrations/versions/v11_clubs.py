"""The daily position, the standings, the time for a move, the tutor, and moves without Confirm."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision = "11"
down_revision = "10"


def upgrade() -> None:
    op.add_column("preferences", Column("confirm", Boolean))
    op.add_column("quizzes", Column("day", Text))
    _games()
    _clubs()
    _standings()


def _games() -> None:
    op.add_column("games", Column("tutor", Boolean))
    op.add_column("games", Column("guild_id", BigInteger))
    op.add_column("seats", Column("channel_id", BigInteger))
    op.add_column("games", Column("hours", Integer))
    op.add_column("games", Column("due_at", BigInteger))
    op.add_column("games", Column("notify_at", BigInteger, index=True))
    op.add_column("games", Column("nudged", Boolean))
    op.add_column("games", Column("seconds_left", Integer))
    op.add_column("games", Column("quiet_changes", Integer))
    op.create_table(
        "uptime",
        Column("shards", Text, primary_key=True),
        Column("seen_at", BigInteger, nullable=False),
    )


def _clubs() -> None:
    op.create_table(
        "clubs",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("channel_id", BigInteger, nullable=False),
        Column("minute", Integer, nullable=False),
        Column("zone", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("due_at", BigInteger, nullable=False, index=True),
        Column("trouble", Text),
    )
    op.create_table(
        "club_days",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("day", Text, primary_key=True),
        Column(
            "quiz_id",
            Text,
            ForeignKey("quizzes.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        Column("queued_id", Text),
        Column("first_tried_at", BigInteger),
        Column("tried_at", BigInteger),
        Column("scored", Boolean, nullable=False, index=True),
    )
    op.create_table(
        "club_queue",
        Column("id", Text, primary_key=True),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("number", Integer, nullable=False),
        Column("question", Text, nullable=False),
        Column("added_at", BigInteger, nullable=False, index=True),
    )


def _standings() -> None:
    op.create_table(
        "daily_scores",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("month", Text, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
        Column("user_name", Text, nullable=False),
        Column("points", Integer, nullable=False),
        Column("answered", Integer, nullable=False),
        Column("streak", Integer, nullable=False),
        Column("best_streak", Integer, nullable=False),
        Column("scored_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "ratings",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("kind", Text, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
        Column("month", Text, primary_key=True),
        Column("until", Text, nullable=False),
        Column("user_name", Text, nullable=False),
        Column("rating", Double, nullable=False),
        Column("experience", Integer, nullable=False),
        Column("won", Integer, nullable=False),
        Column("lost", Integer, nullable=False),
        Column("drawn", Integer, nullable=False),
        Column("played_at", BigInteger, nullable=False, index=True),
    )
    op.create_index("ix_ratings_until", "ratings", ["guild_id", "kind", "until"])
