"""More: a private menu beside the board, for options, takebacks, nudges, resigning and the dice.

It can stay open for days, so its controls hold no version. Each is checked against the game as it
is now, and one that no longer fits only brings the menu up to date.
"""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.replies import Button, Choice, Reply, private_reply, private_update
from bot.features.play import board, replies, store
from bot.features.play.game import Game
from bot.features.play.replies import Takeback

handlers = Handlers()

_MOST_ROWS = 5
_CHANGED = "The game has changed, so I did not do that."
_ABORT = Choice(replies.ABORT, "abort", "It will not count, because you have not moved yet.")


class MenuAction(Control):
    """A button that every kind of game has behind More. `resign` only asks the question."""

    NAME = "play.more"
    key: str
    action: Literal["back", "nudge", "claim", "resign"]


class ApplyOption(Control):
    """One of a table's `options`."""

    NAME = "play.switch"
    key: str
    value: str


class SetPings(Control):
    """The switch for the presser's setting `ping`."""

    NAME = "play.pings"
    key: str
    is_on: int


class Resign(Control):
    """The yes to one of a table's `resignations`, or to cancelling a game that has no moves."""

    NAME = "play.resign"
    key: str
    value: str


async def menu_reply(
    request: Request, game: Game, news: str | None = None, *, replaces: bool = True
) -> Reply:
    """Build the caller's menu, under a line of `news`. An onlooker gets no buttons."""
    seat, buttons = game.seat_of(request.user_id), []
    if game.stage != "playing":
        terms = "This game is over." if game.table else "This game has not started."
    elif game.due_at:
        terms = f"Each player has {replies.time_limit(game)}. "
        terms += "If a player is late, the other can claim the win."
    else:
        terms = replies.EXPIRY["playing"]
    if game.table and game.stage == "playing" and seat is not None:
        buttons = [Button(o.label, ApplyOption(game.id, o.value)) for o in game.table.options(seat)]
        buttons += _takeback_buttons(game, seat)
        if not game.level:
            is_on = (await request.services.preferences.recent(request.user_id)).ping
            label = "Stop pinging me every turn" if is_on else "Ping me every turn"
            buttons.append(Button(label, SetPings(game.id, int(not is_on))))
        if _is_waiting(request, game):
            buttons.append(Button("Nudge", MenuAction(game.id, "nudge")))
            if game.is_overdue(request.services.now()):
                claim = MenuAction(game.id, "claim")
                buttons.append(Button(replies.claim_label(game), claim, "danger"))
        buttons.append(Button("Resign", MenuAction(game.id, "resign")))
    lines = (news and f"**{news}**", terms, game.table.proof if game.table else None)
    return replace(
        private_reply("\n".join(filter(None, lines)), *_rows(buttons)), replaces=replaces
    )


def _rows(buttons: Sequence[Button]) -> list[tuple[Button, ...]]:
    """Give each button a row, or where there are too many, let the first ones share in pairs."""
    paired = 2 * max(0, len(buttons) - _MOST_ROWS)
    pairs = [tuple(buttons[start : start + 2]) for start in range(0, paired, 2)]
    return [*pairs, *((button,) for button in buttons[paired:])]


def _takeback_buttons(game: Game, seat: int) -> Sequence[Button]:
    if (asked := game.takebacks.asked) and asked.seat != seat:
        return replies.takeback_answers(game.id, asked.version)
    if move := game.move_to_take_back(seat):
        label = "Take back my move" if game.level else "Ask for a takeback"
        return [Button(label, Takeback(game.id, move.version, "ask"))]
    return []


