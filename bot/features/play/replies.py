"""The one message that holds a game."""

from dataclasses import replace
from functools import partial

from bot.core.markdown import escape, mention
from bot.core.replies import Button, File, Reply, Row
from bot.core.styles import View
from bot.features.kinds.table import Seating, Verb
from bot.features.play.controls import GameControl, StudyGame
from bot.features.play.game import CHALLENGE_HOURS, IDLE_DAYS, Game

GONE = (
    f"This game has expired or was called off. A challenge lasts {CHALLENGE_HOURS} hours, and a "
    f"game {IDLE_DAYS} days after its last move. Start another with `/play`."
)


def game_reply(game: Game, view: View, *, alone: bool = False, ping: int | None = None) -> Reply:
    """`alone` is for a place where nobody else could take a seat. `ping` is the challenged."""
    press, table = partial(GameControl, game.id, game.version), game.table
    if table is None:
        return _challenge_reply(game, ping)
    rows: tuple[Row, ...]
    if table.to_act is None:
        call = (
            "**A draw.**"
            if table.winner is None
            else f"**The winner is {name(game, table.winner)}.**"
        )
        buttons = [] if game.rematched else [Button("Rematch", press("rematch"), "primary")]
        if table.has_moved(0) or table.has_moved(1):
            buttons += _study_buttons(game)
        rows = (tuple(buttons),) if buttons else ()
    elif game.is_bots_turn:
        call, rows = "I am thinking…", ((Button("Continue", press("continue")),),)
    else:
        call, rows = f"Your turn, {name(game, table.to_act)}.", table.controls(press)
        if not table.has_moved(table.to_act):
            call += f" A game expires after {IDLE_DAYS} days without a move."
        if (human := _only_human(game)) is not None and not table.has_moved(human) and not alone:
            rows += ((Button("Open the seat to anyone", press("open")),),)
    reply = table.show(_heading(game), call, view, rows, _seating(game))
    if table.to_act is None:
        reply = replace(reply, files=(*reply.files, record(game)), fallback=reply.fallback or reply)
    return replace(reply, replaces=True)


def _study_buttons(game: Game) -> list[Button]:
    if game.kind.is_reviewed_by_game:
        return [Button("Replay", StudyGame(game.id)), Button("Review", StudyGame(game.id, 1))]
    return [Button("Review", StudyGame(game.id))]


def resignation_reply(game: Game, view: View, label: str, verb: Verb, value: str) -> Reply:
    """The board, with only a yes and a no under it. Nothing is stored until the yes."""
    assert game.table
    assert game.table.to_act is not None
    press = partial(GameControl, game.id, game.version)
    # The no takes Confirm's place, where a thumb is used to going.
    buttons = (
        Button("Keep playing", press("stay"), "primary"),
        Button(label, press("sure", verb, value), "danger"),
    )
    call = f"Do you really want to resign, {name(game, game.table.to_act)}?"
    reply = game.table.show(_heading(game), call, view, (buttons,), _seating(game))
    return replace(reply, replaces=True)


def _heading(game: Game) -> str:
    assert game.table
    sides = (f"{name(game, seat)} ({colour})" for seat, colour in enumerate(game.table.colours))
    return f"**{game.title}** · {' against '.join(sides)}"


def _seating(game: Game) -> Seating:
    return Seating([plain_name(game, seat) for seat in (0, 1)], _only_human(game))


def _only_human(game: Game) -> int | None:
    return next((seat for seat in (0, 1) if game.players[seat]), None) if game.level else None


def _challenge_reply(game: Game, ping: int | None) -> Reply:
    press = partial(GameControl, game.id, game.version)
    cancel = Button("Cancel", press("decline"))
    if all(game.players):
        waiting = next(seat for seat, p in enumerate(game.players) if p and p.pressed_at is None)
        challenged = mention(ping) if ping else name(game, waiting)
        text = f"{challenged}, {name(game, 1 - waiting)} challenges you: **{game.title}**."
        buttons = (Button("Accept", press("accept"), "success"), replace(cancel, label="Decline"))
    else:
        host = name(game, int(game.players[0] is None))
        text = f"{host} is looking for an opponent: **{game.title}**."
        buttons = (Button("Take the seat", press("accept"), "success"), cancel)
    text += f"\n-# The offer stands for {CHALLENGE_HOURS} hours."
    return Reply(text, rows=(buttons,), replaces=True, ping=ping)


def name(game: Game, seat: int) -> str:
    """`plain_name`, safe to put into a message."""
    return escape(plain_name(game, seat))


def plain_name(game: Game, seat: int) -> str:
    """The display name of a seat's player, or what stands for the bot or for nobody."""
    if player := game.players[seat]:
        return player.user_name
    if game.level:
        return f"the {game.level} bot"
    return "a former player" if game.table else "anyone"


def record(game: Game) -> File:
    """The file of a game that has begun, with its players' names."""
    assert game.table
    return game.table.record([plain_name(game, seat) for seat in (0, 1)])
