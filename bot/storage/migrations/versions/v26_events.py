"""Leagues and knockouts, and each rated result."""

revision = "26"
down_revision = "25"


def upgrade() -> None:
    pass
