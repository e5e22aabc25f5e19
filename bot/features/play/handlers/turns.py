"""Sends a press on a game to what it stands for, by the game's stage and the presser's seat."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Answer, Request
from bot.chat.views import command_view
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import Field, Form, Reply, aside
from bot.features.kinds.table import Verb
from bot.features.play import store
from bot.features.play.committing import commit, presser
from bot.features.play.controls import GameControl, StudyGame
from bot.features.play.game import DEFAULT_HOURS, Game
from bot.features.play.handlers import moving, options, waiting
from bot.features.play.replies import GONE, name, record, resignation_reply
from bot.features.play.showing import carry_on, create, show, show_present, view_of
from bot.features.replay.review.showing import private_review
from bot.features.replay.stepping import move_reply
from bot.features.replay.uploads import keep_file
from bot.storage.keys import new_key


async def press(request: Request, pressed: GameControl) -> Answer:
    """Do what the control stands for. An outdated one only brings its message up to date.

    Raises `InputError` for a move that is not legal, and `RefusalError` for a seat, a rematch or a
    win that the presser cannot have.
    """
    verb = pressed.verb
    if verb == "type":
        request.conversation.expect_form()
    game = await store.load(request.services, pressed.key)
    if game is None:
        return aside(GONE)
    seat, is_playing = game.seat_of(request.user_id), game.stage == "playing"
    if verb == "more" and is_playing and seat != game.seat_on_turn:
        return options.private_reply(game, seat)
    if seat is None and not (
        verb == "accept" and game.stage == "challenge" and None in game.players
    ):
        return aside("This is somebody else's game. Start your own with `/play`.")
    if verb in ("nudge", "claim") and is_playing:
        return await (waiting.nudge if verb == "nudge" else waiting.claim)(request, game)
    if not game.is_current(pressed.version) or game.is_bots_turn or verb == "board":
        await show(request, game)
        await carry_on(request, game)
    elif seat is None or game.table is None:
        await _answer_challenge(request, game, verb)
    elif not is_playing:
        await _rematch(request, game, seat)
    elif seat == game.seat_on_turn:
        return await _take_turn(request, game, pressed)
    elif game.is_overdue(request.services.now()):
        await show(request, game)  # which now offers the claim
    else:
        return aside(f"It is {name(game, 1 - seat)}'s turn.")
    return None


async def _take_turn(request: Request, game: Game, pressed: GameControl) -> Answer:
    table, seat, verb = game.table, game.seat_on_turn, pressed.verb
    value = request.fields.get("move") or request.chosen or pressed.value or ""
    assert table
    if verb == "type":
        field = Field(
            "move", "Your move", hint="Such as 24/18 13/11, 11-15 or c3-d4", required=True
        )
        return Form("Type your move", replace(pressed, verb="typed"), (field,))
    if verb == "more":
        return await to_thread(options.board_with_options, game, await view_of(request, game))
    if label := table.resignation(verb, value):
        view = await view_of(request, game)
        return await to_thread(resignation_reply, game, view, label, verb, value)
    if verb == "open" and game.level and not (game.tutor or table.has_moved(seat)):
        await commit(request, game, replace(game, level=None, table=None), seat)
    elif verb == "stay":
        await show(request, game)
    elif verb == "sure":
        resigned = replace(game, table=table.resign(value), is_aborted=not game.has_moves)
        await commit(request, game, resigned, seat)
    elif verb == "switch":
        switched = await to_thread(table.switch, seat, value)
        await commit(request, game, replace(game, table=switched), seat)
    else:
        return await moving.act(request, game, verb, value)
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
    await commit(request, game, game.begun(), seat)


async def _rematch(request: Request, game: Game, seat: int) -> None:
    other = game.players[1 - seat]
    if game.rematched or not (other or game.level):
        raise RefusalError("There can be no rematch of this game. Start another with `/play`.")
    own = presser(request)
    other = other and replace(other, pressed_at=None)
    if game.kind.first_seat_starts:
        seat = 1 - seat
    players = (own, other) if seat == 0 else (other, own)
    rematch = replace(game, id=new_key(), players=players, table=None, version=0, is_aborted=False)
    rematch = replace(rematch, guild_id=request.guild_id, hours=game.hours or DEFAULT_HOURS)
    await create(request, rematch.begun() if game.level else rematch, after=game)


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
