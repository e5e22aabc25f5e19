"""What a press on a game does. Every change is committed before it is shown."""

import time
from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Answer, Control, Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape, mention
from bot.core.replies import Field, Form, Reply, action, aside
from bot.features.play import store
from bot.features.play.game import Game, Player, new_table
from bot.features.play.replies import GONE, game_reply, name, record, resignation_reply
from bot.features.replay import handlers as replays
from bot.storage.keys import new_key

_PING_AFTER = 10 * 60
_SAME_VISIT = 30
_SILENCE = 0.9


async def create(request: Request, game: Game, *, after: Game | None = None) -> None:
    """Store a new game and post it. `after` is the game that it is the rematch of."""
    if game.level and game.kind == "backgammon":
        await request.services.engine.check(request.user_id)
    is_new = await store.create(request.services, game, request.user_id, after=after)
    try:
        if after:
            await _show_present(request, after.id)
    finally:  # the rematch is stored, even if the old message keeps its button
        if is_new:
            waiting = (p.user_id for p in game.players if p and p.pressed_at is None)
            await post(request, game, ping=next(waiting, None))


async def post(request: Request, game: Game, *, ping: int | None = None) -> None:
    """Show a game in a new message, and go on with it there."""
    reply = await to_thread(game_reply, game, alone=request.is_alone, ping=ping)
    await request.conversation.show(replace(reply, replaces=False))
    await _carry_on(request, game)


async def _carry_on(request: Request, game: Game) -> None:
    """Make the bot's moves, if it is its turn. Any later press picks up where this breaks off."""
    if not game.is_bots_turn:
        return
    shown_at = time.monotonic()
    while game.is_bots_turn:
        if time.monotonic() - shown_at > _SILENCE:  # it may have many turns in a row
            await _show(request, game)
            shown_at = time.monotonic()
        assert game.table
        assert game.level
        table = await game.table.bots_turn(request, game.level)
        saved = await store.save(request.services, game, replace(game, table=table))
        if not (present := saved or await store.load(request.services, game.id)):
            return
        game = present
    await _show(request, game)


async def _pressed(request: Request, key: str, version: str, verb: str, *rest: str) -> Answer:
    if verb == "type":
        request.conversation.expect_form()
    game = await store.load(request.services, key)
    if game is None:
        return aside(GONE)
    seat = game.seat_of(request.user_id)
    if seat is None and not (
        verb == "accept" and game.stage == "challenge" and None in game.players
    ):
        return aside("This is somebody else's game. Start your own with `/play`.")
    if game.version != int(version) or game.is_bots_turn:
        await _show(request, game)
        await _carry_on(request, game)
    elif seat is None or game.table is None:
        await _answer_challenge(request, game, verb)
    elif game.table.to_act is None:
        await _rematch(request, game, seat)
    elif game.table.to_act != seat:
        return aside(f"It is {name(game, 1 - seat)}'s turn.")
    elif verb == "type":
        field = Field("move", "Your move", hint="Such as 24/18 13/11, or 11-15", required=True)
        return Form("Type your move", action("play", key, version, "typed"), (field,))
    elif verb == "open" and game.level and not game.table.has_moved(seat):
        await _commit(request, game, replace(game, level=None, table=None), seat)
    elif verb == "stay":
        await _show(request, game)
    elif label := game.table.resignation(verb, request.chosen):
        return await to_thread(resignation_reply, game, label, verb, request.chosen)
    else:
        verb, value = rest if verb == "sure" else (verb, request.fields.get("move", request.chosen))
        table = await to_thread(game.table.act, verb, value)
        await _commit(request, game, replace(game, table=table), seat)
    return None


async def _answer_challenge(request: Request, game: Game, verb: str) -> None:
    if verb == "decline":
        if await store.call_off(request.services, game):
            text = f"**{game.title}**: {escape(request.user_name)} has called it off."
            await request.conversation.show(Reply(text, replaces=True))
        else:
            await _show_present(request, game.id)
        return
    seat = next(i for i, player in enumerate(game.players) if not (player and player.pressed_at))
    if game.seat_of(request.user_id) not in (None, seat):
        raise RefusalError("This is your own challenge, so somebody else has to accept it.")
    await _commit(request, game, replace(game, table=new_table(game.kind, game.points)), seat)


async def _rematch(request: Request, game: Game, seat: int) -> None:
    other = game.players[1 - seat]
    if game.rematched or not (other or game.level):
        raise RefusalError("There can be no rematch of this game. Start another with `/play`.")
    own = Player(request.user_id, request.user_name, request.services.now())
    other = other and replace(other, pressed_at=None)
    # In checkers the other player now moves first. In backgammon the dice decide.
    keeps_seat = game.kind == "backgammon"
    players = (own, other) if (seat == 0) == keeps_seat else (other, own)
    table = new_table(game.kind, game.points) if game.level else None
    await create(
        request, replace(game, id=new_key(), players=players, table=table, version=0), after=game
    )


async def _commit(request: Request, before: Game, after: Game, seat: int) -> None:
    now = request.services.now()
    own, other = Player(request.user_id, request.user_name, now), after.players[1 - seat]
    earlier = before.players[seat]
    if (
        earlier
        and earlier.user_name == own.user_name
        and now - (earlier.pressed_at or 0) < _SAME_VISIT
    ):
        own = earlier  # which spares the database a write
    after = replace(after, players=(own, other) if seat == 0 else (other, own))
    joiner = request.user_id if before.stage == "challenge" else None
    game = await store.save(request.services, before, after, joiner=joiner)
    if game is None:
        await _show_present(request, before.id)
        return
    try:
        await _show(request, game)
    finally:  # the turn has passed even if the edit failed, and no later press owes this ping
        if other and game.on_turn == other and now - (other.pressed_at or now) > _PING_AFTER:
            ping = Reply(f"Your turn, {mention(other.user_id)}.", ping=other.user_id)
            await request.conversation.show(ping)
    await _carry_on(request, game)


async def _show(request: Request, game: Game) -> None:
    await request.conversation.show(await to_thread(game_reply, game, alone=request.is_alone))


async def _show_present(request: Request, key: str) -> None:
    if (game := await store.load(request.services, key)) is None:
        raise RefusalError(GONE)
    await _show(request, game)
    await _carry_on(request, game)


async def _review(request: Request, key: str) -> Reply:
    await request.conversation.progress()
    game = await store.load(request.services, key)
    if game is None:
        return aside("This game is no longer stored. Send its file to `/replay`.")
    replay, _ = await replays.keep(request, (await to_thread(record, game)).content, game.id)
    if game.kind == "backgammon":
        return await replays.review(request, replay.id)
    return await replays.show(request, replay.id, game.style, "1", "1")


CONTROLS: dict[str, Control] = {"play": _pressed, "play.review": _review}
