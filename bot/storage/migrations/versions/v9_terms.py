"""Rosters, time zones, dates by section, teachers' marks, regrades and tournaments."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Text,
    column,
    select,
    table,
)

revision = "9"
down_revision = "8"


def upgrade() -> None:
    _rosters()
    _assignments()
    _marks()
    _arenas()


def _rosters() -> None:
    texts = ("name", "first_name", "last_name", "number", "email", "login", "canvas_id", "section")
    op.create_table(
        "roster",
        Column("id", Integer, primary_key=True),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("listed_at", BigInteger, nullable=False, index=True),
        *(Column(name, Text, nullable=False) for name in texts),
        Column("user_id", BigInteger),
        Column("user_name", Text),
    )
    op.create_index("ix_roster_member", "roster", ["user_id", "guild_id"], unique=True)
    op.create_table(
        "canvas_columns",
        Column("guild_id", BigInteger, primary_key=True),
        Column("challenge", Text, primary_key=True),
        Column("heading", Text, nullable=False),
    )
    op.create_table(
        "teachers",
        Column("user_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, primary_key=True, index=True),
        Column("seen_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "join_tries",
        Column("id", Text, primary_key=True),
        Column("tries", Integer, nullable=False),
        Column("first_at", BigInteger, nullable=False, index=True),
    )


def _assignments() -> None:
    """Its key gains a column, so the table is made anew. Each row is for the whole class."""
    kept = ("guild_id", "challenge", "deadline")
    old = op.get_bind().execute(select(table("assignments", *map(column, kept)))).mappings().all()
    op.drop_table("assignments")
    new = op.create_table(
        "assignments",
        Column("guild_id", BigInteger, primary_key=True),
        Column("challenge", Text, primary_key=True),
        Column("section", Text, primary_key=True),
        Column("opens_at", BigInteger),
        Column("deadline", BigInteger),
        Column("closes_at", BigInteger),
        Column("takes_answers", Boolean, nullable=False),
        Column("channel_id", BigInteger),
        Column("remind_at", BigInteger, index=True),
    )
    op.bulk_insert(new, [{**row, "section": "", "takes_answers": True} for row in old])
    op.create_table(
        "time_zones",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("zone", Text, nullable=False),
    )


def _marks() -> None:
    op.add_column("submissions", Column("inputs_key", Text))
    op.create_table(
        "adjustments",
        Column("user_id", BigInteger, primary_key=True),
        Column("guild_id", BigInteger, primary_key=True, index=True),
        Column("challenge", Text, primary_key=True),
        Column("deadline", BigInteger),
        Column("mark", Double),
        Column("comment", Text, nullable=False),
        Column("changed_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "regrades",
        Column("guild_id", BigInteger, primary_key=True),
        Column("challenge", Text, primary_key=True),
        Column("id", Text, nullable=False),
        Column("started_at", BigInteger, nullable=False, index=True),
        Column("busy_at", BigInteger),
        Column("done", Integer, nullable=False),
        Column("last", Integer, nullable=False),
        Column("passed_over", Text, nullable=False),
        Column("results_before", Text),
    )


def _arenas() -> None:
    op.create_table(
        "arenas",
        Column("id", Text, primary_key=True),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("started_at", BigInteger, nullable=False, index=True),
        Column("busy_at", BigInteger),
        Column("is_posted", Boolean, nullable=False),
    )
    op.create_table(
        "arena_players",
        Column("arena_id", Text, ForeignKey("arenas.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("name", Text, nullable=False),
        Column("user_id", BigInteger, index=True),
        Column("submission", Integer),
        Column("level", Text),
    )
    player = ("arena_players.arena_id", "arena_players.number")
    op.create_table(
        "arena_games",
        Column("arena_id", Text, primary_key=True),
        Column("black", Integer, primary_key=True),
        Column("white", Integer, primary_key=True),
        Column("winner", Integer),
        Column("moves", Text, nullable=False),
        Column("ending", Text, nullable=False),
        Column("fault", Text),
        ForeignKeyConstraint(("arena_id", "black"), player, ondelete="CASCADE"),
        ForeignKeyConstraint(("arena_id", "white"), player, ondelete="CASCADE"),
    )
