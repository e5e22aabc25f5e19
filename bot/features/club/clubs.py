"""Clubs in the database: where and when each posts, and when the chores next look at it."""

from dataclasses import dataclass

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.services import Services
from bot.features.club import days
from bot.features.club.schedule import Schedule
from bot.features.club.schema import clubs
from bot.features.kinds.registry import KINDS, Kind
from bot.features.zones.store import club_zone, club_zones
from bot.storage.database import Database

LOOK_AGAIN = 60  # seconds after a process has taken a club up, in case it dies


@dataclass(frozen=True)
class Club:
    """A row of `clubs`."""

    guild_id: int
    channel_id: int
    schedule: Schedule
    kind: Kind
    due_at: int
    trouble: str | None = None


async def load(database: Database, guild_id: int) -> Club | None:
    """The server's club, if it has one."""
    async with database.read() as connection:
        return await _load(connection, guild_id)


async def save(database: Database, club: Club) -> None:
    """In place of the server's earlier one."""
    row = {"guild_id": club.guild_id, "channel_id": club.channel_id, "due_at": club.due_at}
    settings = {"minute": club.schedule.minute, "kind": club.kind.name, "trouble": None}
    zone = {"guild_id": club.guild_id, "zone": str(club.schedule.zone)}
    async with database.begin(owner=club.guild_id) as connection:
        await connection.execute(database.upsert(clubs), row | settings)
        await connection.execute(database.upsert(club_zones), zone)
        await days.drop_untried(connection, club.guild_id)


async def remove(database: Database, guild_id: int) -> bool:
    """False if the server had none. Its queue and its time zone stay."""
    async with database.begin(owner=guild_id) as connection:
        await days.drop_untried(connection, guild_id)
        return (await connection.execute(delete(clubs).filter_by(guild_id=guild_id))).rowcount == 1


async def claim_due(services: Services, due_by: int) -> Club | None:
    """One club that needs looking at. Of several processes, one gets it."""
    due = select(clubs.c.guild_id).where(clubs.c.due_at <= due_by).order_by(clubs.c.due_at).limit(1)
    async with services.database.begin() as connection:
        if (guild_id := await connection.scalar(due.with_for_update(skip_locked=True))) is None:
            return None
        taken = update(clubs).filter_by(guild_id=guild_id)
        await connection.execute(taken.values(due_at=services.now() + LOOK_AGAIN))
        return await _load(connection, guild_id)


async def put_off(database: Database, club: Club, until: int, trouble: str | None = None) -> None:
    """End a claim. If `/club daily` has set another time meanwhile, that one stands."""
    claimed = update(clubs).filter_by(guild_id=club.guild_id, due_at=club.due_at)
    async with database.begin() as connection:
        await connection.execute(claimed.values(due_at=until, trouble=trouble))


async def _load(connection: AsyncConnection, guild_id: int) -> Club | None:
    row = (await connection.execute(select(clubs).filter_by(guild_id=guild_id))).first()
    if row is None:
        return None
    schedule = Schedule(row.minute, await club_zone(connection, guild_id))
    return Club(guild_id, row.channel_id, schedule, KINDS[row.kind], row.due_at, row.trouble)
