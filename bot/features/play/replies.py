"""The message that holds a game, the notices that call a player back, and their controls."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core.controls import Control
from bot.core.markdown import escape, mention
from bot.core.replies import Button, File, Reply, Row
from bot.core.styles import Style, View
from bot.features.kinds.table import Seating, Verb
from bot.features.play.game import CHALLENGE_HOURS, IDLE_DAYS, Game, Notice
from games.counts import counted
from games.levels import Level

GONE = (
    f"This game has expired or was called off. A challenge lasts {CHALLENGE_HOURS} hours, and a "
    f"game {IDLE_DAYS} days after its last move. Start another with `/play`."
)
_ABORT = "Abort the game"


@dataclass(frozen=True)
class GameControl(Control):
    """Any control on a game. It counts only while the game is still at this `version`."""

    NAME = "play"
    key: str
    version: int
    verb: Verb
    detail: str | None = None
    """Only tells two controls with the same verb apart."""
    value: str | None = None
    """What a button chooses: a move, a switch, a resignation, or the verb that the tutor held."""


@dataclass(frozen=True)
class Switch(Control):
    """One of a table's options, on the private message of a player who is not on turn."""

    NAME = "play.switch"
    key: str
    value: str


@dataclass(frozen=True)
class StudyGame(Control):
    """Review or Replay, under a finished game."""

    NAME = "play.review"
    key: str
    review_game: int | None = None
    """For a kind that is reviewed by game. Without it, such a kind opens as a replay."""


@dataclass(frozen=True)
class PlayTheBot(Control):
    """Starts a game where nobody could accept a challenge. `kind` is a key of `KINDS`."""

    NAME = "play.bot"
    kind: str
    points: int
    level: Level
    style: Style


@dataclass(frozen=True)
class PostGame(Control):
    """The menu of `/games`. Each value is a game's key."""

    NAME = "play.post"


def game_reply(
    game: Game, view: View, now: int, *, alone: bool = False, ping: int | None = None
) -> Reply:
    """`alone` is for a place where nobody else could take a seat. `ping` is the challenged."""
    if game.table is None:
        return _challenge_reply(game, ping)
    if game.stage == "over":
        return _result_reply(game, view)
    rows: tuple[Row, ...]
    if game.is_bots_turn:
        go_on = Button("Continue", GameControl(game.id, game.version, "continue"))
        call, rows = "I am thinking…", ((go_on,),)
    else:
        call, rows = _call(game, now), _turn_rows(game, now, alone=alone)
    if not (game.table.has_moved(0) and game.table.has_moved(1)) and (proof := game.table.proof):
        call += f"\n-# {proof}"
    return board_reply(game, view, call, rows)


def board_reply(game: Game, view: View, call: str, rows: tuple[Row, ...]) -> Reply:
    """The board of a game that has begun, with this last line and these controls."""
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


def claim_label(game: Game) -> str:
    """What the waiting player can do once the other's time is up."""
    return "Claim the win" if game.has_moves else _ABORT


def _call(game: Game, now: int) -> str:
    call = f"Your turn, {name(game, game.seat_on_turn)}."
    return f"{call} Your time is up." if game.is_overdue(now) else call + due(game)


def due(game: Game) -> str:
    """A sentence on the deadline, to follow another. Empty if there is none."""
    return f" Due <t:{game.due_at}:R>." if game.due_at else ""


def _turn_rows(game: Game, now: int, *, alone: bool) -> tuple[Row, ...]:
    assert game.table
    press = partial(GameControl, game.id, game.version)
    choices, buttons = game.table.controls(press)
    if game.is_overdue(now):
        buttons += (Button(claim_label(game), press("claim"), "danger"),)
    elif not game.level:
        buttons += (Button("Nudge", press("nudge")),)
    elif not (game.table.has_moved(game.seat_on_turn) or game.tutor or alone):
        buttons += (Button("Open the seat to anyone", press("open")),)
    return (*choices, (*buttons, Button("More", press("more"))))


def _result_reply(game: Game, view: View) -> Reply:
    table = game.table
    assert table
    rematch = Button("Rematch", GameControl(game.id, game.version, "rematch"), "primary")
    buttons = [] if game.rematched else [rematch]
    if game.is_aborted:
        text = f"{_heading(game)}\n**Aborted.** It does not count, since it was not played."
        return Reply(text, rows=(tuple(buttons),) if buttons else (), replaces=True)
    winner = table.winner
    call = "**A draw.**" if winner is None else f"**The winner is {name(game, winner)}.**"
    if table.has_moved(0) or table.has_moved(1):
        buttons += _study_buttons(game)
    reply = board_reply(game, view, call, (tuple(buttons),) if buttons else ())
    return replace(reply, files=(*reply.files, record(game)), fallback=reply.fallback or reply)


