"""Canvas's assignments and excusals with each roster row, and Moodle's maximum grades.

Stored rosters have no excusals and no maximums, so an export asks about those.
"""

from collections import defaultdict

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Text, false, text

revision = "15"
down_revision = "14"


def upgrade() -> None:
    op.add_column("roster", Column("canvas_at", BigInteger))
    for name in ("canvas_headings", "canvas_excused"):
        op.add_column("roster", Column(name, Text, nullable=False, server_default=""))
    op.add_column(
        "roster", Column("has_moodle_items", Boolean, nullable=False, server_default=false())
    )
    op.execute("UPDATE roster SET has_moodle_items = TRUE")
    _give_headings_to_rows()
    op.drop_table("canvas_columns")
    op.create_table(
        "moodle_maximums",
        Column("guild_id", BigInteger, primary_key=True),
        Column("challenge", Text, primary_key=True),
        Column("maximum", Double, nullable=False),
    )


def _give_headings_to_rows() -> None:
    database, headings = op.get_bind(), defaultdict(list)
    for guild_id, heading in database.execute(text("SELECT guild_id, heading FROM canvas_columns")):
        headings[guild_id].append(heading)
    update = text("UPDATE roster SET canvas_headings = :lines WHERE guild_id = :guild_id")
    for guild_id, lines in headings.items():
        database.execute(update, {"guild_id": guild_id, "lines": "\n".join(lines)})
