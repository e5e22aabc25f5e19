"""The standings in the database: points for the daily position, and ratings."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from itertools import filterfalse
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
from bot.features.kinds.registry import KINDS
from bot.storage.database import Database
from bot.storage.schema import Personal, after_days, metadata
from games.errors import InputError, quote
from games.typed import tidy

_Query: TypeAlias = "Select[*tuple[Any, ...]]"  # as of SQLAlchemy 2.1

KEPT_DAYS = 730
STILL_HOLDS = "9999-12"
_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_YEAR = re.compile(r"2[0-9]{3}")
_WORD = re.compile(r"[0-9]+|[^\s0-9,./-]+")  # the `jan` and the `2027` of `jan. 2027`
_NOTHING_YET = {"points": 0, "answered": 0, "best_streak": 0}
_ORDER: tuple[Any, ...] = (desc("score"), asc("user_name"), asc("user_id"))
DAILY = "daily"
TITLES = {DAILY: "Daily position"} | {kind.name: kind.title for kind in KINDS.values()}
"""By each table's key, which posted menus hold."""


daily_scores = Table(
    "daily_scores",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("month", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("user_name", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("streak", Integer, nullable=False),  # at the month's latest position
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

PERSONAL = (
    Personal(
        "monthly score",
        f"your display name, points and streak for a server's daily position, for {KEPT_DAYS} days",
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


def month_at(seconds: int, zone: tzinfo) -> str:
    """Name the month that it is then in that zone, such as `2027-01`."""
    return f"{datetime.fromtimestamp(seconds, zone):%Y-%m}"


def month_before(month: str) -> str:
    """Go back one month, such as from `2027-01` to `2026-12`."""
    year, index = divmod(12 * int(month[:4]) + int(month[5:]) - 2, 12)
    return f"{year}-{index + 1:02}"


def month_title(month: str) -> str:
    """Write a month in words, such as `January 2027`."""
    return f"{_NAMES[int(month[5:]) - 1]} {month[:4]}"


def read_month(text: str, present: str) -> str:
    """Read `2027-01`, `1/2027`, `Jan 2027` or `last month`. With no year, take the latest.

    Raises `InputError` for anything else, and for a month that has not begun.
    """
    words = [word for word in _WORD.findall(tidy(text).lower()) if word != "month"]
    this_year, this_month = int(present[:4]), int(present[5:])
    years = list(filter(_YEAR.fullmatch, words))
    others = list(filterfalse(_YEAR.fullmatch, words))
    relative = {"this": this_month, "last": int(month_before(present)[5:])} if not years else {}
    number = (relative.get(others[0]) or _number(others[0])) if len(others) == 1 else None
    if number is None or len(years) > 1:
        raise InputError(f"I cannot read {quote(text)} as a month. Write it like `{present}`.")
    year = int(years[0]) if years else this_year - (number > this_month)
    if (month := f"{year}-{number:02}") > present:
        raise InputError(f"{month_title(month)} has not begun. This month is `{present}`.")
    return month


def _number(word: str) -> int | None:
    for number, name in enumerate(_NAMES, 1):
        is_named = len(word) >= 3 and name.lower().startswith(word)
        if is_named or word in (str(number), f"{number:02}"):
            return number
    return None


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
    key = {"guild_id": day.guild_id, "month": day.month}
    so_far = await _by_member(connection, day.guild_id, day.month)
    before = so_far
    if day.month_before != day.month:
        before = await _by_member(connection, day.guild_id, day.month_before)
    await connection.execute(update(daily_scores).filter_by(**key).values(streak=0))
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
    connection: AsyncConnection, guild_id: int, month: str | None
) -> dict[int, Any]:
    rows = await connection.execute(select(daily_scores).filter_by(guild_id=guild_id, month=month))
    return {row["user_id"]: row for row in rows.mappings()}


def rounded(rating: float | Column[float]) -> Cast[int]:
    """Round in the database, since SQLite and PostgreSQL differ on a half."""
    return cast(func.round(cast(rating, Double)), Integer)


class Standing(NamedTuple):
    """A table, in its order. Each row has `place`, which ties share, `score` and figures."""

    key: str
    rows: Sequence[Row[Any]]


async def leaders(
    database: Database, guild_id: int, month: str, top: int, user_id: int, keys: Sequence[str]
) -> list[Standing]:
    """Load the first rows and this member's, of each of those tables that is not empty.

    Each row also has the number of `entrants`.
    """
    found = []
    async with database.report() as connection:
        for key in keys:
            entries = _entries(guild_id, month, key).cte().prefix_with("MATERIALIZED")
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


async def everybody(database: Database, guild_id: int, month: str) -> list[Standing]:
    """Load every row of every table."""
    async with database.report() as connection:
        queries = {key: _ranked(_entries(guild_id, month, key)).order_by(*_ORDER) for key in TITLES}
        return [Standing(key, (await connection.execute(q)).all()) for key, q in queries.items()]


def _ranked(entries: _Query) -> _Query:
    rows = entries.subquery()
    return select(rows, func.rank().over(order_by=rows.c.score.desc()).label("place"))


def _entries(guild_id: int, month: str, key: str) -> _Query:
    if key == DAILY:
        own = daily_scores.c
        score, figures = cast(own.points, Integer), (own.answered, own.streak, own.best_streak)
        wanted = own.month == month
    else:
        own = ratings.c
        score, figures = rounded(own.rating), (own.won, own.lost, own.drawn)
        wanted = (own.kind == key) & (own.month <= month) & (own.until > month)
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
