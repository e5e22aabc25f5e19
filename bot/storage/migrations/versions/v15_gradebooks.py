"""Canvas's assignments and excusals with each roster row, and Moodle's maximum grades.

Stored rosters have neither, so an export asks for Canvas's file again, and for Moodle's maximums.
The headings that were kept for a whole server come back with that file.
"""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Text, false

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
    op.drop_table("canvas_columns")
    op.create_table(
        "moodle_maximums",
        Column("guild_id", BigInteger, primary_key=True),
        Column("challenge", Text, primary_key=True),
        Column("maximum", Double, nullable=False),
    )
