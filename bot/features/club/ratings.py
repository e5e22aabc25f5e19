"""Rated games, and what they do to the ratings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.club.periods import month_at
from bot.features.club.standings import STILL_HOLDS, club_zone, ratings, rounded
from bot.features.kinds.registry import Kind
from bot.storage.database import Database
from games.ratings import START, RatingChange, elo_change, fibs_change

_NEWCOMER = {"month": "", "rating": START, "experience": 0, "won": 0, "lost": 0, "drawn": 0}
_SCORES = {"won": 1, "drawn": 0.5, "lost": 0}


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
    """Change both ratings, in the transaction that ends the game, with the server as `owner`.

    Returns each member's change, rounded as the standings show it.
    """
    month = month_at(now, await club_zone(connection, result.guild_id))
    keys = [
        {"guild_id": result.guild_id, "kind": result.kind.name, "user_id": member.user_id}
        for member in result.members
    ]
    before, changes = [await _latest(connection, key) for key in keys], []
    for seat, (key, own) in enumerate(zip(keys, before, strict=True)):
        _, user_name, outcome = result.members[seat]
        rating, other, score = own["rating"], before[1 - seat]["rating"], _SCORES[outcome]
        if result.kind.has_matches:
            change = fibs_change(rating, other, score, result.points, own["experience"])
        else:
            change = elo_change(rating, other, score)
        if own["month"] < month:
            earlier = update(ratings).filter_by(**key, month=own["month"])
            await connection.execute(earlier.values(until=month))
        after = {
            "month": max(month, own["month"]),  # a new time zone can turn the month back
            "until": STILL_HOLDS,
            "user_name": user_name,
            "rating": rating + change,
            "experience": own["experience"] + result.points,
            outcome: own[outcome] + 1,
            "played_at": now,
        }
        await connection.execute(database.upsert(ratings), own | key | after)
        shown = await connection.execute(select(rounded(rating), rounded(rating + change)))
        changes.append(RatingChange(*shown.one()))
    return changes


async def _latest(connection: AsyncConnection, key: dict[str, Any]) -> dict[str, Any]:
    query = select(ratings).filter_by(**key).order_by(ratings.c.month.desc()).limit(1)
    row = (await connection.execute(query)).mappings().first()
    return dict(row or _NEWCOMER)
