"""My match: a player's private view of an event, to play a match here or to report it."""

from dataclasses import replace
from functools import partial
from typing import Literal

from bot.chat.feature import Handlers
from bot.chat.request import Request, Upload, command_view
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.core.replies import MAX_CHOICES, Button, Field, Form, Menu, Reply, Row, private_update
from bot.features.boards.options import download, identified
from bot.features.events import games, replies, store
from bot.features.events.event import Event, opponent
from bot.features.events.replies import MyMatch, name, title
from bot.features.kinds.recording import FinalScore
from bot.features.kinds.registry import KINDS
from bot.features.play import board
from bot.features.play import store as play_store
from bot.features.play.game import DEFAULT_HOURS, Game, Player
from bot.features.replay.viewer import keep_file
from bot.storage.schema import new_key
from games.counts import counted
from games.errors import InputError
from games.tournaments import Match, Pair, Winner, knockout_places

handlers = Handlers()


class PlayHere(Control):
    """Challenges the opponent, or shows the game that the two have already."""

    NAME = "event.play"
    key: str
    first: int
    second: int


class OpenReportForm(Control):
    """I won, I lost or We drew."""

    NAME = "event.ask"
    key: str
    first: int
    second: int
    winner: Winner


class ReportForm(Control):
    """The form that reports a result, perhaps with a file."""

    NAME = "event.report"
    key: str
    first: int
    second: int
    winner: Winner


class AnswerReport(Control):
    """Confirm, Dispute, or the reporter's Take it back. It counts only for this `winner`."""

    NAME = "event.answer"
    key: str
    first: int
    second: int
    winner: Winner
    answer: Literal["confirm", "dispute", "retract"]


def _own_seed(request: Request, event: Event) -> int:
    """Find the caller's seed. Raises `RefusalError` for an onlooker."""
    if (seed := event.seed_of(request.user_id)) is None:
        raise RefusalError(f"You are not a player in {title(event)}.")
    return seed


def _check_open(request: Request, event: Event, pair: Pair) -> int:
    """Find the caller's seed. Raises `RefusalError` unless they have this match to play."""
    seed = _own_seed(request, event)
    if seed not in pair or pair not in event.to_play:
        raise RefusalError("This match is no longer open. Press **My match** to see how it stands.")
    return seed


@handlers.control
async def show_match(request: Request, pressed: MyMatch) -> Reply:
    """Show the caller's match. Raises `RefusalError` for an onlooker, or if the event is gone."""
    event = await store.change(request.services, request.guild_id, pressed.key)
    pair = replies.chosen_pair(request.chosen) if request.chosen else None
    return await _match_reply(request, event, pair)


async def _match_reply(request: Request, event: Event, pair: Pair | None, news: str = "") -> Reply:
    """Show one of the caller's matches: by default the oldest open one, or else the last."""
    seed = _own_seed(request, event)
    waiting = [each for each in event.to_play if seed in each]
    own = waiting + [
        each for each in reversed(event.matches) if seed in each and each not in waiting
    ]
    pair = pair if pair in own else next(iter(own), None)
    lines, rows = [news and f"**{news}**", title(event)], list[Row]()
    if pair:
        lines[-1] += f" · {replies.round_name(event, event.matches[pair][0])}"
        if pair in waiting:
            is_begun = await _game_of(request, event, pair) is not None
            lines += _open_lines(event, pair, seed, request.services.now())
            rows += _open_rows(event, pair, seed, is_begun=is_begun)
        else:
            lines.append(f"{replies.pair_line(event, pair)}.")
        rows.append(replies.study_buttons(event, pair))
    if not waiting:
        lines.append(_what_next(event, seed))
    elif others := len(set(waiting) - {pair}):
        lines.append(f"The menu has {others} more that you have yet to play.")
    if len(own) > 1:
        choices = tuple(replies.match_choice(event, each) for each in own[:MAX_CHOICES])
        rows.append(Menu("Your other matches", MyMatch(event.id), choices))
    return private_update("\n".join(filter(None, lines)), *filter(None, rows))


def _open_lines(event: Event, pair: Pair, seed: int, now: int) -> list[str]:
    due_at = event.pairing(pair).due_at or now
    deadline = f"Deadline: {moment(due_at)}"
    if due_at <= now:
        deadline += ". You can still play, until an organiser decides the match."
    return [
        f"You play **{name(event, opponent(pair, seed))}**: {event.kind.title_to(event.points)}.",
        deadline,
        replies.report_line(event, pair)
        or "-# A game here counts by itself. If you played elsewhere, report the result.",
    ]


def _open_rows(event: Event, pair: Pair, seed: int, *, is_begun: bool) -> list[Row]:
    pairing = event.pairing(pair)
    if pairing.reported:
        answer = partial(AnswerReport, event.id, *pair, pairing.reported)
        if pairing.reporter == seed:
            return [(Button("Take it back", answer("retract")),)]
        dispute = Button("Dispute", answer("dispute"), "danger", disabled=pairing.is_disputed)
        return [(Button("Confirm", answer("confirm"), "success"), dispute)]
    ask = partial(OpenReportForm, event.id, *pair)
    own: Winner = "first" if seed == pair[0] else "second"
    other: Winner = "second" if seed == pair[0] else "first"
    reports = [Button("I won", ask(own)), Button("I lost", ask(other))]
    reports += [Button("We drew", ask("draw"))] * event.has_draws
    play = Button(
        "Show the game" if is_begun else "Play here", PlayHere(event.id, *pair), "primary"
    )
    return [(play,), tuple(reports)]


