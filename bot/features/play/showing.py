"""Keeps a game's message up to date, and has the bot take its turns."""

import time
from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request
from bot.chat.views import view_for
from bot.core.errors import RefusalError
from bot.core.styles import View
from bot.features.play import store
from bot.features.play.game import Game
from bot.features.play.replies import GONE, game_reply

_SILENCE = 0.9  # seconds for which the bot may go on moving without showing it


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
    await carry_on(request, game)


async def carry_on(request: Request, game: Game) -> None:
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
    reply = await to_thread(game_reply, game, view, now, alone=request.is_alone, ping=ping)
    await request.conversation.show(replace(reply, replaces=not anew))


async def view_of(request: Request, game: Game) -> View:
    """The game's own style, with the home boards where the person who must act likes them."""
    reader = game.on_turn.user_id if game.on_turn else request.user_id
    return await view_for(request, reader, game.style)


async def show_present(request: Request, key: str) -> None:
    """Show the game as it is stored now, and carry on. Raises `RefusalError` if it is gone."""
    if (game := await store.load(request.services, key)) is None:
        raise RefusalError(GONE)
    await show(request, game)
    await carry_on(request, game)
