"""One table of timers for all work that falls due, with its posts and its notices.

Stored work gets its timers. Who set it up was not stored, so a server's managers hear of a failure.
"""

import re

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text, text

from games.typed import plain

revision = "17"
down_revision = "16"


def upgrade() -> None:
    _create_tables()
    _quizzes()
    _clubs()
    _game_clocks()
    _game_boards()
    _classes()
    _join_keys()
    _practice_choices()


def _create_tables() -> None:
    op.create_table(
        "timers",
        Column("kind", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("guild_id", BigInteger, nullable=False),
        Column("owner_id", BigInteger, index=True),
        Column("due_at", BigInteger, index=True),
        Column("claim", Text),
        Column("claim_ends_at", BigInteger, index=True),
        Column("failures", Integer, nullable=False, server_default="0"),
        Column("is_told", Boolean, nullable=False, server_default="0"),
    )
    op.create_table(
        "posts",
        Column("nonce", Text, primary_key=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("tried_at", BigInteger, nullable=False, index=True),
        Column("fingerprints", Text, nullable=False),
        Column("message_id", BigInteger),
    )
    op.create_table(
        "notices",
        Column("id", Text, primary_key=True),
        Column("guild_id", BigInteger, nullable=False),
        Column("user_id", BigInteger, index=True),
        Column("text", Text, nullable=False),
        Column("created_at", BigInteger, nullable=False, index=True),
    )


def _add_timers(query: str) -> None:
    """The query gives each timer's kind, key, server, owner and time."""
    op.execute(f'INSERT INTO timers (kind, "key", guild_id, owner_id, due_at) {query}')


def _quizzes() -> None:
    _add_timers(
        "SELECT 'quiz answer', id, COALESCE(guild_id, 0), NULLIF(author_id, 0), "
        "COALESCE(announce_at, closes_at) FROM quizzes LEFT JOIN club_days ON quiz_id = id "
        "WHERE NOT revealed OR announce_at IS NOT NULL"
    )
    op.drop_index("ix_quizzes_announce_at")
    op.drop_column("quizzes", "announce_at")


def _clubs() -> None:
    _add_timers(
        "SELECT 'daily position', CAST(guild_id AS TEXT), guild_id, CAST(NULL AS BIGINT), 0 FROM "
        "(SELECT guild_id FROM clubs UNION SELECT guild_id FROM club_days WHERE NOT scored) AS due"
    )
    op.drop_index("ix_clubs_due_at")
    op.drop_column("club_days", "first_tried_at")
    op.alter_column("club_days", "tried_at", new_column_name="posted_at")
    op.execute("UPDATE club_days SET posted_at = 0 WHERE posted_at IS NULL")


def _classes() -> None:
    nobody, day = "CAST(NULL AS BIGINT)", 24 * 3600
    for kind, column, at in (
        ("opening", "announce_at", "opens_at"),
        ("reminder", "remind_at", f"deadline - {day}"),
    ):
        key = f"guild_id || ' ' || channel_id || ' ' || ({at}) || ' ' || challenge"
        _add_timers(
            f"SELECT DISTINCT '{kind}', {key}, guild_id, {nobody}, {at} FROM assignments "
            f"WHERE {column} IS NOT NULL AND {key} IS NOT NULL"
        )
        op.drop_index(f"ix_assignments_{column}")
        op.drop_column("assignments", column)
    for kind, rows in (
        ("grading", "submissions WHERE total IS NULL"),
        ("regrade", 'regrades WHERE done < "last"'),
        ("tournament", "arenas WHERE NOT is_posted"),
    ):
        _add_timers(f"SELECT '{kind}', CAST(id AS TEXT), guild_id, {nobody}, 0 FROM {rows}")
    op.drop_index("ix_submissions_ungraded")
    op.drop_column("regrades", "busy_at")
    op.drop_column("arenas", "busy_at")


def _join_keys() -> None:
    """Let a student's ID or email be looked up by an index."""

    def match_key(typed: str) -> str | None:
        key = re.sub(r"\s|^mailto:", "", plain(typed).casefold().strip(" `'\"<>#."))
        key = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), key)
        digits = re.sub(r"-|[.,'](?=\d{3}\b)", "", key)
        return (digits.lstrip("0") or "0") if digits.isdecimal() else key or None

    for name in ("number_key", "email_key", "login_key"):
        op.add_column("roster", Column(name, Text))
        op.create_index(f"ix_roster_{name}", "roster", ["guild_id", name])
    connection = op.get_bind()
    rows = connection.execute(text("SELECT id, number, email, login FROM roster"))
    if keys := [dict(zip("inel", (i, *map(match_key, ids)), strict=True)) for i, *ids in rows]:
        setting = "UPDATE roster SET number_key = :n, email_key = :e, login_key = :l WHERE id = :i"
        connection.execute(text(setting), keys)


def _game_clocks() -> None:
    _add_timers(
        "SELECT 'game clock', id, COALESCE(guild_id, 0), CAST(NULL AS BIGINT), "
        "COALESCE(notify_at, due_at) FROM games WHERE due_at IS NOT NULL"
    )
    op.drop_index("ix_games_notify_at")


def _game_boards() -> None:
    """A game's next press tells where its board is."""
    op.add_column("games", Column("changed_at", BigInteger, nullable=False, server_default="0"))
    op.add_column("games", Column("board_channel_id", BigInteger))
    op.add_column("games", Column("board_id", BigInteger))
    op.create_index("ix_games_changed_at", "games", ["changed_at"])


def _practice_choices() -> None:
    op.add_column("practice_cards", Column("choice", Integer))
