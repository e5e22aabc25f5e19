"""An assignment's rules, a submission's points and hidden tests, and the count of attempts.

A suite also gets the path of the student's file, which tests can now open.
"""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Text, false, true

from bot.storage.migrations.rows import Fields, convert

revision = "22"
down_revision = "21"


def _with_path(suite: Fields) -> Fields:
    return suite | {"path": suite["module"].replace(".", "/") + ".py"}


def upgrade() -> None:
    convert("own_challenges", ["guild_id", "name"], "source", _with_path, '{%"visible_files":%')
    added = {
        "assignments": (
            Column("counts_points", Boolean, nullable=False, server_default=true()),
            Column("attempts", Integer, nullable=False, server_default="0"),
            Column("penalty", Double, nullable=False, server_default="0"),
            Column("holds_hidden", Boolean, nullable=False, server_default=false()),
            Column("tolerance", Double),
        ),
        "adjustments": (Column("extra_attempts", Integer, nullable=False, server_default="0"),),
        # Students have seen all of an older result, so none of it counts as hidden.
        "submissions": (
            Column("points", Double, nullable=False, server_default="0"),
            Column("most_points", Double, nullable=False, server_default="0"),
            Column("hidden_passed", Integer, nullable=False, server_default="0"),
            Column("hidden_total", Integer, nullable=False, server_default="0"),
            Column("hidden_points", Double, nullable=False, server_default="0"),
            Column("most_hidden_points", Double, nullable=False, server_default="0"),
            Column("uses_attempt", Boolean, nullable=False, server_default=true()),
        ),
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    op.execute("UPDATE submissions SET uses_attempt = false WHERE total IS NULL")
    op.drop_index("ix_submissions_marks", "submissions")
    op.create_index(
        "ix_submissions_marks",
        "submissions",
        [
            *("guild_id", "challenge", "user_id", "cost", "passed", "total", "submitted_at"),
            *("failure", "is_early", "points", "most_points"),
        ],
    )
    op.create_table(
        "spent_attempts",
        Column("id", Text, primary_key=True),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("challenge", Text, nullable=False),
        Column("used", Integer, nullable=False),
        Column("left_at", BigInteger, nullable=False, index=True),
    )
