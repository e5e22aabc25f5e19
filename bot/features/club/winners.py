"""Announces each month's winner of the daily position, once its last position is scored."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.feature import Handlers
from bot.chat.services import Services
from bot.chat.timers import Timer, run_now, schedule
from bot.features.club import replies, standings, store
from bot.features.club.periods import shifted, start_of, title
from bot.features.club.standings import DAILY, club_zone
from bot.features.club.store import Club, club_months

handlers = Handlers()
_TIMER = "monthly winner"
_LOOK_AGAIN = 3600  # seconds, in case the position that it waits for is never scored


async def note_scored(
    timer: Timer, connection: AsyncConnection, month: str, channel_id: int
) -> None:
    """Set the month's timer, in the transaction in which the club's own scores a day."""
    guild_id, now = timer.guild_id, timer.services.now()
    row = {"guild_id": guild_id, "month": month, "channel_id": channel_id, "scored_at": now}
    await connection.execute(timer.services.database.upsert(club_months), row)
    key = _key(guild_id, month)
    await schedule(connection, _TIMER, key, now, guild_id=guild_id, owner_id=timer.owner_id)


async def announce_if_over(services: Services, guild_id: int, month: str) -> None:
    """Run the month's timer now, so that the winner comes before the next position."""
    await run_now(services, _TIMER, _key(guild_id, month), announce)


def _key(guild_id: int, month: str) -> str:
    return f"{guild_id} {month}"


@handlers.timer(_TIMER)
async def announce(timer: Timer) -> int | None:
    """Post the winner in the club's channel, or after `/club stop` where the last position was."""
    database, now = timer.services.database, timer.services.now()
    guild_id, month = timer.guild_id, timer.key.split()[1]
    own = {"guild_id": guild_id, "month": month}
    async with database.read() as connection:
        zone = await club_zone(connection, guild_id)
        channel_id = await connection.scalar(select(club_months.c.channel_id).filter_by(**own))
    if channel_id is None:
        return None
    if now < (ends_at := start_of(shifted(month, 1), zone)):
        return ends_at
    club = await store.load_club(database, guild_id)
    if await _has_more_to_score(timer, club, month):
        return now + _LOOK_AGAIN
    channel_id, what = club.channel_id if club else channel_id, f"the winner of {title(month)}"
    found = await standings.leaders(database, guild_id, month, replies.MOST_WINNERS, 0, [DAILY])
    if found and now >= start_of(shifted(month, 2), zone):  # it is no longer news
        await timer.give_up(channel_id, what=what)
    elif found:
        tied = await standings.tied_first(database, guild_id, month)
        await timer.post(channel_id, replies.winner_reply(month, found[0], tied), what=what)
    await database.write(delete(club_months).filter_by(**own))
    return None


async def _has_more_to_score(timer: Timer, club: Club | None, month: str) -> bool:
    """Tell whether a position of that month is still open, or is about to be posted late."""
    database, now = timer.services.database, timer.services.now()
    last_posted = await store.last_posted(database, timer.guild_id)
    due = club and club.schedule.due_day(now, last_posted)
    unscored = await store.unscored_days(database, timer.guild_id)
    # A post that seemed to fail may yet be found, until its votes close.
    days = [row.day for row in unscored if row.message_id is not None or now < row.closes_at]
    return any(day.startswith(month) for day in [*days, str(due)])
