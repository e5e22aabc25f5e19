"""The servers in which the bot is installed, or was until lately."""

from alembic import op
from sqlalchemy import BigInteger, Column

revision = "19"
down_revision = "18"

# Only `/class` and `/club` write these, and a user install has neither command.
_SIGNS_OF_AN_INSTALL = (
    *("adjustments", "arenas", "assignments", "own_challenges", "roster", "time_zones"),
    *("club_queue", "club_zones", "clubs", "daily_scores"),
)


def upgrade() -> None:
    op.create_table(
        "servers",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("removed_at", BigInteger),
    )
    found = (f"SELECT guild_id FROM {table} WHERE guild_id <> 0" for table in _SIGNS_OF_AN_INSTALL)
    op.execute(f"INSERT INTO servers (guild_id) {' UNION '.join(found)}")