def _study_buttons(game: Game) -> list[Button]:
    replay, review = StudyGame(game.id), StudyGame(game.id, game.kind.reviewer.key_of(1))
    return [Button("Replay", replay)] * (replay != review) + [Button("Review", review)]


def resignation_reply(game: Game, view: View, label: str, verb: Verb, value: str) -> Reply:
    """The board, with only a yes and a no under it. Nothing is stored until the yes."""
    press = partial(GameControl, game.id, game.version)
    call = f"Do you really want to resign, {name(game, game.seat_on_turn)}?"
    if not game.has_moves:
        call, label = f"{call} You have not moved yet, so the game will not count.", _ABORT
    # The no takes Confirm's place, where a thumb is used to going.
    buttons = (
        Button("Keep playing", press("stay"), "primary"),
        Button(label, press("sure", verb, value), "danger"),
    )
    return board_reply(game, view, call, (buttons,))


def _challenge_reply(game: Game, ping: int | None) -> Reply:
    press = partial(GameControl, game.id, game.version)
    cancel = Button("Cancel", press("decline"))
    terms = f"**{game.title}**" + (f", with {time_limit(game)}" if game.hours else "")
    if all(game.players):
        waiting = next(seat for seat, p in enumerate(game.players) if p and p.pressed_at is None)
        challenged = mention(ping) if ping else name(game, waiting)
        text = f"{challenged}, {name(game, 1 - waiting)} challenges you: {terms}."
        buttons = (Button("Accept", press("accept"), "success"), replace(cancel, label="Decline"))
    else:
        host = name(game, int(game.players[0] is None))
        text = f"{host} is looking for an opponent: {terms}."
        buttons = (Button("Take the seat", press("accept"), "success"), cancel)
    text += f"\n-# The offer stands for {CHALLENGE_HOURS} hours."
    return Reply(text, rows=(buttons,), replaces=True, ping=ping)


def moved_reply(game: Game) -> Reply:
    """Build what takes the place of a board, once the game is shown in another message."""
    text = f"**{game.title}** · {name(game, 0)} against {name(game, 1)}"
    return Reply(f"{text}\n-# The board is now in another message.", rows=((_show_board(game),),))


def _show_board(game: Game) -> Button:
    return Button("Show the board", GameControl(game.id, game.version, "board"), "primary")


def time_limit(game: Game) -> str:
    """Such as `48 hours for a move`, for a game that has one."""
    assert game.hours
    return f"{counted(game.hours, 'hour')} for a move"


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


def reminder(game: Game) -> Reply:
    """For the player on turn: at half time, or when the other has moved in another channel."""
    seat = game.seat_on_turn
    text = f"it is your turn in **{game.title}** against {name(game, 1 - seat)}.{due(game)}"
    return _notice(game, seat, text)


def nudge(game: Game) -> Reply:
    """For the player on turn, from the other."""
    seat = game.seat_on_turn
    text = f"{name(game, 1 - seat)} is waiting for your move in **{game.title}**.{due(game)}"
    return _notice(game, seat, text)


def time_is_up(game: Game) -> Reply:
    """For the player who has been waiting."""
    seat, label = game.seat_on_turn, claim_label(game)
    text = f"{name(game, seat)}'s time is up in **{game.title}**. {label}, or wait longer."
    claim = Button(label, GameControl(game.id, game.version, "claim"), "danger")
    return _notice(game, 1 - seat, text, claim)


def describe_notice(game: Game, notice: Notice) -> str:
    """Name a notice to its reader, for whom it could not be posted."""
    seat = game.seat_on_turn
    if notice == "time-up":
        return f"the notice that {name(game, seat)}'s time is up in **{game.title}**"
    return f"the notice that it is your turn in **{game.title}** against {name(game, 1 - seat)}"


def _notice(game: Game, seat: int, text: str, *more: Button) -> Reply:
    player = game.players[seat]
    assert player
    text = f"{mention(player.user_id)}, {text}"
    return Reply(text, rows=((_show_board(game), *more),), ping=player.user_id)
