"""What a press on a game does. Every change is committed before it is shown."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Answer, Request
from bot.chat.views import command_view
from bot.core.errors import RefusalError
from bot.core.markdown import escape, mention
from bot.core.replies import Field, Form, Reply, aside
from bot.features.kinds.table import Verb
from bot.features.play import store
from bot.features.play.controls import GameControl, StudyGame
from bot.features.play.game import Game, Player
from bot.features.play.replies import GONE, name, record, resignation_reply
from bot.features.play.showing import carry_on, create, show, show_present, view_of
from bot.features.replay.review.showing import private_review
from bot.features.replay.stepping import move_reply
from bot.features.replay.uploads import keep_file
from bot.storage.keys import new_key

_PING_AFTER = 10 * 60
_SAME_VISIT = 30


async def press(request: Request, pressed: GameControl) -> Answer:
    """Do what the control stands for. An outdated one only brings its message up to date.

    Raises `InputError` for a move that is not legal, and `RefusalError` for a seat or a rematch
    that the presser cannot have.
    """
    verb = pressed.verb
    if verb == "type":
        request.conversation.expect_form()
    game = await store.load(request.services, pressed.key)
    if game is None:
        return aside(GONE)
    seat = game.seat_of(request.user_id)
    if seat is None and not (
        verb == "accept" and game.stage == "challenge" and None in game.players
    ):
        return aside("This is somebody else's game. Start your own with `/play`.")
    if game.version != pressed.version or game.is_bots_turn:
        await show(request, game)
        await carry_on(request, game)
    elif seat is None or game.table is None:
        await _answer_challenge(request, game, verb)
    elif game.table.to_act is None:
        await _rematch(request, game, seat)
    elif game.table.to_act != seat:
        return aside(f"It is {name(game, 1 - seat)}'s turn.")
    elif verb == "type":
        field = Field(
            "move", "Your move", hint="Such as 24/18 13/11, 11-15 or c3-d4", required=True
        )
        return Form("Type your move", replace(pressed, verb="typed"), (field,))
    elif verb == "open" and game.level and not game.table.has_moved(seat):
        await _commit(request, game, replace(game, level=None, table=None), seat)
    elif verb == "stay":
        await show(request, game)
    elif label := game.table.resignation(verb, request.chosen):
        view = await view_of(request, game)
        return await to_thread(resignation_reply, game, view, label, verb, request.chosen)
    elif verb == "sure":
        table = game.table.resign(pressed.value or "")
        await _commit(request, game, replace(game, table=table), seat)
    else:
        table = await to_thread(game.table.act, verb, request.fields.get("move", request.chosen))
        await _commit(request, game, replace(game, table=table), seat)
    return None


async def _answer_challenge(request: Request, game: Game, verb: Verb) -> None:
    if verb == "decline":
        if await store.call_off(request.services, game):
            text = f"**{game.title}**: {escape(request.user_name)} has called it off."
            await request.conversation.show(Reply(text, replaces=True))
        else:
            await show_present(request, game.id)
        return
    seat = next(i for i, player in enumerate(game.players) if not (player and player.pressed_at))
    if game.seat_of(request.user_id) not in (None, seat):
        raise RefusalError("This is your own challenge, so somebody else has to accept it.")
    await _commit(request, game, game.begun(), seat)


async def _rematch(request: Request, game: Game, seat: int) -> None:
    other = game.players[1 - seat]
    if game.rematched or not (other or game.level):
        raise RefusalError("There can be no rematch of this game. Start another with `/play`.")
    own = Player(request.user_id, request.user_name, request.services.now())
    other = other and replace(other, pressed_at=None)
    if game.kind.first_seat_starts:
        seat = 1 - seat
    players = (own, other) if seat == 0 else (other, own)
    rematch = replace(game, id=new_key(), players=players, table=None, version=0)
    await create(request, rematch.begun() if game.level else rematch, after=game)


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
        await show_present(request, before.id)
        return
    try:
        await show(request, game)
    finally:  # the turn has passed even if the edit failed, and no later press owes this ping
        if other and game.on_turn == other and now - (other.pressed_at or now) > _PING_AFTER:
            ping = Reply(f"Your turn, {mention(other.user_id)}.", ping=other.user_id)
            await request.conversation.show(ping)
    await carry_on(request, game)


async def study(request: Request, pressed: StudyGame) -> Reply:
    """Store a finished game as a replay, and open that or its review."""
    await request.conversation.progress()
    game = await store.load(request.services, pressed.key)
    if game is None:
        return aside("This game is no longer stored. Send its file to `/replay`.")
    file = await to_thread(record, game)
    replay, _ = await keep_file(request, file.content, game.kind.record_format, game.id)
    if pressed.review_game or not game.kind.is_reviewed_by_game:
        return await private_review(request, replay.id, pressed.review_game)
    return await move_reply(request, replay.id, await command_view(request, None, game.style), 1, 1)
