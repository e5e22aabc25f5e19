"""A move or a cube action of the player on turn, and the tutor's word before it counts."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply
from bot.features.kinds.table import NOT_A_CHOICE, Advice, Table, Verb
from bot.features.play import store
from bot.features.play.committing import commit
from bot.features.play.controls import GameControl
from bot.features.play.game import Game
from bot.features.play.replies import board_reply
from bot.features.play.showing import show_present, view_of

_HELD_VERBS: dict[str, Verb] = {"confirm": "confirm", "yes": "yes", "no": "no"}


async def act(request: Request, game: Game, verb: Verb, value: str) -> Reply | None:
    """Raises `InputError` for what is not on offer, and `RefusalError` if the tutor is busy."""
    table, pressed = game.table, verb
    assert table
    if pressed in ("hint", "anyway"):
        if not (game.tutor and value in _HELD_VERBS):
            raise RefusalError(NOT_A_CHOICE)
        verb = _HELD_VERBS[value]
    elif pressed in ("move", "typed"):
        table = await to_thread(table.act, verb, value)
        if not table.awaits_confirmation or await _wants_to_confirm(request):
            await commit(request, game, replace(game, table=table), game.seat_on_turn)
            return None
        verb = "confirm"
    if game.tutor and pressed != "anyway":
        # Nothing is played until it has spoken, so neither it nor the player sees more dice.
        advice = await table.advice(request.services.engine, request.user_id, verb)
        if advice:
            if not (held := await _with_choice_stored(request, game, table)):
                return None
            return await _advice_reply(request, held, advice, verb, pressed == "hint")
    table = await to_thread(table.act, verb, value)
    await commit(request, game, replace(game, table=table), game.seat_on_turn)
    return None


async def _with_choice_stored(request: Request, game: Game, table: Table) -> Game | None:
    """Play on needs it. If another press came first, this shows the game and gives `None`."""
    if table == game.table:
        return game
    if not (saved := await store.save(request.services, game, replace(game, table=table))):
        await show_present(request, game.id)
    return saved


async def _wants_to_confirm(request: Request) -> bool:
    return (await request.services.preferences.of(request.user_id)).confirm


async def _advice_reply(
    request: Request, game: Game, advice: Advice, verb: Verb, shows_best: bool
) -> Reply:
    press, view = partial(GameControl, game.id, game.version), await view_of(request, game)
    again = Button("Try again", press("undo" if verb == "confirm" else "stay"), "primary")
    play_on = Button("Play on", press("anyway", "b", verb))
    text = f"**Tutor:** {advice.cost}"
    if shows_best:
        best = await to_thread(advice.draw_best, f"{text} {advice.best}", view, ((again, play_on),))
        return replace(best, replaces=True)
    buttons = (again, Button("Show me", press("hint", "b", verb)), play_on)
    return await to_thread(board_reply, game, view, text, (buttons,))
