"""Counts a revealed daily position towards its month's points and streaks."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.standings.schema import daily_scores
from bot.storage.database import Database

_NOTHING_YET = {"points": 0, "answered": 0, "best_streak": 0}


class Score(NamedTuple):
    """What one member's answer has earned."""

    user_id: int
    user_name: str
    points: int


class ScoredDay(NamedTuple):
    """`month_before` is that of the server's previous position, whose streaks this one goes on."""

    guild_id: int
    month: str
    month_before: str | None
    scores: Sequence[Score]


async def record(database: Database, connection: AsyncConnection, day: ScoredDay, now: int) -> None:
    """Call it once for each day, in their order, with the server as the transaction's `owner`."""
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
