"""What `/club daily` and `/club stop` do."""

from asyncio import to_thread
from datetime import UTC, date, timedelta

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Reply, aside
from bot.features.club import clubs, days, queue
from bot.features.club.clubs import Club
from bot.features.club.organiser import check_organiser
from bot.features.club.replies import announcement
from bot.features.club.schedule import Schedule, read_time
from bot.features.kinds.registry import KINDS, Kind
from bot.features.zones.names import read_zone
from bot.features.zones.store import club_zone
from bot.storage.keys import new_key
from bot.workers.machine import UnavailableError
from games.counting import counted
from games.errors import InputError


async def start(request: Request, time: str, timezone: str | None, kind: Kind | None) -> Reply:
    """Start the daily position in this channel, or move it here. What is left out stays as it is.

    Raises `InputError` for a wrong option, and `RefusalError` if the bot cannot post here.
    """
    check_organiser(request)
    database, guild_id, now = request.services.database, request.guild_id, request.services.now()
    minute, given = await to_thread(read_time, time)
    if timezone and given:
        raise InputError("`time` has a time zone too. Give it only in `timezone`.")
    given = await to_thread(read_zone, timezone) if timezone else given
    earlier = await clubs.load(database, guild_id)
    async with database.read() as connection:
        zone = given or await club_zone(connection, guild_id)
    schedule = Schedule(minute, zone)
    due_at = _first_due(schedule, earlier, await days.last_posted(database, guild_id), now)
    kind = kind or (earlier.kind if earlier else KINDS["backgammon"])
    club = Club(guild_id, request.channel_id, schedule, kind, due_at)

    await request.conversation.progress()
    finding = await _finding(request, kind)
    posted = await request.post(club.channel_id, 0, announcement(club, now), new_key())
    if posted is None or posted.refusal:
        cause = posted.refusal if posted else "Discord did not take my post."
        raise RefusalError(f"{cause} Nothing has changed, so please run this again.")
    await clubs.save(database, club)

    queued = counted(len(await queue.entries(database, guild_id)), "position")
    lines = [f"Done. `/club queue` takes your own, and has {queued}. {finding}"]
    if zone is UTC and not given:
        lines.append("**That time is UTC.** For your own, run this again with `timezone`.")
    return aside("\n".join(lines))


def _first_due(schedule: Schedule, earlier: Club | None, last_posted: date | None, now: int) -> int:
    """A new club starts at its next time. A running one must not lose today by a change."""
    day = schedule.owed_day(now, last_posted)
    was_due = earlier and (earlier.trouble or earlier.due_at <= now + clubs.LOOK_AGAIN)
    if day and (was_due or last_posted == day - timedelta(1)):
        return now
    return schedule.next_moment(now, last_posted)


async def _finding(request: Request, kind: Kind) -> str:
    try:
        if kind.needs_engine:
            await request.services.engine.check(request.user_id)
    except UnavailableError:
        return "**Keep it filled with analyses:** the backgammon engine cannot run on my machine."
    return f"When it is empty, I find one myself ({kind.title})."


async def stop(request: Request) -> Reply:
    """End the daily position. Raises `RefusalError` for a caller who may not."""
    check_organiser(request)
    if not await clubs.remove(request.services.database, request.guild_id):
        return aside("This server has no daily position. `/club daily` starts one.")
    return aside(
        "Stopped. A position that is open is still revealed and scored. The queue and the "
        "standings stay, and `/club daily` starts it again."
    )
