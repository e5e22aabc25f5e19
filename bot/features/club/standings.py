"""The standings in the database: points for the daily position, and ratings."""

from collections.abc import Sequence
from datetime import UTC, tzinfo
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    BigInteger,
    Cast,
    Column,
    Double,
    Index,
    Integer,
    Row,
    Select,
    Table,
    Text,
    asc,
    cast,
    desc,
    func,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.times import find_zone
from bot.features.club.periods import ALL_TIME, last_month
from bot.features.kinds.registry import KINDS
from bot.storage.database import Database
from bot.storage.schema import Personal, after_days, metadata

_Query: TypeAlias = "Select[*tuple[Any, ...]]"  # as of SQLAlchemy 2.1

KEPT_DAYS = 730
STILL_HOLDS = "9999-12"
_NOTHING_YET = {"points": 0, "answered": 0, "best_streak": 0}
_ORDER: tuple[Any, ...] = (desc("score"), asc("user_name"), asc("user_id"))
DAILY = "daily"
TITLES = {DAILY: "Daily position"} | {kind.name: kind.title for kind in KINDS.values()}
"""By each table's key, which posted menus hold."""


# Besides each month's, a member has a row for each year and one for all time. An answer renews all
# three, so the totals outlive the months that they count.
daily_scores = Table(
    "daily_scores",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("month", Text, primary_key=True),  # or a longer period
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("user_name", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("streak", Integer, nullable=False),  # at the period's latest position
    Column("best_streak", Integer, nullable=False),
    Column("scored_at", BigInteger, nullable=False, index=True),
)

# A row for each month in which a member finished a game. Its counts include all earlier months.
ratings = Table(
    "ratings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("month", Text, primary_key=True),
    Column("until", Text, nullable=False),  # the month of the next row, or `STILL_HOLDS`
    Column("user_name", Text, nullable=False),
    Column("rating", Double, nullable=False),
    Column("experience", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False, index=True),
    Index("ix_ratings_until", "guild_id", "kind", "until"),
)
HAS_GAMES = ratings.c.won + ratings.c.lost + ratings.c.drawn > 0  # all may have been voided

PERSONAL = (
    Personal(
        "daily position score",
        "your display name, points and streak in a server for a month, a year or all time, for "
        f"{KEPT_DAYS} days after your last answer in it",
        daily_scores.c.user_id,
    ),
    Personal(
        "monthly rating",
        f"your display name, rating and results in a server, for {KEPT_DAYS} days",
        ratings.c.user_id,
    ),
)
EXPIRY = (
    after_days(KEPT_DAYS, daily_scores.c.scored_at),
    after_days(KEPT_DAYS, ratings.c.played_at),
)


class Score(NamedTuple):
    """The points that one member's answer has earned."""

    user_id: int
    user_name: str
    points: int


class ScoredDay(NamedTuple):
    """A day's scores. `month_before` is that of the previous position, whose streaks go on."""

    guild_id: int
    month: str
    month_before: str | None
    scores: Sequence[Score]


async def record_day(
    database: Database, connection: AsyncConnection, day: ScoredDay, now: int
) -> None:
    """Add a day to the standings. Call it once a day, in order, with the server as `owner`."""
    before = await _by_member(connection, day.guild_id, day.month_before)
    for period in (day.month, day.month[:4], ALL_TIME):
        key = {"guild_id": day.guild_id, "month": period}
        so_far = await _by_member(connection, day.guild_id, period)
        running = update(daily_scores).filter_by(**key).where(daily_scores.c.streak > 0)
        await connection.execute(running.values(streak=0))
        rows = []
        for score in day.scores:
            own = so_far.get(score.user_id, _NOTHING_YET)
            streak = before[score.user_id]["streak"] + 1 if score.user_id in before else 1
            figures = {
                "points": own["points"] + score.points,
                "answered": own["answered"] + 1,
                "streak": streak,
                "best_streak": max(streak, own["best_streak"]),
            }
            rows.append(key | score._asdict() | figures | {"scored_at": now})
        if rows:
            await connection.execute(database.upsert(daily_scores), rows)


async def _by_member(
    connection: AsyncConnection, guild_id: int, period: str | None
) -> dict[int, Any]:
    rows = await connection.execute(select(daily_scores).filter_by(guild_id=guild_id, month=period))
    return {row["user_id"]: row for row in rows.mappings()}


def rounded(rating: float | Column[float]) -> Cast[int]:
    """Round in the database, since SQLite and PostgreSQL differ on a half."""
    return cast(func.round(cast(rating, Double)), Integer)


class Standing(NamedTuple):
    """A table, in its order. Each row has `place`, which ties share, `score` and figures."""

    key: str
    rows: Sequence[Row[Any]]


async def leaders(
    database: Database, guild_id: int, period: str, top: int, user_id: int, keys: Sequence[str]
) -> list[Standing]:
    """Load the first rows and this member's, of each of those tables that is not empty.

    Each row also has the number of `entrants`.
    """
    found = []
    async with database.report() as connection:
        for key in keys:
            entries = _entries(guild_id, period, key).cte().prefix_with("MATERIALIZED")
            # To count those who are ahead of one member is quicker than to rank everybody.
            others = entries.alias()
            ahead = select(func.count() + 1).where(others.c.score > entries.c.score)
            own = select(entries, ahead.scalar_subquery()).filter_by(user_id=user_id)
            first = select(entries).order_by(*_ORDER).limit(top)
            shown = _ranked(first).union(own).subquery()
            entrants = select(func.count()).select_from(entries).scalar_subquery()
            query = select(shown, entrants.label("entrants")).order_by(*_ORDER)
            if rows := (await connection.execute(query)).all():
                found.append(Standing(key, rows))
    return found


async def tied_first(database: Database, guild_id: int, month: str) -> int:
    """Count the members who have a month's most points for the daily position."""
    by_points = (
        select(func.count()).select_from(daily_scores).filter_by(guild_id=guild_id, month=month)
    )
    points = daily_scores.c.points
    return await database.scalar(by_points.group_by(points).order_by(points.desc()).limit(1)) or 0


async def everybody(database: Database, guild_id: int, period: str) -> list[Standing]:
    """Load every row of every table."""
    async with database.report() as connection:
        queries = {
            key: _ranked(_entries(guild_id, period, key)).order_by(*_ORDER) for key in TITLES
        }
        return [Standing(key, (await connection.execute(q)).all()) for key, q in queries.items()]


def _ranked(entries: _Query) -> _Query:
    rows = entries.subquery()
    return select(rows, func.rank().over(order_by=rows.c.score.desc()).label("place"))


def _entries(guild_id: int, period: str, key: str) -> _Query:
    if key == DAILY:
        own = daily_scores.c
        score, figures = cast(own.points, Integer), (own.answered, own.streak, own.best_streak)
        wanted = own.month == period
    else:
        own, month = ratings.c, last_month(period)
        score, figures = rounded(own.rating), (own.won, own.lost, own.drawn)
        wanted = (own.kind == key) & (own.month <= month) & (own.until > month) & HAS_GAMES
    columns = (score.label("score"), own.user_id, own.user_name, *figures)
    return select(*columns).where(own.guild_id == guild_id, wanted)


# It outlives `/club stop`, since the months of the standings follow it too.
club_zones = Table(
    "club_zones",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
)


async def club_zone(connection: AsyncConnection, guild_id: int) -> tzinfo:
    """Return the zone of the server's club, or UTC until an organiser has given one."""
    name = await connection.scalar(select(club_zones.c.zone).filter_by(guild_id=guild_id))
    return find_zone(name or "") or UTC
