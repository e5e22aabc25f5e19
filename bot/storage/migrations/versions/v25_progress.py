"""Each player's figures from reviews."""

revision = "25"
down_revision = "24"


def upgrade() -> None:
    pass
