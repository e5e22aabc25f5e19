"""Leagues and knockouts, and each rated game, so that a result can be corrected."""

from collections import defaultdict
from itertools import groupby
from math import isclose
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, text

from games.ratings import START, elo_change, fibs_change

revision = "26"
down_revision = "25"

_KEPT = 365 * 24 * 3600  # from a game's end until it expires
_SCORES = {"won": 1, "drawn": 0.5, "lost": 0}
_FINISHED = """
    SELECT id, guild_id, kind, points, expires_at, seat, user_id, user_name, result
    FROM games JOIN seats ON game_id = id
    WHERE guild_id > 0 AND level IS NULL AND rated AND result IN ('won', 'drawn', 'lost')
    ORDER BY guild_id, kind, expires_at, id, seat
"""
_MONTHS = """
    SELECT guild_id, kind, user_id, month, rating, won + lost + drawn AS games
    FROM ratings ORDER BY month
"""


def upgrade() -> None:
    _events()
    rated_games = op.create_table(
        "rated_games",
        Column("id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("guild_id", BigInteger, nullable=False),
        Column("number", Integer, nullable=False),
        Column("kind", Text, nullable=False),
        Column("points", Integer, nullable=False),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("user_name", Text, nullable=False),
        Column("outcome", Text, nullable=False),
        Column("month", Text, nullable=False),
        Column("rating", Double, nullable=False),
        Column("other_rating", Double, nullable=False),
        Column("experience", Integer, nullable=False),
        Column("played_at", BigInteger, nullable=False, index=True),
    )
    op.create_index("ix_rated_games_number", "rated_games", ["guild_id", "number"])
    op.bulk_insert(rated_games, _games_so_far())


def _games_so_far() -> list[dict[str, Any]]:
    """Rate the stored games again. Keep a server's only if they give the ratings that it has."""
    database, months, kept = op.get_bind(), defaultdict[Any, list[Any]](list), []
    for own in database.execute(text(_MONTHS)):
        months[own.guild_id, own.kind, own.user_id].append(own)
    for place, seats in groupby(database.execute(text(_FINISHED)).all(), lambda row: row[1:3]):
        rows, figures = _rated(list(seats))
        stored = {user_id: months[*place, user_id] for user_id in figures}
        if all(
            own
            and own[-1].games == figures[user_id][2]
            and isclose(own[-1].rating, figures[user_id][0])
            for user_id, own in stored.items()
        ):
            for row in rows:
                games = row.pop("games")
                month = next(own.month for own in stored[row["user_id"]] if own.games >= games)
                kept.append(row | {"month": month})
    in_order = sorted(kept, key=lambda row: (row["played_at"], row["id"]))
    by_game = enumerate(groupby(in_order, lambda row: row["id"]), 1)
    return [row | {"number": number} for number, (_, both) in by_game for row in both]


def _rated(seats: list[Any]) -> tuple[list[dict[str, Any]], dict[int, tuple[float, int, int]]]:
    """Give each seat's row, and each player's rating, experience and games at the end."""
    rows, figures = [], defaultdict[int, tuple[float, int, int]](lambda: (START, 0, 0))
    for _, grouped in groupby(seats, lambda row: row.id):
        both = [(seat, figures[seat.user_id]) for seat in grouped]
        for (seat, (own, experience, games)), (_, (other, *_)) in zip(
            both, both[::-1], strict=True
        ):
            change = elo_change(own, other, _SCORES[seat.result])
            if seat.kind == "backgammon":
                change = fibs_change(own, other, _SCORES[seat.result], seat.points, experience)
            figures[seat.user_id] = own + change, experience + seat.points, games + 1
            row = seat._asdict() | {"rating": own, "other_rating": other, "experience": experience}
            more = {"outcome": row.pop("result"), "played_at": row.pop("expires_at") - _KEPT}
            rows.append(row | more | {"games": games + 1})
    return rows, figures


def _events() -> None:
    op.create_table(
        "events",
        Column("id", Text, primary_key=True),
        Column("guild_id", BigInteger, nullable=False, index=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("post_key", Text, nullable=False),
        Column("organiser_id", BigInteger, index=True),
        Column("name", Text, nullable=False),
        Column("format", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("points", Integer, nullable=False),
        Column("days", Integer, nullable=False),
        Column("version", Integer, nullable=False),
        Column("size", Integer, nullable=False),
        Column("round", Integer, nullable=False),
        Column("round_ends_at", BigInteger, nullable=False),
        Column("departed", Text, nullable=False),
        Column("is_cancelled", Boolean, nullable=False),
        Column("announced", Integer),
        Column("changed_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "event_players",
        Column("event_id", Text, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        Column("seed", Integer, primary_key=True),
        Column("user_id", BigInteger, nullable=False, index=True),
        Column("user_name", Text, nullable=False),
    )
    op.create_table(
        "event_matches",
        Column("event_id", Text, ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        Column("first", Integer, primary_key=True),
        Column("second", Integer, primary_key=True),
        Column("due_at", BigInteger),
        Column("paired_in", Integer, nullable=False),
        Column("first_paired_at", BigInteger, nullable=False),
        Column("winner", Text),
        Column("is_walkover", Boolean, nullable=False),
        Column("reported", Text),
        Column("reporter", Integer),
        Column("is_disputed", Boolean, nullable=False),
        Column("score", Text),
        Column("replay_id", Text),
        Column("game_id", Text),
        Column("rated_id", Text, index=True),
        Column("decided_in", Integer, nullable=False),
    )
    op.create_index("ix_games_event_id", "games", ["event_id"])
