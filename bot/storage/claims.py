"""Long work that only one process should do, and that another must take up if that one dies."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Table, update

from bot.storage.database import Database, DatabaseUnavailableError

LAPSES_AFTER = 60  # seconds


@asynccontextmanager
async def claim(
    database: Database, table: Table, key: str, now: Callable[[], int]
) -> AsyncIterator[bool]:
    """Hold the row with that `id`, through its column `busy_at`. False if somebody else does.

    A claim can lapse in an outage, so doing a step twice must do no harm.
    """
    row = update(table).filter_by(id=key)

    async def note(at: int | None) -> None:
        with suppress(DatabaseUnavailableError):
            async with database.begin() as connection:
                await connection.execute(row.values(busy_at=at))

    async def renew() -> None:
        while True:
            await asyncio.sleep(LAPSES_AFTER / 3)
            await note(now())

    is_free = table.c.busy_at.is_(None) | (table.c.busy_at <= now() - LAPSES_AFTER)
    async with database.begin() as connection:
        claimed = await connection.execute(row.where(is_free).values(busy_at=now()))
    if not claimed.rowcount:
        yield False
        return
    renewing = asyncio.create_task(renew())
    try:
        yield True
    finally:
        renewing.cancel()
        await note(None)
