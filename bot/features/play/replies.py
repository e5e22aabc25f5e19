"""The message that holds a game, the notices that call a player back, and their controls."""

from dataclasses import replace
from functools import partial
from typing import Literal

from bot.core.controls import Control
from bot.core.markdown import escape, mention, moment
from bot.core.replies import Button, File, Reply, Row, private_reply, with_lines
from bot.core.styles import Style, View
from bot.features.kinds.registry import KINDS
from bot.features.kinds.table import Advice, Seating, Verb
from bot.features.play.game import CHALLENGE_HOURS, IDLE_DAYS, Game, Notice
from games.counts import counted
from games.levels import Level
from games.names import GameName

GONE = (
    f"This game has expired or was cancelled. A challenge expires after {CHALLENGE_HOURS} hours, "
    f"and a game after {IDLE_DAYS} days without a move. Start another with `/play`."
)
NOT_YOURS = "You are not a player in this game. Start your own with `/play`."
ABORT = "Cancel the game"
EXPIRY = {
    "challenge": f"A challenge expires after {CHALLENGE_HOURS} hours without an answer.",
    "playing": f"A game expires after {IDLE_DAYS} days without a move.",
}


class GameControl(Control):
    """Any control on a game. It counts only while the game is still at this `version`."""

    NAME = "play"
    key: str
    version: int
    verb: Verb
    detail: str | None = None
    """A mark that only tells two controls with the same verb apart."""
    value: str | None = None
    """A button's choice: a move, a switch, a resignation, or the verb that the tutor held."""


class StudyGame(Control):
    """Review or Replay, under a finished game."""

    NAME = "play.review"
    key: str
    review_game: int | None = None
    """The game to review, for a kind that is reviewed by game. Without it, a replay opens."""


class PlayTheBot(Control):
    """The button that is offered in place of a game that cannot start."""

    NAME = "play.bot"
    kind: GameName
    points: int
    level: Level
    style: Style
    tutor: int | None = None
    casual: Literal["unrated", "cubeless"] | None = None


class Takeback(Control):
    """A request to take back the move that was made at this `version`, or the answer to it."""

    NAME = "play.takeback"
    key: str
    version: int
    action: Literal["ask", "allow", "refuse"]


def game_reply(
    game: Game, view: View, now: int, *, alone: bool = False, ping: int | None = None
) -> Reply:
    """Build a game's message. `alone` means that nobody else sees it. `ping` is the challenged."""
    if game.table is None:
        return _challenge_reply(game, ping)
    if game.stage == "over":
        return _result_reply(game, view)
    rows: tuple[Row, ...]
    if game.is_bots_turn:
        resume = Button("Continue", GameControl(game.id, game.version, "continue"))
        call, rows = "I am thinking…", ((resume, _more(game)),)
    else:
        call, rows = _call(game, now), _turn_rows(game, now, alone=alone)
    return _board_reply(game, view, _about_takebacks(game) + call, rows)


def _about_takebacks(game: Game) -> str:
    if asked := game.takebacks.asked:
        return f"{name(game, asked.seat)} asks to take back a move. Answer under More.\n"
    if refused := game.takebacks.refused:
        return f"{name(game, 1 - refused.seat)} has refused the takeback.\n"
    taken = game.takebacks.taken
    return f"{name(game, taken.seat)} has taken back a move.\n" if taken else ""


def _challenge_reply(game: Game, ping: int | None) -> Reply:
    press = partial(GameControl, game.id, game.version)
    accept = Button("Accept", press("accept"), "success")
    terms = f"**{game.title}**" + (f", with {time_limit(game)}" if game.hours else "")
    buttons: tuple[Button, ...]
    if all(game.players):
        waiting = next(seat for seat, p in enumerate(game.players) if p and p.pressed_at is None)
        challenged = mention(ping) if ping else name(game, waiting)
        text = f"{challenged}, {name(game, 1 - waiting)} challenges you: {terms}."
        decline = Button("Decline", press("decline"))
        buttons = (accept, decline, Button("Withdraw", press("withdraw")))
    else:
        host = name(game, int(game.players[0] is None))
        text = f"{host} is looking for an opponent: {terms}."
        buttons = (accept, Button("Withdraw", press("decline")))  # only the host has a seat
    if not game.rated:
        text += " It changes no rating, and a move can be taken back if you both agree."
    text += " The result counts for the event." * bool(game.event_id)
    text += f"\n-# The challenge is open for {CHALLENGE_HOURS} hours."
    return Reply(text, rows=(buttons,), replaces=True, pings=(ping,) if ping else ())


