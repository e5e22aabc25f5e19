"""A review of one game of a replay."""

from alembic import op
from sqlalchemy import Column, Text

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("replay_games", Column("review", Text))
