"""Casual games and their players."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("points", Integer, nullable=False),
        Column("style", Text, nullable=False),
        Column("level", Text),
        Column("version", Integer, nullable=False),
        Column("rematched", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger, nullable=False, index=True),
        Column("state", Text),
    )
    op.create_table(
        "seats",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("user_name", Text, nullable=False),
        Column("pressed_at", BigInteger),
        Column("result", Text),
    )
