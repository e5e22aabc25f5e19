"""Times as teachers type them, in the class's time zone."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo

from sqlalchemy import select

from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.replies import Button, Reply, private_update
from bot.core.times import AmbiguousError, find_zone, time_or_readings
from bot.features.course.tables import time_zones
from bot.storage.database import Database
from bot.workers.job import Job

_READ_TIME = Job(time_or_readings, seconds=30)


async def typed_time(
    request: Request, typed: str, *, is_start: bool = False, since: int = 0
) -> int | None:
    """Read a time, or give `None` for `none` and a start of `now`.

    Raises `AmbiguousError` and `InputError` as `read_time` does, or as `Pool.run` does.
    """
    if typed.strip().lower() in ("none", "now" if is_start else "never"):
        return None
    services = request.services
    zone = await zone_of(services.database, request.guild_id)
    call = _READ_TIME(typed, services.now(), zone, is_start=is_start, since=since)
    if isinstance(found := await services.date_pool.run(call, request.user_id), Mapping):
        raise AmbiguousError(typed, found)
    return found


def ask_which_time(error: AmbiguousError, controls: Sequence[Control]) -> Reply:
    """Ask which time is meant, with each button in a row of its own to fit a phone."""
    buttons = (Button(*pair) for pair in zip(error.readings, controls, strict=True))
    return private_update(f"{error} No date has changed yet.", *buttons)


async def zone_of(database: Database, guild_id: int) -> tzinfo | None:
    """Return the zone of the server's class, or `None` until a teacher has given one."""
    name = await database.scalar(select(time_zones.c.zone).filter_by(guild_id=guild_id))
    return find_zone(name) if name else None


async def remember_zone(database: Database, guild_id: int, zone: tzinfo) -> None:
    """Replace the class's zone. Times that are set stay as they are."""
    async with database.begin() as connection:
        row = {"guild_id": guild_id, "zone": str(zone)}
        await connection.execute(database.upsert(time_zones), row)
