"""Time in which the bot was down does not count against a player."""

from sqlalchemy import case, func, select, update

from bot.chat.services import Services
from bot.features.play.schema import games, uptime

_LONGEST_PAUSE = 90  # seconds: three rounds of the chores


async def note_uptime(services: Services) -> None:
    """Note that the bot is up, and give the running games back the time for which it was not."""
    shards = services.shards
    own_row = select(uptime.c.seen_at).filter_by(shards=shards.name).with_for_update()
    async with services.database.begin() as connection:
        seen_at, now = await connection.scalar(own_row), services.now()
        if seen_at is None:  # the shards were dealt out otherwise before
            ended = select(func.max(uptime.c.seen_at)).where(
                uptime.c.seen_at < now - _LONGEST_PAUSE
            )
            seen_at = await connection.scalar(ended)
        noted = {"shards": shards.name, "seen_at": max(now, seen_at or now)}
        await connection.execute(services.database.upsert(uptime), noted)
        if seen_at is None or (pause := now - seen_at) <= _LONGEST_PAUSE:
            return
        # A turn that began since the bot is back has lost nothing.
        lost = now + 3600 * games.c.hours - games.c.due_at
        extra = case((lost < pause, lost), else_=pause)
        times = (games.c.due_at, games.c.notify_at, games.c.expires_at)
        running = update(games).where(games.c.due_at.is_not(None), shards.include(games.c.guild_id))
        await connection.execute(running.values({time: time + extra for time in times}))
