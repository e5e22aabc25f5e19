"""Servers' time zones in the database."""

from datetime import tzinfo

from sqlalchemy import BigInteger, Column, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.zones.names import find_zone
from bot.storage.database import Database
from bot.storage.schema import metadata

time_zones = Table(
    "time_zones",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False),
)


async def zone_of(database: Database, guild_id: int) -> tzinfo | None:
    """`None` until the server has given one."""
    async with database.read() as connection:
        return await stored_zone(connection, guild_id)


async def stored_zone(connection: AsyncConnection, guild_id: int) -> tzinfo | None:
    """`zone_of`, within a transaction."""
    name = await connection.scalar(select(time_zones.c.zone).filter_by(guild_id=guild_id))
    return find_zone(name) if name else None


async def remember_zone(database: Database, guild_id: int, zone: tzinfo) -> None:
    """In place of any earlier one. Times that are set stay as they are."""
    async with database.begin() as connection:
        row = {"guild_id": guild_id, "zone": str(zone)}
        await connection.execute(database.upsert(time_zones), row)
