"""Keeps a game's board up to date. A change is stored first, and then shown."""

import time
from asyncio import to_thread
from dataclasses import replace
from functools import partial
from typing import cast

from bot.chat.feature import Handlers
from bot.chat.posting import PostRefusedError
from bot.chat.request import Request
from bot.chat.timers import FIRST_WAIT, Timer, run_now
from bot.core.errors import RefusalError
from bot.core.markdown import mention
from bot.core.replies import Reply, with_lines
from bot.core.styles import View
from bot.features.play import store
from bot.features.play.game import Game, Notice, Player
from bot.features.play.replies import GONE, describe_notice, game_reply, reminder, time_is_up

handlers = Handlers()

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
    if game.stage == "challenge" and request.why_no_posts:
        reply = with_lines(reply, f"-# ⚠ I cannot send reminders here. {request.why_no_posts}")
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
    other = after.on_turn if after.on_turn == after.players[1 - seat] else None
    is_elsewhere = bool(other and other.channel_id not in (None, request.channel_id))
    after = _pressed(request, after, seat)
    game = await store.save(
        request.services, before, after, joiner=joiner, calls_player=is_elsewhere
    )
    if game is None:
        await show_present(request, before.id)
        return
    try:
        await show(request, game, anew=anew)
    finally:  # the turn has passed even if the edit failed, and no later press owes this ping
        if is_elsewhere:
            notify = partial(_notify_or_ping, request, game)
            await run_now(request.services, store.NOTICE, game.notice_key("your-turn"), notify)
        elif other:
            await _ping_player(request, other)
    await play_bot_turns(request, game)


async def _notify_or_ping(request: Request, game: Game, timer: Timer) -> int | None:
    """Call the player on turn in their own channel. If Discord refuses that, try this one too."""
    try:
        return await send_notice(timer)
    except PostRefusedError:
        await _ping_player(request, game.reader_of("your-turn"))
        raise


async def _ping_player(request: Request, player: Player) -> None:
    """Ping a player who has been away, and so would not see that it is their turn."""
    if player.pressed_at and request.services.now() - player.pressed_at > _PING_AFTER:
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


@handlers.timer(store.CLOCK)
async def check_clock(timer: Timer) -> int | None:
    """Watch the time for a move: remind the player at half time, and tell the other at its end."""
    if timer.services.shards.away:
        return timer.services.now() + FIRST_WAIT
    await store.note_uptime(timer.services)  # the bot may have only just come back
    return await store.check_clock(timer.services, timer.key)


@handlers.timer(store.NOTICE)
async def send_notice(timer: Timer) -> int | None:
    """Post a notice in the channel where its reader last played, unless it is no longer true."""
    key, name, _, turn = timer.key.split(maxsplit=3)
    game = await store.load(timer.services, key)
    if game is None or str(game.turn) != turn:
        return None
    notice = cast(Notice, name)
    if game.is_overdue(timer.services.now()) != (notice == "time-up"):
        return game.due_at if notice == "time-up" else None  # downtime has moved the deadline
    if channel_id := game.reader_of(notice).channel_id:
        reply = time_is_up(game) if notice == "time-up" else reminder(game)
        await timer.post(channel_id, reply, what=describe_notice(game, notice))
    return None
