"""A month's tables, ranked by the database so that only the rows that are shown are read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Integer, Row, Select, cast, func, select

from bot.features.kinds.registry import KINDS
from bot.features.standings.schema import daily_scores, ratings
from bot.storage.database import Database

DAILY = "daily"
TITLES = {DAILY: "Daily position"} | {kind.name: kind.title for kind in KINDS.values()}
"""By each table's key, which posted menus hold."""


class Standing(NamedTuple):
    """Each row has `place`, which ties share, `line`, `entrants`, `score` and its figures."""

    key: str
    rows: Sequence[Row[Any]]


async def leaders(
    database: Database, guild_id: int, month: str, top: int, user_id: int, keys: Sequence[str]
) -> list[Standing]:
    """Of each of those tables that has anybody in it, the first rows and this member's."""
    found = []
    async with database.report() as connection:
        for key in keys:
            ranked = _ranked(guild_id, month, key).subquery()
            shown = select(ranked).where((ranked.c.line <= top) | (ranked.c.user_id == user_id))
            if rows := (await connection.execute(shown.order_by(ranked.c.line))).all():
                found.append(Standing(key, rows))
    return found


async def everybody(database: Database, guild_id: int, month: str) -> list[Standing]:
    """Every row of every table."""
    async with database.report() as connection:
        queries = {key: _ranked(guild_id, month, key).order_by("line") for key in TITLES}
        return [Standing(key, (await connection.execute(q)).all()) for key, q in queries.items()]


def _ranked(
    guild_id: int, month: str, key: str
) -> "Select[*tuple[Any, ...]]":  # as of SQLAlchemy 2.1
    if key == DAILY:
        own = daily_scores.c
        score, figures = cast(own.points, Integer), (own.answered, own.streak, own.best_streak)
        wanted = own.month == month
    else:
        own = ratings.c
        score, figures = cast(func.round(own.rating), Integer), (own.won, own.lost, own.drawn)
        wanted = (own.kind == key) & (own.month <= month) & (own.until > month)
    return select(
        func.rank().over(order_by=score.desc()).label("place"),
        func.row_number().over(order_by=(score.desc(), own.user_name, own.user_id)).label("line"),
        func.count().over().label("entrants"),
        score.label("score"),
        own.user_id,
        own.user_name,
        *figures,
    ).where(own.guild_id == guild_id, wanted)
