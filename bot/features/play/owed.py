"""Which notices a game still owes its players. Each is claimed in the database, so it goes once."""

from typing import Any

from sqlalchemy import Select, case, select, update

from bot.chat.services import Services
from bot.features.play.schema import games


async def claim_nudge(services: Services, key: str) -> bool:
    """True once in each turn."""
    unnudged = update(games).filter_by(id=key).where(games.c.nudged.is_not(True))
    async with services.database.begin() as connection:
        return (await connection.execute(unnudged.values(nudged=True))).rowcount == 1


async def has_notices(services: Services) -> bool:
    """Whether `claim_notice` would find one."""
    async with services.database.read() as connection:
        return await connection.scalar(_first_due(services, services.now())) is not None


async def claim_notice(services: Services, now: int) -> str | None:
    """The key of a game whose reminder is due, or whose time is up."""
    next_at = case((games.c.due_at > now, games.c.due_at))
    async with services.database.begin() as connection:
        key: str | None = await connection.scalar(
            _first_due(services, now).with_for_update(skip_locked=True)
        )
        if key:
            await connection.execute(update(games).filter_by(id=key).values(notify_at=next_at))
    return key


def _first_due(services: Services, now: int) -> Select[Any]:
    is_due = (games.c.notify_at <= now) & (games.c.expires_at > now)
    return select(games.c.id).where(is_due, services.shards.include(games.c.guild_id)).limit(1)
