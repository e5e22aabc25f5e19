"""Keeps a game's board up to date. A change is stored first, and then shown."""

import time
from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.chat.request import Request
from bot.chat.services import Services
from bot.core.errors import RefusalError
from bot.core.markdown import mention
from bot.core.replies import Reply
from bot.core.styles import View
from bot.features.play import replies, store
from bot.features.play.game import Game, Player
from bot.features.play.replies import GONE, game_reply, reminder, time_is_up
from bot.features.play.store import note_uptime

_SILENCE = 0.9  # seconds for which the bot may go on moving without showing it
_PING_AFTER = 10 * 60
_SAME_VISIT = 30


async def create(request: Request, game: Game, *, after: Game | None = None) -> None:
    """Store a new game and post it. `after` is the game that it is the rematch of.

    Raises `RefusalError` if the caller has too many games, or the bot cannot play this kind here.
    """
    if game.level and game.kind.needs_engine:
        await request.services.engine.check(request.user_id)
    is_new = await store.create(request.services, game, request.user_id, after=after)
    try:
        if after:
            await show_present(request, after.id)
    finally:  # the rematch is stored, even if the old message keeps its button
        if is_new:
            waiting = (p.user_id for p in game.players if p and p.pressed_at is None)
            await post(request, game, ping=next(waiting, None))


async def post(request: Request, game: Game, *, ping: int | None = None) -> None:
    """Show a game in a new message, and go on with it there."""
    await show(request, game, anew=True, ping=ping)
    await play_bot_turns(request, game)


async def play_bot_turns(request: Request, game: Game) -> None:
    """Make the bot's moves, if it is its turn. Any later press picks up where this breaks off."""
    if not game.is_bots_turn:
        return
    shown_at = time.monotonic()
    while game.is_bots_turn:
        if time.monotonic() - shown_at > _SILENCE:  # it may have many turns in a row
            await show(request, game)
            shown_at = time.monotonic()
        assert game.table
        assert game.level
        table = await game.table.bots_turn(request.services.engine, request.user_id, game.level)
        saved = await store.save(request.services, game, replace(game, table=table))
        if not (present := saved or await store.load(request.services, game.id)):
            return
        game = present
    await show(request, game)


async def show(
    request: Request, game: Game, *, anew: bool = False, ping: int | None = None
) -> None:
    """Put the game in the place of the pressed message, or `anew` into one of its own."""
    view, now = await view_of(request, game), request.services.now()
    draw = partial(game_reply, game, view, now, alone=request.is_alone, ping=ping)
    reply = await to_thread(draw) if view.style == "picture" else draw()
    await request.conversation.show(replace(reply, replaces=not anew))


async def view_of(request: Request, game: Game) -> View:
    """The game's own style, with the home boards where the person who must act likes them."""
    reader = game.on_turn.user_id if game.on_turn else request.user_id
    if game.style != "picture":
        return View(game.style)
    return View(game.style, (await request.services.preferences.recent(reader)).home)


async def show_present(request: Request, key: str) -> None:
    """Show the game as it is stored now, and carry on. Raises `RefusalError` if it is gone."""
    if (game := await store.load(request.services, key)) is None:
        raise RefusalError(GONE)
    await show(request, game)
    await play_bot_turns(request, game)


def presser(request: Request) -> Player:
    """The caller, as they are now."""
    return Player(request.user_id, request.user_name, request.services.now(), request.channel_id)


async def commit(
    request: Request, before: Game, after: Game, seat: int, *, anew: bool = False
) -> None:
    """Store it, show it and let the bot answer. If it comes too late, show the game as it is.

    `anew` shows it in a new message. Raises `RefusalError` for an offer made after one's time.
    """
    is_offer = after.is_interlude(before) and before.seconds_left is None
    if is_offer and before.is_overdue(request.services.now()):
        raise RefusalError("Your time is up, so you can offer nothing. Make your move first.")
    joiner = request.user_id if before.stage == "challenge" else None
    game = await store.save(request.services, before, _pressed(request, after, seat), joiner=joiner)
    if game is None:
        await show_present(request, before.id)
        return
    try:
        await show(request, game, anew=anew)
    finally:  # the turn has passed even if the edit failed, and no later press owes this ping
        if (other := game.players[1 - seat]) and game.on_turn == other:
            await _ping_player(request, game, other)
    await play_bot_turns(request, game)


async def _ping_player(request: Request, game: Game, player: Player) -> None:
    """Somebody who is watching another channel, or none, would not see that it is their turn."""
    now, their_channel = request.services.now(), player.channel_id or request.channel_id
    if their_channel != request.channel_id:
        with suppress(RefusalError, ConnectionError):
            nonce = f"{game.id}{game.version}t"
            await request.services.channels.post(their_channel, replies.reminder(game), nonce)
            return
    if now - (player.pressed_at or now) > _PING_AFTER:
        ping = Reply(f"Your turn, {mention(player.user_id)}.", ping=player.user_id)
        await request.conversation.show(ping)


def _pressed(request: Request, game: Game, seat: int) -> Game:
    """With who has pressed, when and where."""
    own, earlier, other = presser(request), game.players[seat], game.players[1 - seat]
    if (
        earlier
        and earlier == replace(own, pressed_at=earlier.pressed_at)
        and request.services.now() - (earlier.pressed_at or 0) < _SAME_VISIT
    ):
        own = earlier  # which spares the database a write
    return replace(
        game,
        players=(own, other) if seat == 0 else (other, own),
        guild_id=request.guild_id if game.guild_id is None else game.guild_id,
    )


async def keep_time(services: Services) -> None:
    """A chore of its own, so that slow posts do not pass for downtime."""
    if not services.shards.away:
        await note_uptime(services)


async def post_notices(services: Services) -> None:
    """Each is tried once. One that is lost is better than one that pings twice."""
    if services.shards.away or not await store.has_notices(services):
        return
    await note_uptime(services)
    now = services.now()
    while not services.under_way.is_stopping and (key := await store.claim_notice(services, now)):
        game = await store.load(services, key)
        if game is None or game.stage != "playing":
            continue
        is_overdue = game.is_overdue(now)
        notice = time_is_up(game) if is_overdue else reminder(game)
        reader = game.players[1 - game.seat_on_turn] if is_overdue else game.on_turn
        if reader and reader.channel_id:
            with suppress(RefusalError, ConnectionError):
                await services.channels.post(
                    reader.channel_id, notice, f"{game.id}{game.version}{is_overdue:d}"
                )
