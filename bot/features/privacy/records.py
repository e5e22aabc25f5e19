"""Counts, exports and deletes a person's rows, in whichever tables the features declare."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, func, select

from bot.storage.database import Database
from bot.storage.schema import Personal


async def counts(database: Database, kept: Sequence[Personal], user_id: int) -> list[int]:
    """How many rows the person has, for each of `kept`."""
    queries = (select(func.count()).where(rows.person == user_id) for rows in kept)
    async with database.read() as connection:
        return [(await connection.execute(query)).scalar_one() for query in queries]


async def everything(
    database: Database, kept: Sequence[Personal], user_id: int
) -> dict[str, list[dict[str, Any]]]:
    """The person's rows, by table."""
    found = {}
    async with database.report() as connection:
        for rows in kept:
            table = rows.person.table
            queries = {table.name: select(table)}
            if rows.details is not None:
                queries[f"{table.name}_details"] = rows.details
            for name, query in queries.items():
                result = await connection.execute(query.where(rows.person == user_id))
                found[name] = [dict(row) for row in result.mappings()]
    return found


async def erase(database: Database, kept: Sequence[Personal], user_id: int, now: int) -> None:
    """Delete the person's rows in one transaction, and leave no copy in SQLite's log."""
    async with database.begin(owner=user_id) as connection:
        for rows in kept:
            if rows.before_deleting:
                await rows.before_deleting(connection, user_id, now)
        for rows in kept:
            await connection.execute(delete(rows.person.table).where(rows.person == user_id))
    await database.scrub()
