"""Rated games, and what they do to the ratings. Change them only with the server as `owner`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    Index,
    Integer,
    Row,
    Table,
    Text,
    bindparam,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.club.periods import month_at
from bot.features.club.standings import KEPT_DAYS, STILL_HOLDS, club_zone, ratings, rounded
from bot.features.kinds.registry import KINDS, Kind
from bot.storage.database import Database
from bot.storage.schema import Personal, after_days, metadata
from games.ratings import START, RatingChange, elo_change, fibs_change

VOID = "void"
_SCORES = {"won": 1, "drawn": 0.5, "lost": 0}
_NEWCOMER = {"rating": START, "experience": 0, "won": 0, "lost": 0, "drawn": 0}

# A row for each player, with all that their change follows from. So it can be worked out again
# after a correction, also if the opponent's row has been deleted.
rated_games = Table(
    "rated_games",
    metadata,
    Column("id", Text, primary_key=True),  # that of the game, if it was played here
    Column("seat", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),  # only for the order of a server's games
    Column("kind", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("user_name", Text, nullable=False),
    Column("outcome", Text, nullable=False),  # won, lost, drawn or void
    Column("month", Text, nullable=False),  # of the first row of `ratings` that includes it
    Column("rating", Double, nullable=False),  # before the game, like the next two
    Column("other_rating", Double, nullable=False),
    Column("experience", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False, index=True),
    Index("ix_rated_games_number", "guild_id", "number"),
)

PERSONAL = (
    Personal(
        "rated game",
        f"your display name, your result and your rating before it, for {KEPT_DAYS} days",
        rated_games.c.user_id,
    ),
)
EXPIRY = (after_days(KEPT_DAYS, rated_games.c.played_at),)


class Member(NamedTuple):
    """A player of a finished game, whose `outcome` is `won`, `lost` or `drawn`."""

    user_id: int
    user_name: str
    outcome: str


class Result(NamedTuple):
    """A finished game of two `members`."""

    key: str
    guild_id: int
    kind: Kind
    points: int
    members: Sequence[Member]


async def record_game(
    database: Database, connection: AsyncConnection, result: Result, now: int
) -> list[RatingChange]:
    """Change both ratings, in the transaction that ends the game.

    Returns each member's change, rounded as the standings show it.
    """
    guild_id, changes = result.guild_id, []
    month = month_at(now, await club_zone(connection, guild_id))
    last = select(func.max(rated_games.c.number)).filter_by(guild_id=guild_id)
    game = {"id": result.key, "number": (await connection.scalar(last) or 0) + 1}
    keys = [
        {"guild_id": guild_id, "kind": result.kind.name, "user_id": member.user_id}
        for member in result.members
    ]
    before = [await _latest(connection, key) for key in keys]
    for seat, (key, own, member) in enumerate(zip(keys, before, result.members, strict=True)):
        if own["month"] < month:
            earlier = update(ratings).filter_by(**key, month=own["month"])
            await connection.execute(earlier.values(until=month))
        # A new time zone can turn the month back.
        shared = key | {"month": max(month, own["month"]), "user_name": member.user_name}
        shared |= {"played_at": now}
        row = game | shared | {"seat": seat, "points": result.points, "outcome": member.outcome}
        row |= {"rating": own["rating"], "other_rating": before[1 - seat]["rating"]}
        row |= {"experience": own["experience"]}
        after = {figure: own[figure] + gain for figure, gain in _gains(row).items()}
        await connection.execute(insert(rated_games), row)
        await connection.execute(database.upsert(ratings), shared | after | {"until": STILL_HOLDS})
        shown = await connection.execute(select(rounded(own["rating"]), rounded(after["rating"])))
        changes.append(RatingChange(*shown.one()))
    return changes


async def _latest(connection: AsyncConnection, key: dict[str, Any]) -> dict[str, Any]:
    query = select(ratings).filter_by(**key).order_by(ratings.c.month.desc()).limit(1)
    row = (await connection.execute(query)).mappings().first()
    return dict(row or _NEWCOMER | {"month": ""})


def _gains(row: Mapping[str, Any]) -> dict[str, float]:
    """Work out what a row of `rated_games` adds to each figure of its player."""
    gains: dict[str, float] = dict.fromkeys(_NEWCOMER, 0)
    if (outcome := row["outcome"]) == VOID:
        return gains
    own, other, score, points = row["rating"], row["other_rating"], _SCORES[outcome], row["points"]
    if KINDS[row["kind"]].has_matches:
        change = fibs_change(own, other, score, points, row["experience"])
    else:
        change = elo_change(own, other, score)
    return gains | {"rating": change, "experience": points, outcome: 1}


async def correct_game(connection: AsyncConnection, key: str, outcomes: Mapping[int, str]) -> None:
    """Give a game's players, by ID, other outcomes. Rate it and every later game again."""
    both = await connection.execute(select(rated_games).filter_by(id=key))
    if not (game := next((row for row in both if row.outcome != outcomes[row.user_id]), None)):
        return
    later = select(rated_games).filter_by(guild_id=game.guild_id, kind=game.kind)
    later = later.where(rated_games.c.number >= game.number).order_by(rated_games.c.number)
    rows = [dict(row) for row in (await connection.execute(later)).mappings()]
    changed = [(old, new) for old, new in _rated_again(rows, key, outcomes) if old != new]
    await connection.execute(
        update(rated_games).filter_by(id=bindparam("key"), seat=bindparam("own")),
        [new | {"key": new["id"], "own": new["seat"]} for _, new in changed],
    )
    by_month = defaultdict[tuple[int, str], dict[str, float]](lambda: dict.fromkeys(_NEWCOMER, 0))
    for old, new in changed:
        _add_difference(by_month[old["user_id"], old["month"]], old, new)
    for (user_id, month), more in by_month.items():
        own = update(ratings).filter_by(guild_id=game.guild_id, kind=game.kind, user_id=user_id)
        sums = {figure: ratings.c[figure] + gain for figure, gain in more.items()}
        await connection.execute(own.where(ratings.c.month >= month).values(sums))


