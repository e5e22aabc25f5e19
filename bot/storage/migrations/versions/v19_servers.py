"""The servers in which the bot is installed, or was until lately, and the server of a quiz."""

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
    op.add_column("quizzes", Column("guild_id", BigInteger))
    op.execute(
        "UPDATE quizzes SET guild_id = coalesce("
        "(SELECT guild_id FROM club_days WHERE quiz_id = quizzes.id), "
        "(SELECT nullif(guild_id, 0) FROM timers WHERE kind = 'quiz answer' AND key = quizzes.id))"
    )
