"""The message that holds a game, the notices that call a player back, and their controls."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.core.controls import Control
from bot.core.markdown import escape, mention, moment
from bot.core.replies import Button, Choice, File, Menu, Reply, Row, private_update
from bot.core.styles import Style, View
from bot.features.kinds.table import Advice, Seating, Verb
from bot.features.play.game import CHALLENGE_HOURS, IDLE_DAYS, KEPT_DAYS, Game, Notice
from games.counts import counted
from games.levels import Level
from games.names import GameName

GONE = (
    f"This game has expired or was called off. A challenge lasts {CHALLENGE_HOURS} hours, and a "
    f"game {IDLE_DAYS} days after its last move. Start another with `/play`."
)
_ABORT = "Abort the game"
_MOST_LISTED = 15
_EXPIRY = {
    "challenge": f"-# A challenge expires after {CHALLENGE_HOURS} hours without an answer.",
    "playing": f"-# A game expires after {IDLE_DAYS} days without a move.",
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


class Switch(Control):
    """One of a table's options, on the private message of a player who is not on turn."""

    NAME = "play.switch"
    key: str
    value: str


class StudyGame(Control):
    """Review or Replay, under a finished game."""

    NAME = "play.review"
    key: str
    review_game: int | None = None
    """The game to review, for a kind that is reviewed by game. Without it, a replay opens."""


class PlayTheBot(Control):
    """The button that is offered where nobody could accept a challenge."""

    NAME = "play.bot"
    kind: GameName
    points: int
    level: Level
    style: Style


class PostGame(Control):
    """The menu of `/games`. Each value is a game's key."""

    NAME = "play.post"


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
        call, rows = "I am thinking…", ((resume,),)
    else:
        call, rows = _call(game, now), _turn_rows(game, now, alone=alone)
    if not (game.table.has_moved(0) and game.table.has_moved(1)) and (proof := game.table.proof):
        call += f"\n-# {proof}"
    return _board_reply(game, view, call, rows)


def _challenge_reply(game: Game, ping: int | None) -> Reply:
    press = partial(GameControl, game.id, game.version)
    cancel = Button("Cancel", press("decline"))
    terms = f"**{game.title}**" + (f", with {_time_limit(game)}" if game.hours else "")
    if all(game.players):
        waiting = next(seat for seat, p in enumerate(game.players) if p and p.pressed_at is None)
        challenged = mention(ping) if ping else name(game, waiting)
        text = f"{challenged}, {name(game, 1 - waiting)} challenges you: {terms}."
        buttons = (Button("Accept", press("accept"), "success"), replace(cancel, label="Decline"))
    else:
        host = name(game, int(game.players[0] is None))
        text = f"{host} is looking for an opponent: {terms}."
        buttons = (Button("Take the seat", press("accept"), "success"), cancel)
    text += f"\n-# The challenge is open for {CHALLENGE_HOURS} hours."
    return Reply(text, rows=(buttons,), replaces=True, ping=ping)


def _board_reply(game: Game, view: View, call: str, rows: tuple[Row, ...]) -> Reply:
    """Draw the board of a game that has started, with this last line and these controls."""
    table = game.table
    assert table
    seats = (game.only_person, table.to_act, table.winner, 0)
    bottom = next(seat for seat in seats if seat is not None)
    seating = Seating([_plain_name(game, seat) for seat in (0, 1)], bottom)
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
        buttons += (Button(_claim_label(game), press("claim"), "danger"),)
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
    reply = _board_reply(game, view, call, (tuple(buttons),) if buttons else ())
    return replace(reply, files=(*reply.files, record(game)), fallback=reply.fallback or reply)


def _study_buttons(game: Game) -> list[Button]:
    replay, review = StudyGame(game.id), StudyGame(game.id, game.kind.reviewer.key_of(1))
    return [Button("Replay", replay)] * (replay != review) + [Button("Review", review)]


def resignation_reply(game: Game, view: View, label: str, verb: Verb, value: str) -> Reply:
    """Build the board with only a yes and a no under it. Nothing is stored until the yes."""
    press = partial(GameControl, game.id, game.version)
    call = f"Do you really want to resign, {name(game, game.seat_on_turn)}?"
    if not game.has_moves:
        call, label = f"{call} You have not moved yet, so the game will not count.", _ABORT
    # The no is where Confirm was, so that a double tap does not resign.
    buttons = (
        Button("Keep playing", press("stay"), "primary"),
        Button(label, press("sure", verb, value), "danger"),
    )
    return _board_reply(game, view, call, (buttons,))


def advice_reply(game: Game, view: View, advice: Advice, verb: Verb, pressed: Verb) -> Reply:
    """Build the board with the tutor's warning. `verb` is the choice that it holds."""
    press = partial(GameControl, game.id, game.version)
    again = Button("Try again", press("undo" if verb == "confirm" else "stay"), "primary")
    play_on = Button("Play on", press("anyway", "b", verb))
    text = f"**Tutor:** {advice.cost}"
    if pressed == "hint":
        return advice.draw_best(f"{text} {advice.best}", view, ((again, play_on),))
    buttons = (again, Button("Show me", press("hint", "b", verb)), play_on)
    return _board_reply(game, view, text, (buttons,))


