"""The style that an organiser has chosen for a server."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

revision = "20"
down_revision = "19"


def upgrade() -> None:
    op.create_table(
        "server_styles",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("style", Text, nullable=False),
    )
