"""What is behind More: the dice's hash, the time for a move, the switches and resigning."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply
from bot.core.styles import View
from bot.features.kinds.table import Verb
from bot.features.play import store
from bot.features.play.committing import commit
from bot.features.play.controls import GameControl, Switch
from bot.features.play.game import IDLE_DAYS, Game
from bot.features.play.replies import GONE, board_reply, time_limit


def board_with_options(game: Game, view: View) -> Reply:
    """For the player on turn, in the place of the moves."""
    assert game.table
    press = partial(GameControl, game.id, game.version)
    rows = game.table.options(press, game.seat_on_turn)
    return board_reply(game, view, _terms(game), (*rows, (Button("Back", press("stay")),)))


def private_reply(game: Game, seat: int | None) -> Reply:
    """For anybody else, who must not take the board from under that player."""
    assert game.table

    def press(verb: Verb, detail: str | None = None, value: str | None = None) -> Switch:
        assert value
        return Switch(game.id, value)

    rows = () if seat is None else game.table.options(press, seat)
    return Reply(_terms(game), rows=rows, private=True, replaces=True)


def _terms(game: Game) -> str:
    assert game.table
    terms = f"A game expires after {IDLE_DAYS} days without a move."
    if game.due_at:
        terms = f"Each player has {time_limit(game)}. After that, the other can claim the win."
    return f"{terms}\n-# {game.table.proof}" if game.table.proof else terms


async def switch(request: Request, pressed: Switch) -> Reply | None:
    """Raises `RefusalError` if the presser has no such game under way."""
    game = await store.load(request.services, pressed.key)
    if game is None or (seat := game.seat_of(request.user_id)) is None:
        raise RefusalError(GONE)
    if game.table is None or game.stage == "over":
        raise RefusalError("That game is over.")
    switched = replace(game, table=await to_thread(game.table.switch, seat, pressed.value))
    if seat == game.seat_on_turn:  # it has become their turn, so the switch may play it
        await commit(request, game, switched, seat, anew=True)
        return None
    saved = await store.save(request.services, game, switched, is_quiet=True)
    return private_reply(saved, seat) if saved else await switch(request, pressed)
