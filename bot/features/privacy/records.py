"""Every place in the database that names a person."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, Select, delete, func, select, update

from bot.features.challenges import marks
from bot.features.play import game
from bot.features.quiz import store as quiz_store
from bot.features.replay import store as replay_store
from bot.storage.database import Database
from bot.storage.tables import games, quizzes, replay_games, replays, seats, submissions, votes


@dataclass(frozen=True)
class Record:
    noun: str
    holds: str
    person: Column[int]
    parts: Select[Any] | None = None
    """What the export adds from the rows that belong to these."""


RECORDS = [
    Record(
        "submission",
        f"your code, display name, time and grade, for {marks.KEPT_DAYS} days. That server's "
        "teachers can see them, and its members your leaderboard score",
        submissions.c.user_id,
    ),
    Record(
        "quiz question",
        f"what you asked and your display name, until {quiz_store.KEPT_DAYS} days after it closes",
        quizzes.c.author_id,
    ),
    Record("vote", "your choice and display name, for as long as its quiz", votes.c.user_id),
    Record(
        "replay",
        f"the games and names in your file, for {replay_store.KEPT_DAYS} days",
        replays.c.user_id,
        select(replay_games).join(replays),
    ),
    Record(
        "game",
        f"your display name, moves and result, for {game.KEPT_DAYS} days after it ends",
        seats.c.user_id,
        # The state of an open game holds the seed of its dice.
        select(games).join(seats).where(seats.c.result.is_not(None)),
    ),
]


async def counts(database: Database, user_id: int) -> list[int]:
    async with database.read() as connection:
        return [
            (
                await connection.execute(select(func.count()).where(record.person == user_id))
            ).scalar_one()
            for record in RECORDS
        ]


async def everything(database: Database, user_id: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    async with database.report() as connection:
        for record in RECORDS:
            table, own = record.person.table, record.person == user_id
            queries = {table.name: select(table)}
            if record.parts is not None:
                queries[f"{table.name}_details"] = record.parts
            for name, query in queries.items():
                rows = await connection.execute(query.where(own))
                found[name] = [dict(row) for row in rows.mappings()]
    return found


async def erase(database: Database, user_id: int) -> None:
    """A finished game stays for its other player, without this one's name."""
    own = select(seats.c.game_id).filter_by(user_id=user_id)
    still_theirs = select(seats.c.game_id).where(
        seats.c.game_id == games.c.id, seats.c.user_id != user_id, seats.c.result.is_not(None)
    )
    async with database.begin() as connection:
        await connection.execute(delete(games).where(games.c.id.in_(own), ~still_theirs.exists()))
        # Outdates any change that is under way, which would write the seat again.
        await connection.execute(
            update(games).where(games.c.id.in_(own)).values(version=games.c.version + 1)
        )
        for record in RECORDS:
            await connection.execute(delete(record.person.table).where(record.person == user_id))
    await database.scrub()