def _rated_again(
    rows: Sequence[dict[str, Any]], key: str, outcomes: Mapping[int, str]
) -> list[tuple[dict[str, Any], dict[str, Any]]]:
    """Pair each row with what it would hold if the game `key` had had these outcomes."""
    shifts = defaultdict[int, dict[str, float]](lambda: dict.fromkeys(_NEWCOMER, 0))
    pairs = []
    for _, both in groupby(rows, lambda row: row["id"]):
        seats = {row["seat"]: (row, dict(shifts[row["user_id"]])) for row in both}
        for seat, (old, shift) in seats.items():
            new = old | {figure: old[figure] + shift[figure] for figure in ("rating", "experience")}
            if other := seats.get(1 - seat):
                new["other_rating"] += other[1]["rating"]
            if old["id"] == key:
                new["outcome"] = outcomes[old["user_id"]]
            _add_difference(shifts[old["user_id"]], old, new)
            pairs.append((old, new))
    return pairs


def _add_difference(sums: dict[str, float], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    before = _gains(old)
    for figure, gain in _gains(new).items():
        sums[figure] += gain - before[figure]


async def current_ratings(database: Database, guild_id: int, kind: Kind) -> dict[int, float]:
    """Load the rating of each member who has one in this game."""
    query = select(ratings.c.user_id, ratings.c.rating)
    rows = await database.fetch(
        query.filter_by(guild_id=guild_id, kind=kind.name, until=STILL_HOLDS)
    )
    return {row.user_id: row.rating for row in rows}


async def rated_keys(database: Database, guild_id: int, user_id: int | None) -> Sequence[str]:
    """List the rated games of a server, or of one of its members, the latest first."""
    query = select(rated_games.c.id, rated_games.c.number).filter_by(guild_id=guild_id).distinct()
    query = query.filter_by(user_id=user_id) if user_id else query
    rows = await database.fetch(query.order_by(rated_games.c.number.desc()), report=True)
    return rows.scalars().all()


async def load_game(connection: AsyncConnection, guild_id: int, key: str) -> Sequence[Row[Any]]:
    """Load a rated game's row for each player who still has one."""
    query = select(rated_games).filter_by(guild_id=guild_id, id=key).order_by(rated_games.c.seat)
    return (await connection.execute(query)).all()
