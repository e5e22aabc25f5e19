"""Exercises with tests or with input and output, and a line for each in the list."""

import json

from alembic import op
from sqlalchemy import BigInteger, Column, Text, column, select, table, update

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("own_challenges", Column("summary", Text, nullable=False, server_default=""))
    texts = (column(name, Text) for name in ("name", "brief", "summary"))
    own = table("own_challenges", column("guild_id", BigInteger), *texts)
    connection = op.get_bind()
    for guild_id, name, brief, _ in connection.execute(select(own)).all():
        summary = json.loads(brief)["statement"].partition("\n")[0]
        row = (own.c.guild_id == guild_id) & (own.c.name == name)
        connection.execute(update(own).where(row).values(summary=summary))
