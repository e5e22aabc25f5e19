"""A game's board and notices, kept up to date. A change is stored first, and then shown."""

import time
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from bot.chat.feature import Handlers
from bot.chat.network import DELIVERY_ERRORS
from bot.chat.posting import PostRefusedError
from bot.chat.request import Request
from bot.chat.services import Services
from bot.chat.timers import FIRST_WAIT, Timer, run_now
from bot.core.errors import RefusalError
from bot.core.markdown import mention
from bot.core.replies import Reply, with_lines
from bot.core.styles import View
from bot.features.play import replies, store
from bot.features.play.game import Board, Game, Notice, Player

handlers = Handlers()

_UNSHOWN_SECONDS = 0.9  # for which the bot may go on moving without showing it
_SLOW_EDIT = 1  # seconds, after which only the database knows whether the game has changed
_PING_AFTER = 10 * 60
_SAME_VISIT = 30


def caller(request: Request) -> Player:
    """Make a player of the caller, as they are now."""
    return Player(request.user_id, request.user_name, request.services.now(), request.channel_id)


async def create(request: Request, game: Game, *, after: Game | None = None) -> None:
    """Store a new game and post it. `after` is the game that it is the rematch of.

    Raises `RefusalError` if the caller has too many games, or the bot cannot play this kind here.
    """
    if game.level and game.kind.needs_engine:
        await request.services.engine.check(request.user_id)
    game = replace(game, guild_id=request.guild_id)
    is_new = await store.create(request.services, game, request.user_id, after=after)
    try:
        if after:
            await show_stored(request, after.id)
    finally:  # the rematch is stored, even if the old message keeps its button
        if is_new:
            waiting = (p.user_id for p in game.players if p and p.pressed_at is None)
            await post(request, game, ping=next(waiting, None))


async def commit(request: Request, before: Game, after: Game, seat: int) -> None:
    """Store a change, show it and let the bot answer. If another came first, show that instead.

    Raises `RefusalError` for an offer made after one's time.
    """
    if not await _commit(request, before, after, seat, partial(show, request)):
        await show_stored(request, before.id)


async def commit_privately(
    request: Request,
    before: Game,
    after: Game,
    seat: int,
    answer: Reply | Callable[[Game], Awaitable[Reply]],
) -> bool:
    """Like `commit`, for a press on another message, which gets `answer` and not the board.

    Returns false, and shows nothing, if another change came first.
    """

    async def show_both(game: Game) -> None:
        with suppress(*DELIVERY_ERRORS):  # the board matters more
            await request.conversation.show(await answer(game) if callable(answer) else answer)
        if not (game.board and await _try_to_edit(request.services, game, game.board)):
            await show_stored(request, game.id, anew=True)

    return await _commit(request, before, after, seat, show_both)


async def _commit(
    request: Request,
    before: Game,
    after: Game,
    seat: int,
    display: Callable[[Game], Awaitable[Game | None]],
) -> bool:
    is_offer = after.is_offer_or_refusal(before) and before.seconds_left is None
    if is_offer and before.is_overdue(request.services.now()):
        raise RefusalError("Your time is up. Move first.")
    joiner = request.user_id if before.stage == "challenge" else None
    has_passed = after.turn != before.turn and after.on_turn == after.players[1 - seat]
    other = after.on_turn if has_passed else None
    is_called = other and (
        _is_elsewhere(request, other)
        or (await request.services.preferences.recent(other.user_id)).ping
    )
    after = _with_caller(request, after, seat)
    game = await store.save(
        request.services, before, after, joiner=joiner, notice="your-turn" if is_called else None
    )
    if game is None:
        return False
    try:
        shown = await display(game)
    finally:  # the turn has passed even if the edit failed, and no later press would send this ping
        if is_called:
            await notify(request, game, "your-turn")
        elif other:
            await _ping_player(request, other)
    await play_bot_turns(request, shown)
    return True


def _is_elsewhere(request: Request, player: Player) -> bool:
    return player.channel_id not in (None, request.channel_id)


def _with_caller(request: Request, game: Game, seat: int) -> Game:
    """Note in a game who has pressed, when and where."""
    own, earlier, other = caller(request), game.players[seat], game.players[1 - seat]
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


async def call_off(request: Request, game: Game) -> None:
    """End a challenge, and say so in its place. If another press came first, show the game."""
    if not await store.call_off(request.services, game):
        await show_stored(request, game.id)
        return
    message_id = None
    try:
        message_id = await request.conversation.show(replies.call_off_reply(game, request.user_id))
    finally:
        if game.board and game.board.message_id != message_id:
            await store.repair_soon(request.services, game, game.board)


async def post(request: Request, game: Game, *, ping: int | None = None) -> None:
    """Show a game in a new message, and go on with it there."""
    await play_bot_turns(request, await show(request, game, anew=True, ping=ping))


async def show_stored(request: Request, key: str, *, anew: bool = False) -> None:
    """Show the game as it is stored now, and go on. Raises `RefusalError` if it is gone."""
    if (game := await store.load(request.services, key)) is None:
        raise RefusalError(replies.GONE)
    await play_bot_turns(request, await show(request, game, anew=anew))


async def play_bot_turns(request: Request, game: Game | None) -> None:
    """Make the bot's moves, if it is its turn. Any later press goes on if this fails."""
    shown_at = time.monotonic()
    while game and game.is_bots_turn:
        try:
            moved = await _bots_turn(request.services, game)
        except RefusalError:  # a worker is busy or has died
            await store.repair_soon(request.services, game, game.board)
            raise
        game = moved
        # It may have many turns in a row.
        if game and (not game.is_bots_turn or time.monotonic() - shown_at > _UNSHOWN_SECONDS):
            game, shown_at = await show(request, game), time.monotonic()