def resignation_reply(game: Game, seat: int, news: str = "", *, replaces: bool = True) -> Reply:
    """Ask whether, and what, a player wants to resign. Nothing is stored until the answer."""
    ways = _resignations(game, seat)
    lines = [news and f"**{news}**", "Do you really want to resign?"]
    lines += [f"- **{way.label}:** {way.detail}" for way in ways]
    buttons = [Button(way.label, Resign(game.id, way.value), "danger") for way in ways]
    # The no is last, where Resign was, so that a double tap does not resign.
    buttons.append(Button("Keep playing", MenuAction(game.id, "back"), "primary"))
    return replace(private_reply("\n".join(filter(None, lines)), *buttons), replaces=replaces)


def _resignations(game: Game, seat: int) -> Sequence[Choice]:
    assert game.table
    return game.table.resignations(seat) if game.has_moves else (_ABORT,)


async def _load(request: Request, key: str) -> tuple[Game, int]:
    """Read a game and the caller's seat. Raises `RefusalError` if they have none."""
    game = await store.load(request.services, key)
    if game is None or (seat := game.seat_of(request.user_id)) is None:
        raise RefusalError(replies.GONE)
    return game, seat


@handlers.control
async def menu_action(request: Request, pressed: MenuAction) -> Reply | None:
    """Do what the button says. Raises `RefusalError` for a win that cannot be claimed yet."""
    if pressed.action == "claim":
        await store.note_uptime(request.services)  # the bot may have only just come back
    game, seat = await _load(request, pressed.key)
    if game.stage != "playing" or pressed.action == "back":
        return await menu_reply(request, game)
    if pressed.action == "resign":
        return resignation_reply(game, seat)
    if not _is_waiting(request, game):
        return await menu_reply(request, game, "It is your turn now.")
    if pressed.action == "nudge":
        return await nudge(request, game)
    answer = partial(menu_reply, request)
    if await board.commit_privately(request, game, claimed(request, game), seat, answer):
        return None
    return await menu_action(request, pressed)


@handlers.control
async def apply_option(request: Request, pressed: ApplyOption) -> Reply | None:
    """Do one of the table's options. Raises `RefusalError` for an offer made after one's time."""
    game, seat = await _load(request, pressed.key)
    if game.table is None or game.stage == "over":
        return await menu_reply(request, game)
    option = next((o for o in game.table.options(seat) if o.value == pressed.value), None)
    if option is None:
        return await menu_reply(request, game, _CHANGED)
    table = await to_thread(game.table.apply_option, seat, option.value)
    after, answer = replace(game, table=table), partial(menu_reply, request, news=option.detail)
    press = partial(replies.GameControl, game.id, game.version)
    if after.turn != game.turn or table.controls(press) != game.table.controls(press):
        if await board.commit_privately(request, game, after, seat, answer):
            return None
    elif saved := await store.save(request.services, game, after, is_quiet=True):
        await store.repair_soon(request.services, saved, saved.board)  # only its news is new
        return await answer(saved)
    return await apply_option(request, pressed)


@handlers.control
async def resign(request: Request, pressed: Resign) -> Reply | None:
    """Resign, or ask again if that now costs something else. Raises as `apply_option` does."""
    game, seat = await _load(request, pressed.key)
    if game.table is None or game.stage == "over":
        return await menu_reply(request, game)
    if pressed.value not in (way.value for way in _resignations(game, seat)):
        return resignation_reply(game, seat, _CHANGED)
    if game.has_moves:
        after = replace(game, table=game.table.resign(seat, pressed.value))
        text = "You have resigned." if after.stage == "over" else "You have offered to resign."
    else:
        after, text = replace(game, is_aborted=True), "You have cancelled the game."
    if await board.commit_privately(request, game, after, seat, private_update(text)):
        return None
    return await resign(request, pressed)


@handlers.control
async def set_pings(request: Request, pressed: SetPings) -> Reply:
    """Change the setting. Raises `RefusalError` if the game is gone."""
    game, _ = await _load(request, pressed.key)
    await request.services.preferences.change(request.user_id, ping=bool(pressed.is_on))
    news = "I now ping you only when you have been away."
    if pressed.is_on:
        news = "I now ping you on every turn, in all your games against people."
    return await menu_reply(request, game, news)


