"""Stored JSON in numbered formats, which releases with schema 4 cannot read."""

revision = "5"
down_revision = "4"


def upgrade() -> None:
    """No table changes. The new number makes those releases refuse the database untouched."""