async def _bots_turn(services: Services, game: Game) -> Game | None:
    person = game.players[1 - game.seat_on_turn]
    assert game.table
    assert game.level
    assert person
    table = await game.table.bots_turn(services.engine, person.user_id, game.level)
    saved = await store.save(services, game, replace(game, table=table))
    return saved or await store.load(services, game.id)


async def show(
    request: Request,
    game: Game,
    draw: Callable[[Game, View], Reply] | None = None,
    *,
    anew: bool = False,
    ping: int | None = None,
) -> Game | None:
    """Put the game in the place of the pressed message, or `anew` into one of its own.

    `draw` gives the board other controls than the usual ones. If the game changes meanwhile, this
    edit may have landed last, so the newer game is shown after it. Returns the game as it was
    shown last, or `None` if it is gone. If Discord fails, a timer repairs the board.
    """
    services, started = request.services, time.monotonic()
    draw = draw or partial(
        replies.game_reply, now=services.now(), alone=request.is_alone, ping=ping
    )
    reply = await _drawn(services, game, draw)
    if game.stage == "challenge" and request.why_no_posts:
        reply = with_lines(reply, f"-# ⚠ I cannot send reminders here. {request.why_no_posts}")
    try:
        message_id = await request.conversation.show(replace(reply, replaces=not anew))
    except DELIVERY_ERRORS:
        await store.repair_soon(services, game, game.board)
        raise
    board = Board(request.channel_id, message_id) if message_id else game.board
    if board and board != game.board:
        await store.move_board(services, game, board)
    elif time.monotonic() - started < _SLOW_EDIT and not store.may_be_outdated(game):
        return game
    stored = await store.load(services, game.id)
    if stored is None or stored.board != board:
        await store.repair_soon(services, game, board, stored.board if stored else None)
    elif (stored.due_at != game.due_at) or not stored.is_current(game.version):
        return await show(request, stored)
    return stored


async def _drawn(services: Services, game: Game, draw: Callable[[Game, View], Reply]) -> Reply:
    """Draw in the game's style, with the home boards where the person who must act likes them."""
    if game.style != "picture":
        return draw(game, View(game.style))
    reader = game.on_turn or next(filter(None, game.players))
    preferences = await services.preferences.recent(reader.user_id)
    return await to_thread(draw, game, View(game.style, preferences.home))


@handlers.timer(store.REPAIR)
async def repair_board(timer: Timer) -> int | None:
    """Bring a message up to date with its game. Where the bot may not, the next press does it."""
    services, (key, channel_id, message_id) = timer.services, timer.key.split()
    try:
        is_current = await _edit(services, key, Board(int(channel_id), int(message_id)))
    except PostRefusedError:
        return None
    return None if is_current else services.now()


async def _try_to_edit(services: Services, game: Game, board: Board) -> bool:
    """Repair a board now, or if Discord fails, soon. Returns false if the bot may not edit it."""
    try:
        if await _edit(services, game.id, board):
            return True
    except PostRefusedError:
        return False
    except ConnectionError:
        pass
    await store.repair_soon(services, game, board)
    return True


async def _edit(services: Services, key: str, board: Board) -> bool:
    """Show the stored game in a message, and tell whether it has stayed the same meanwhile.

    Raises as `Channels.edit` does.
    """
    game = await store.load(services, key)
    with suppress(RefusalError):  # then the board offers Continue
        while game and game.is_bots_turn and game.board == board:
            game = await _bots_turn(services, game)
    if game and game.board == board:
        draw = partial(replies.game_reply, now=services.now(), alone=not game.guild_id)
        reply = await _drawn(services, game, draw)
    else:
        reply = replies.moved_reply(game) if game else Reply(replies.GONE)
    await services.channels.edit(*board, reply)
    stored = await store.load(services, key)  # this edit may have landed after a press's
    return (stored and (stored.version, stored.board)) == (game and (game.version, game.board))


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
    if notice == "takeback":
        if not game.takebacks.asked:
            return None
    elif game.is_overdue(timer.services.now()) != (notice == "time-up"):
        return game.due_at if notice == "time-up" else None  # downtime has moved the deadline
    if channel_id := game.reader_of(notice).channel_id:
        reply = replies.notice_reply(game, notice)
        await timer.post(channel_id, reply, what=replies.describe_notice(game, notice))
    return None


async def notify(request: Request, game: Game, notice: Notice) -> None:
    """Send a notice that was stored with the game: as a reply, or to its reader's own channel."""
    reader = game.reader_of(notice)

    async def send(timer: Timer) -> int | None:
        try:
            return await send_notice(timer)
        except PostRefusedError:
            if notice == "your-turn":  # this channel is better than none
                await _ping_player(request, reader)
            raise

    here = None if _is_elsewhere(request, reader) else request.conversation
    await run_now(request.services, store.NOTICE, game.notice_key(notice), send, here)


async def _ping_player(request: Request, player: Player) -> None:
    """Ping a player who has been away, and so would not see that it is their turn."""
    if player.pressed_at and request.services.now() - player.pressed_at > _PING_AFTER:
        ping = Reply(f"Your turn, {mention(player.user_id)}.", pings=(player.user_id,))
        await request.conversation.show(ping)