def call_off_reply(game: Game, user_id: int) -> Reply:
    """Say that this player has withdrawn their own challenge, or declined the other's."""
    player = next(player for player in game.players if player and player.user_id == user_id)
    did = "withdrawn" if player.pressed_at else "declined"
    text = f"**{game.title}**: {escape(player.user_name)} has {did} the challenge."
    return Reply(text, replaces=True)


def no_engine_reply(game: Game, level: Level) -> Reply:
    """Offer the games that the bot can play on a machine without the engine."""
    play = partial(PlayTheBot, points=1, level=level, style=game.style)
    play = partial(play, tutor=int(game.tutor), casual=None if game.rated else "unrated")
    return private_reply(
        "The backgammon engine cannot run on this bot's machine, so I cannot play backgammon. "
        "Add `opponent` to play it with a friend, or choose another game against me.",
        *(Button(k.title, play(k.name), "primary") for k in KINDS.values() if not k.needs_engine),
    )


def _board_reply(game: Game, view: View, call: str, rows: tuple[Row, ...]) -> Reply:
    """Draw the board of a game that has started, with this last line and these controls."""
    table = game.table
    assert table
    seats = (game.only_person, table.to_act, table.winner, 0)
    bottom = next(seat for seat in seats if seat is not None)
    seating = Seating([plain_name(game, seat) for seat in (0, 1)], bottom)
    return replace(table.show(_heading(game), call, view, rows, seating), replaces=True)


def _heading(game: Game) -> str:
    assert game.table
    sides = (f"{name(game, seat)} ({colour})" for seat, colour in enumerate(game.table.colours))
    return f"**{game.title}** · {' against '.join(sides)}"


def _call(game: Game, now: int) -> str:
    call = f"Your turn, {name(game, game.seat_on_turn)}."
    return f"{call} Your time is up." if game.is_overdue(now) else call + _due(game)


def _turn_rows(game: Game, now: int, *, alone: bool) -> tuple[Row, ...]:
    assert game.table
    press = partial(GameControl, game.id, game.version)
    choices, buttons = game.table.controls(press)
    if game.is_overdue(now):
        buttons += (Button(claim_label(game), press("claim"), "danger"),)
    elif game.may_be_opened and not alone:
        buttons += (Button("Play a person", press("open")),)
    return (*choices, (*buttons, _more(game)))


def _more(game: Game) -> Button:
    return Button("More", GameControl(game.id, game.version, "more"))


def _result_reply(game: Game, view: View) -> Reply:
    table = game.table
    assert table
    rematch = Button("Rematch", GameControl(game.id, game.version, "rematch"), "primary")
    buttons = [] if game.rematched else [rematch]
    if game.is_aborted:
        text = f"{_heading(game)}\n**The game is cancelled,** and does not count."
        return Reply(text, rows=(tuple(buttons),) if buttons else (), replaces=True)
    winner = table.winner
    call = "**A draw.**" if winner is None else f"**The winner is {name(game, winner)}.**"
    if table.has_moved(0) or table.has_moved(1):
        buttons += _study_buttons(game)
    if table.proof:
        buttons.append(_more(game))
    reply = _board_reply(game, view, call, (tuple(buttons),) if buttons else ())
    for seat, (before, after) in game.ratings.items():
        change = f"{after - before:+}" if after != before else "no change"
        reply = with_lines(reply, f"{name(game, seat)}'s rating is now {after} ({change}).")
    return replace(reply, files=(*reply.files, record(game)), fallback=reply.fallback or reply)


def _study_buttons(game: Game) -> list[Button]:
    replay, review = StudyGame(game.id), StudyGame(game.id, game.kind.reviewer.key_of(1))
    return [Button("Replay", replay)] * (replay != review) + [Button("Review", review)]


def advice_reply(game: Game, view: View, advice: Advice, verb: Verb, pressed: Verb) -> Reply:
    """Build the board with the tutor's warning. `verb` is the choice that it holds."""
    press = partial(GameControl, game.id, game.version)
    again = Button("Try again", press("undo" if verb == "confirm" else "stay"), "primary")
    last_row = (Button("Keep my choice", press("anyway", "b", verb)), _more(game))
    text = f"**Tutor:** {advice.cost}"
    if pressed == "hint":
        return advice.draw_best(f"{text} {advice.best}", view, ((again,), last_row))
    hint = Button("Show the best", press("hint", "b", verb))
    return _board_reply(game, view, text, ((again, hint), last_row))