def _what_next(event: Event, seed: int) -> str:
    if event.winner is not None:
        return f"The event is over. {name(event, event.winner)} has won it."
    if seed in event.withdrawn:
        return "An organiser has withdrawn you."
    if event.format == "league":
        if not event.has_more_rounds:
            return "You have played all your matches."
        has_bye = event.sitting_out(event.round - 1) == seed
        now = "You have a bye in this round" if has_bye else "You have no open match"
        return f"{now}. The next round begins by {moment(event.round_ends_at)}."
    if seed in knockout_places(event.rounds):
        return "You are out."
    return "Your next opponent is not known yet. I will ping you when they are."


async def _game_of(request: Request, event: Event, pair: Pair) -> str | None:
    async with request.database.read() as connection:
        return await games.game_of(connection, event, pair, request.services.now())


@handlers.control
async def play_here(request: Request, pressed: PlayHere) -> None:
    """Post the match's challenge or board. Raises `RefusalError` unless it is to be played."""
    services, pair = request.services, (pressed.first, pressed.second)
    async with services.one_at_a_time(pressed.id):  # both players may press at once
        event = await store.change(services, request.guild_id, pressed.key)
        seed = _check_open(request, event, pair)
        key = await _game_of(request, event, pair)
        if game := key and await play_store.load(services, key):
            await board.post(request, game)
            return
        own, other = board.caller(request), Player(*event.players[opponent(pair, seed)], None)
        players = (own, other) if seed == pair[0] else (other, own)
        style = (await command_view(request, None, "picture")).style
        game = Game(new_key(), event.kind, event.points, style, None, players, hours=DEFAULT_HOURS)
        # A rematch would look like the event's, and not count for it.
        await board.create(request, replace(game, event_id=event.id, rematched=True))
    await store.change(services, event.guild_id, event.id)  # the match may have ended meanwhile


@handlers.control
async def open_report_form(request: Request, pressed: OpenReportForm) -> Form:
    """Offer to add a file to a report."""
    hint = "It gives the score and a review. You can also submit without one."
    file = Field("file", "Match file", hint=hint, kind="file")
    claim = request.pressed and request.pressed.label
    return Form(f"Report: {claim or 'the result'}", ReportForm(*vars(pressed).values()), (file,))


@handlers.control
async def report(request: Request, sent: ReportForm) -> Reply:
    """Take a player's report.

    Raises `InputError` for a file of another match, and `RefusalError` unless the match is open.
    """
    services, pair = request.services, (sent.first, sent.second)
    score = replay_id = None
    if upload := request.uploads.get("file"):
        event = await store.change(services, request.guild_id, sent.key)
        _check_open(request, event, pair)
        try:
            score, replay_id = await _read(request, upload, event, Match(*pair, sent.winner))
        except InputError as error:
            advice = "I have reported nothing. Try again, with another file or with none."
            raise InputError(f"{error}\n{advice}") from error

    def make(event: Event) -> Event:
        seed = _check_open(request, event, pair)
        return event.reported(pair, seed, sent.winner, score, replay_id)

    event = await store.change(services, request.guild_id, sent.key, make)
    return await _match_reply(request, event, pair)


async def _read(
    request: Request, upload: Upload, event: Event, match: Match
) -> tuple[str | None, str]:
    """Store a match's file as a replay. Returns the score and the replay's key."""
    content = await download(request, upload)
    if (found := await identified(request, content)) is not event.kind.record_format:
        raise InputError(f"That file holds no whole game of {event.kind.title}.")
    replay, read = await keep_file(request, content, found, str(request.user_id))
    if read.score is None:
        raise InputError("That file must hold one match, played to its end.")
    _check_fits(read.score, event, match)
    points = sorted(read.score.points, reverse=match.winner == "first")
    return event.written_score(points), replay.id


def _check_fits(score: FinalScore, event: Event, match: Match) -> None:
    """Compare a file with a report. Names from elsewhere say something only if they are ours."""
    if score.kind != event.kind.name:
        raise InputError(
            f"That file has {KINDS[score.kind].title}, but this is {event.kind.title}."
        )
    if score.length != event.points:
        length = f"to {counted(score.length, 'point')}" if score.length else "for money"
        raise InputError(f"That match is {length}, but this one is to {event.points}.")
    (loser, low), (winner, high) = sorted(
        zip(score.players, score.points, strict=True), key=lambda each: each[1]
    )
    if (low == high) != (match.winner == "draw"):
        raise InputError(f"In that file, the game {'is' if low == high else 'is not'} a draw.")
    if match.pair and (seed := match.won_by) is not None:
        swapped = ((loser, seed), (winner, opponent(match.pair, seed)))
        if any(named.casefold() == event.name_of(own).casefold() for named, own in swapped):
            raise InputError(f"In that file, {escape(winner)} beat {escape(loser)}.")


@handlers.control
async def answer_report(request: Request, pressed: AnswerReport) -> Reply:
    """Confirm, dispute or retract the report that the button was made for.

    Raises `RefusalError` unless the match is open and has that report.
    """
    pair = pressed.first, pressed.second

    def make(event: Event) -> Event:
        seed, pairing = _check_open(request, event, pair), event.pairing(pair)
        is_reporter = pairing.reporter == seed
        if pairing.reported != pressed.winner or is_reporter != (pressed.answer == "retract"):
            raise RefusalError("The report has changed. Press **My match** to see how it stands.")
        if pressed.answer == "confirm":
            return event.decided(pair, pressed.winner)
        return event.disputed(pair) if pressed.answer == "dispute" else event.unreported(pair)

    event = await store.change(request.services, request.guild_id, pressed.key, make)
    news = {"confirm": "The result counts.", "dispute": "An organiser will settle it."}
    return await _match_reply(request, event, pair, news.get(pressed.answer, ""))
