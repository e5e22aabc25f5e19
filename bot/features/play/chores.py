"""Keeps the games' time: it reminds the player on turn, and tells the other when time is up."""

from bot.chat.posting import Post
from bot.chat.services import Services
from bot.features.play import owed, store
from bot.features.play.downtime import note_uptime
from bot.features.play.notices import reminder, time_is_up


async def keep_time(services: Services, _: Post) -> None:
    """A chore of its own, so that slow posts do not pass for downtime."""
    if not services.shards.away:
        await note_uptime(services)


async def post_notices(services: Services, post: Post) -> None:
    """Each is tried once. One that is lost is better than one that pings twice."""
    if services.shards.away or not await owed.has_notices(services):
        return
    await note_uptime(services)
    now = services.now()
    while not services.under_way.is_stopping and (key := await owed.claim_notice(services, now)):
        game = await store.load(services, key)
        if game is None or game.stage != "playing":
            continue
        is_overdue = game.is_overdue(now)
        notice = time_is_up(game) if is_overdue else reminder(game)
        reader = game.players[1 - game.seat_on_turn] if is_overdue else game.on_turn
        if reader and reader.channel_id:
            await post(reader.channel_id, 0, notice, f"{game.id}{game.version}{is_overdue:d}")
