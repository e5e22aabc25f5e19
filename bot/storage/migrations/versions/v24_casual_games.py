"""Casual games, and the days and monthly winners of a daily position."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, true

revision = "24"
down_revision = "23"


def upgrade() -> None:
    op.add_column("games", Column("rated", Boolean, nullable=False, server_default=true()))
    op.add_column("games", Column("event_id", Text))
