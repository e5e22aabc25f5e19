"""A club's time zone is kept apart from the class's. Before, `/club daily` set both."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

revision = "12"
down_revision = "11"

_HAS_NO_CLASS = (
    "guild_id NOT IN (SELECT guild_id FROM teachers UNION SELECT guild_id FROM assignments)"
)


def upgrade() -> None:
    op.create_table(
        "club_zones",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("zone", Text, nullable=False),
    )
    op.execute("INSERT INTO club_zones SELECT guild_id, zone FROM clubs")
    op.execute(  # those of stopped clubs
        "INSERT INTO club_zones SELECT guild_id, zone FROM time_zones "
        "WHERE guild_id NOT IN (SELECT guild_id FROM clubs) "
        f"AND ({_HAS_NO_CLASS} OR guild_id IN (SELECT guild_id FROM daily_scores))"
    )
    op.execute(f"DELETE FROM time_zones WHERE {_HAS_NO_CLASS}")
    with op.batch_alter_table("clubs") as clubs:
        clubs.drop_column("zone")
