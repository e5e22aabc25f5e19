"""How often somebody has done a thing today. Deleting one's data does not reset the count."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import moment
from bot.features.roster.schema import daily_counts
from bot.storage.schema import DAY


async def use_one(
    connection: AsyncConnection, request: Request, key: str, limit: int, refusal: str
) -> int:
    """Count one more under `key`, a hash, and give how many are left. A day starts with its first.

    Raises `RefusalError` past `limit`, with `refusal` and the time from which more are allowed.
    """
    now = request.received_at
    today = select(daily_counts).filter_by(id=key).where(daily_counts.c.first_at > now - DAY)
    row = (await connection.execute(today)).first()
    tries, first_at = (row.tries, row.first_at) if row else (0, now)
    if tries >= limit:
        raise RefusalError(f"{refusal} You can try again {moment(first_at + DAY)}.")
    await connection.execute(
        request.services.database.upsert(daily_counts),
        {"id": key, "tries": tries + 1, "first_at": first_at},
    )
    return limit - tries - 1


async def reset(connection: AsyncConnection, key: str) -> None:
    """Start the count under `key` afresh."""
    await connection.execute(delete(daily_counts).filter_by(id=key))
