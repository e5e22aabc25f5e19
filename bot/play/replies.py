"""The one message that holds a game."""

from dataclasses import replace
from functools import partial

from bot.play.game import CHALLENGE_HOURS, IDLE_DAYS, Game
from bot.replies import Button, File, Reply, Row, action
from bot.text import mention

GONE = (
    f"This game has expired or was called off. A challenge lasts {CHALLENGE_HOURS} hours, and a "
    f"game {IDLE_DAYS} days after its last move. Start another with `/play`."
)


def game_reply(game: Game, *, alone: bool = False) -> Reply:
    """`alone` is for a place where nobody else could take a seat."""
    press, table = partial(action, "play", game.id, game.version), game.table
    if table is None:
        return _challenge_reply(game)
    heading = f"**{game.title}** · " + " against ".join(
        f"{name(game, seat)} ({colour})" for seat, colour in enumerate(table.colours)
    )
    human = next((seat for seat in (0, 1) if game.players[seat]), None) if game.level else None
    rows: tuple[Row, ...]
    if table.to_act is None:
        call = (
            "**A draw.**"
            if table.winner is None
            else f"**The winner is {name(game, table.winner)}.**"
        )
        buttons = [] if game.rematched else [Button("Rematch", press("rematch"), "primary")]
        if table.has_moved(0) or table.has_moved(1):
            study = "Review" if game.kind == "backgammon" else "Replay"
            buttons.append(Button(study, action("play.review", game.id)))
        rows = (tuple(buttons),) if buttons else ()
    elif game.is_bots_turn:
        call, rows = "I am thinking…", ((Button("Continue", press("continue")),),)
    else:
        call, rows = f"Your turn, {name(game, table.to_act)}.", table.controls(press)
        if not table.has_moved(table.to_act):
            call += f" A game expires after {IDLE_DAYS} days without a move."
        if human is not None and not table.has_moved(human) and not alone:
            rows += ((Button("Open the seat to anyone", press("open")),),)
    reply = table.show(heading, call, game.style, rows, human)
    if table.to_act is None:
        reply = replace(reply, files=(*reply.files, record(game)), fallback=reply.fallback or reply)
    return replace(reply, replaces=True)


def _challenge_reply(game: Game) -> Reply:
    press = partial(action, "play", game.id, game.version)
    cancel = Button("Cancel", press("decline"))
    if all(game.players):
        waiting = next(seat for seat, p in enumerate(game.players) if p and p.pressed_at is None)
        text = f"{name(game, waiting)}, {name(game, 1 - waiting)} challenges you: **{game.title}**."
        buttons = (Button("Accept", press("accept"), "success"), replace(cancel, label="Decline"))
    else:
        host = name(game, int(game.players[0] is None))
        text = f"{host} is looking for an opponent: **{game.title}**."
        buttons = (Button("Take the seat", press("accept"), "success"), cancel)
    return Reply(
        f"{text}\n-# The offer stands for {CHALLENGE_HOURS} hours.", rows=(buttons,), replaces=True
    )


def name(game: Game, seat: int) -> str:
    player = game.players[seat]
    return mention(player.user_id) if player else plain_name(game, seat)


def plain_name(game: Game, seat: int) -> str:
    if player := game.players[seat]:
        return player.user_name
    if game.level:
        return f"the {game.level} bot"
    return "a former player" if game.table else "anyone"


def record(game: Game) -> File:
    assert game.table
    return game.table.record([plain_name(game, seat) for seat in (0, 1)])