def options_reply(game: Game, view: View) -> Reply:
    """Build the board with what is behind More, for the player on turn."""
    assert game.table
    press = partial(GameControl, game.id, game.version)
    rows = game.table.options(press, game.seat_on_turn)
    return _board_reply(game, view, _terms(game), (*rows, (Button("Back", press("stay")),)))


def private_options_reply(game: Game, seat: int | None) -> Reply:
    """Build what is behind More for anybody else, which leaves the board as it is."""
    assert game.table

    def press(verb: Verb, detail: str | None = None, value: str | None = None) -> Switch:
        assert value
        return Switch(game.id, value)

    rows = () if seat is None else game.table.options(press, seat)
    return private_update(_terms(game), *rows)


def _terms(game: Game) -> str:
    assert game.table
    terms = f"A game expires after {IDLE_DAYS} days without a move."
    if game.due_at:
        terms = f"Each player has {_time_limit(game)}. After that, the other can claim the win."
    return f"{terms}\n-# {game.table.proof}" if game.table.proof else terms


def moved_reply(game: Game) -> Reply:
    """Build what takes the place of a board, once the game is shown in another message."""
    text = f"**{game.title}** · {name(game, 0)} against {name(game, 1)}"
    return Reply(f"{text}\n-# The board is now in another message.", rows=((_show_board(game),),))


def games_reply(
    found: Sequence[Game], results: Mapping[tuple[str, str], int], user_id: int, now: int
) -> Reply:
    """List somebody's open games and their record. `results` counts by kind and result."""
    lines, choices = [], []
    for game in found:
        seat = game.seat_of(user_id) or 0
        opponent, state = _plain_name(game, 1 - seat), _status(game, seat, now)
        lines.append(f"- {game.title} against {escape(opponent)}: {state}")
        choices.append(Choice(f"{game.title} against {opponent}", game.id, state))
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"The menu has {len(lines) - _MOST_LISTED} more."]
    lines += [_EXPIRY[stage] for stage in dict.fromkeys(game.stage for game in found)]
    if not found:
        lines.append("You have no open games. Start one with `/play`.")
    if results:
        lines.append(f"**Your record**, over {KEPT_DAYS} days")
    for kind in sorted({kind for kind, _ in results}):
        won, lost, drawn = (results.get((kind, result), 0) for result in ("won", "lost", "drawn"))
        draws = f", {drawn} drawn" if drawn else ""
        lines.append(f"- {kind.title()}: {won} won, {lost} lost{draws}")
    menu = Menu("Show a game here", PostGame(), tuple(choices))
    return Reply("\n".join(lines), rows=(menu,) if choices else (), private=True)


def _status(game: Game, seat: int, now: int) -> str:
    if game.table is None:
        player = game.players[seat]
        return (
            "waiting for an answer" if player and player.pressed_at else "waiting for your answer"
        )
    whose = "your" if game.table.to_act == seat else "their"
    return f"{whose} {'time is up' if game.is_overdue(now) else 'turn'} ({game.table.progress})"


def turn_notice(game: Game) -> Reply:
    """Call the player on turn: at half time, or when the other has moved in another channel."""
    seat = game.seat_on_turn
    text = f"it is your turn in **{game.title}** against {name(game, 1 - seat)}.{_due(game)}"
    return _notice(game, seat, text)


def nudge_notice(game: Game) -> Reply:
    """Call the player on turn, because the other has asked."""
    seat = game.seat_on_turn
    text = f"{name(game, 1 - seat)} is waiting for your move in **{game.title}**.{_due(game)}"
    return _notice(game, seat, text)


def time_up_notice(game: Game) -> Reply:
    """Tell the waiting player that the other's time is up."""
    seat, label = game.seat_on_turn, _claim_label(game)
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


def _show_board(game: Game) -> Button:
    return Button("Show the board", GameControl(game.id, game.version, "board"), "primary")


def _claim_label(game: Game) -> str:
    """Name what the waiting player can do once the other's time is up."""
    return "Claim the win" if game.has_moves else _ABORT


def when_to_claim(game: Game) -> str:
    """Say from when the waiting player can end the game. Empty if there is no time limit."""
    return (
        f"You can {_claim_label(game).lower()} from {moment(game.due_at)}." if game.due_at else ""
    )


def _due(game: Game) -> str:
    """Give the deadline as a sentence that follows another. Empty if there is none."""
    return f" Due <t:{game.due_at}:R>." if game.due_at else ""


def _time_limit(game: Game) -> str:
    """Describe a game's time limit, as in `48 hours for a move`."""
    assert game.hours
    return f"{counted(game.hours, 'hour')} for a move"


def name(game: Game, seat: int) -> str:
    """Give the name of a seat's player, escaped for a message."""
    return escape(_plain_name(game, seat))


def _plain_name(game: Game, seat: int) -> str:
    """Give the display name of a seat's player, or words for the bot or for nobody."""
    if player := game.players[seat]:
        return player.user_name
    if game.level:
        return f"the {game.level} bot"
    return "a former player" if game.table else "anyone"


def record(game: Game) -> File:
    """Write the file of a game that has started, with its players' names."""
    assert game.table
    return game.table.record([_plain_name(game, seat) for seat in (0, 1)])
