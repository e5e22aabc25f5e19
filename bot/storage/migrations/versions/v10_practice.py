"""The positions that a person practises on."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.create_table(
        "practice_cards",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("mistake", Text),
        Column("card", Text),
        Column("due_at", BigInteger),
        Column("streak", Integer, nullable=False),
        Column("answers", Integer, nullable=False),
        Column("used_at", BigInteger, nullable=False, index=True),
    )
