"""Each player's matches and names for their PR, zips, and where a replay comes from."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, false

revision = "25"
down_revision = "24"


def upgrade() -> None:
    op.add_column("replays", Column("is_upload", Boolean, nullable=False, server_default=false()))
    op.add_column("replays", Column("played_at", BigInteger))
    op.add_column("replays", Column("game_id", Text))
    op.create_table(
        "replay_players",
        Column("replay_id", Text, ForeignKey("replays.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
        Column("seat", Integer, nullable=False),
    )
    op.create_table(
        "profile_matches",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("id", Text, primary_key=True),
        Column("counted_at", BigInteger, nullable=False, index=True),
        Column("played_at", BigInteger, nullable=False),
        Column("replay_id", Text, nullable=False),
        Column("game_id", Text),
        Column("length", Integer, nullable=False),
        Column("plays", Integer, nullable=False),
        Column("starts", Boolean, nullable=False),
        Column("name_id", Text, nullable=False),
        Column("opponent", Text, nullable=False),
        Column("decisions", Integer, nullable=False),
        Column("cost", Double, nullable=False),
        Column("tallies", Text),
    )
    op.create_table(
        "profile_names",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("used_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "zips",
        Column("id", Text, primary_key=True),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("created_at", BigInteger, nullable=False, index=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("may_ping", Boolean, nullable=False),
        Column("is_done", Boolean, nullable=False),
        Column("contents", Text, nullable=False),
    )
