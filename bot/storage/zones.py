"""Time zones in the database. A server's class and its club each have their own."""

from datetime import UTC, tzinfo

from sqlalchemy import BigInteger, Column, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.times import find_zone
from bot.storage.database import Database
from bot.storage.schema import metadata

# The class's, in which its teachers type their dates.
time_zones = Table(
    "time_zones",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
)

# It outlives `/club stop`, since the months of the standings follow it too.
club_zones = Table(
    "club_zones",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
)


async def zone_of(database: Database, guild_id: int) -> tzinfo | None:
    """Return the zone of the server's class, or `None` until a teacher has given one."""
    name = await database.scalar(select(time_zones.c.zone).filter_by(guild_id=guild_id))
    return find_zone(name) if name else None


async def remember_zone(database: Database, guild_id: int, zone: tzinfo) -> None:
    """Replace the class's zone. Times that are set stay as they are."""
    async with database.begin() as connection:
        row = {"guild_id": guild_id, "zone": str(zone)}
        await connection.execute(database.upsert(time_zones), row)


async def club_zone(connection: AsyncConnection, guild_id: int) -> tzinfo:
    """Return the zone of the server's club, or UTC until an organiser has given one."""
    name = await connection.scalar(select(club_zones.c.zone).filter_by(guild_id=guild_id))
    return find_zone(name or "") or UTC
