"""People's settings, and what a button needs that its id cannot hold."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table(
        "preferences",
        Column("user_id", BigInteger, primary_key=True, autoincrement=False),
        Column("style", Text),
        Column("home", Text, nullable=False),
        Column("used_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "held",
        Column("id", Text, primary_key=True),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("expires_at", BigInteger, nullable=False, index=True),
        Column("size", Integer, nullable=False),
        Column("data", Text, nullable=False),
    )
