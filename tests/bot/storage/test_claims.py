"""Long work is done by one process at a time, and is taken up when that one dies."""

from contextlib import AsyncExitStack

from sqlalchemy import insert

from bot.features.course.tables import arenas
from bot.storage.claims import LAPSES_AFTER, claim


async def test_a_claim_holds_until_it_is_given_up_or_lapses(services, clock):
    row = {"id": "key", "guild_id": 1, "channel_id": 1, "started_at": 0, "is_posted": False}
    async with services.database.begin() as connection:
        await connection.execute(insert(arenas).values(row))

    async def claimed(holder):
        return await holder.enter_async_context(claim(services.database, arenas, "key", clock))

    async with AsyncExitStack() as holder:
        assert await claimed(holder)
    async with AsyncExitStack() as holder:
        assert await claimed(holder)
        clock.seconds += LAPSES_AFTER - 1
        assert not await claimed(holder)
        clock.seconds += 1
        assert await claimed(holder)