def moved_reply(game: Game) -> Reply:
    """Build what takes the place of a board, once the game is shown in another message."""
    text = f"**{game.title}** · {name(game, 0)} against {name(game, 1)}"
    return Reply(f"{text}\n-# The board is now in another message.", rows=((_show_board(game),),))


def notice_reply(game: Game, notice: Notice) -> Reply:
    """Build a notice that a timer sends."""
    if notice == "takeback":
        return _takeback_notice(game)
    return _time_up_notice(game) if notice == "time-up" else _turn_notice(game)


def _takeback_notice(game: Game) -> Reply:
    asked, reader = game.takebacks.asked, game.reader_of("takeback")
    assert asked
    text = f"{mention(reader.user_id)}, {name(game, asked.seat)} asks to take back their last move "
    text += f"in **{game.title}**."
    if game.seat_on_turn == asked.seat:
        text += " That also takes back what you have played since."
    return Reply(text, rows=(takeback_answers(game.id, asked.version),), pings=(reader.user_id,))


def takeback_answers(key: str, version: int) -> tuple[Button, Button]:
    """Make the yes and the no to a request for a takeback."""
    allow = Button("Allow the takeback", Takeback(key, version, "allow"), "primary")
    return allow, Button("Refuse", Takeback(key, version, "refuse"))


def takeback_outcome(game: Game, text: str) -> Reply:
    """Build what takes the place of a request once it is over, in the channel or behind More."""
    return Reply(f"**{game.title}**: {text}", replaces=True)


def _turn_notice(game: Game) -> Reply:
    seat = game.seat_on_turn
    text = f"it is your turn in **{game.title}** against {name(game, 1 - seat)}.{_due(game)}"
    return _notice(game, seat, text)


def nudge_notice(game: Game) -> Reply:
    """Call the player on turn, because the other has asked."""
    seat = game.seat_on_turn
    text = f"{name(game, 1 - seat)} is waiting for your move in **{game.title}**.{_due(game)}"
    return _notice(game, seat, text)


def _time_up_notice(game: Game) -> Reply:
    seat, label = game.seat_on_turn, claim_label(game)
    text = f"{name(game, seat)}'s time is up in **{game.title}**. "
    text += f"You can {label.lower()}, or wait longer."
    claim = Button(label, GameControl(game.id, game.version, "claim"), "danger")
    return _notice(game, 1 - seat, text, claim)


def describe_notice(game: Game, notice: Notice) -> str:
    """Name a notice to its reader, for whom it could not be posted."""
    seat = game.seat_on_turn
    if notice == "takeback":
        return f"your opponent's request for a takeback in **{game.title}**"
    if notice == "time-up":
        return f"the notice that {name(game, seat)}'s time is up in **{game.title}**"
    return f"the notice that it is your turn in **{game.title}** against {name(game, 1 - seat)}"


def _notice(game: Game, seat: int, text: str, *more: Button) -> Reply:
    player = game.players[seat]
    assert player
    text = f"{mention(player.user_id)}, {text}"
    return Reply(text, rows=((_show_board(game), *more),), pings=(player.user_id,))


def _show_board(game: Game) -> Button:
    return Button("Show the board", GameControl(game.id, game.version, "board"), "primary")


def claim_label(game: Game) -> str:
    """Name what the waiting player can do once the other's time is up."""
    return "Claim the win" if game.has_moves else ABORT


def when_to_claim(game: Game) -> str:
    """Say from when the waiting player can end the game. Empty if there is no time limit."""
    return f"You can {claim_label(game).lower()} from {moment(game.due_at)}." if game.due_at else ""


def _due(game: Game) -> str:
    """Give the deadline as a sentence that follows another. Empty if there is none."""
    return f" Deadline: <t:{game.due_at}:R>." if game.due_at else ""


def time_limit(game: Game) -> str:
    """Describe a game's time limit, as in `48 hours for a move`."""
    assert game.hours
    return f"{counted(game.hours, 'hour')} for a move"


def name(game: Game, seat: int) -> str:
    """Give the name of a seat's player, escaped for a message."""
    return escape(plain_name(game, seat))


def plain_name(game: Game, seat: int) -> str:
    """Give the display name of a seat's player, or words for the bot or for nobody."""
    if player := game.players[seat]:
        return player.user_name
    if game.level:
        return f"the {game.level} bot"
    return "a former player" if game.table else "anyone"


def record(game: Game) -> File:
    """Write the file of a game that has started, with its players' names."""
    assert game.table
    return game.table.record([plain_name(game, seat) for seat in (0, 1)])