@handlers.control
async def takeback(request: Request, pressed: Takeback) -> Reply | None:
    """Ask for a takeback, or answer. Raises `RefusalError` for somebody who may not do that."""
    if (game := await store.load(request.services, pressed.key)) is None:
        raise RefusalError(replies.GONE)
    if (seat := game.seat_of(request.user_id)) is None:
        raise RefusalError(replies.NOT_YOURS)
    step = _ask_to_take_back if pressed.action == "ask" else _answer_takeback
    return await step(request, pressed, game, seat)


async def _ask_to_take_back(
    request: Request, pressed: Takeback, game: Game, seat: int
) -> Reply | None:
    move = game.move_to_take_back(seat)
    if move is None or move.version != pressed.version:
        return await menu_reply(request, game, _CHANGED)
    if seat == game.seat_on_turn and game.is_overdue(request.services.now()):
        raise RefusalError("Your time is up. Move first.")
    if game.level:  # the bot always agrees
        answer = partial(menu_reply, request, news="I have taken back your move.")
        if await board.commit_privately(request, game, game.taken_back(move), seat, answer):
            return None
        return await takeback(request, pressed)
    after = replace(game, takebacks=game.takebacks.asking(move))
    if not (
        saved := await store.save(request.services, game, after, is_quiet=True, notice="takeback")
    ):
        return await takeback(request, pressed)
    await store.repair_soon(request.services, saved, saved.board)
    news = f"I have asked {replies.name(game, 1 - seat)}. The clock keeps running."
    await request.conversation.show(await menu_reply(request, saved, news))
    await board.notify(request, saved, "takeback")
    return None


async def _answer_takeback(
    request: Request, pressed: Takeback, game: Game, seat: int
) -> Reply | None:
    move, own, other = game.takebacks.asked, replies.name(game, seat), replies.name(game, 1 - seat)
    if move is None or move.version != pressed.version:
        return private_reply("That request is over. It was answered, or the game has gone on.")
    if move.seat == seat:
        raise RefusalError(f"This is your own request, so only {other} can answer it.")
    if pressed.action == "allow":
        answer = replies.takeback_outcome(game, f"{own} has let {other} take back a move.")
        if await board.commit_privately(request, game, game.taken_back(move), seat, answer):
            return None
        return await takeback(request, pressed)
    after = replace(game, takebacks=game.takebacks.refusing())
    if not (saved := await store.save(request.services, game, after, is_quiet=True)):
        return await takeback(request, pressed)
    await store.repair_soon(request.services, saved, saved.board)
    return replies.takeback_outcome(game, f"{own} has refused {other}'s takeback.")


async def nudge(request: Request, game: Game) -> Reply:
    """Ping the player on turn, once a turn. Raises `RefusalError` for that player themselves."""
    if not _is_waiting(request, game):
        raise RefusalError("It is your turn. Only the player who is waiting can nudge.")
    if await store.claim_nudge(request.services, game.id):
        return replies.nudge_notice(game)
    text = f"You have already nudged {replies.name(game, game.seat_on_turn)} for this move."
    return private_reply(f"{text} {replies.when_to_claim(game)}".strip())


def claimed(request: Request, game: Game) -> Game:
    """Give the caller the win. Raises `RefusalError` unless the other player's time is up."""
    assert game.table
    if not _is_waiting(request, game):
        raise RefusalError("It is your turn. Only the player who is waiting can claim the win.")
    if not game.is_overdue(request.services.now()):
        other = replies.name(game, game.seat_on_turn)
        raise RefusalError(f"{other} still has time. {replies.when_to_claim(game)}")
    return replace(game, table=game.table.time_out())


def _is_waiting(request: Request, game: Game) -> bool:
    """Tell whether the caller is waiting for another person's move."""
    return not game.level and game.seat_of(request.user_id) != game.seat_on_turn
