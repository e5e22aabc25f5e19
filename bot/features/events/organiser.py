"""Manage: an organiser decides matches, withdraws players, and moves or cancels an event."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.chat.feature import Handlers
from bot.chat.posting import PostRefusedError
from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.markdown import moment
from bot.core.pages import page_of
from bot.core.replies import MAX_CHOICES, Button, Choice, Menu, Reply, Row, private_update, with_row
from bot.features.club.organisers import check_organiser
from bot.features.events import replies, store
from bot.features.events.event import Event
from bot.features.events.replies import Manage, name, title
from bot.storage.schema import new_key
from games.tournaments import Pair, Winner


async def check(request: Request) -> None:
    """Guard every control of a file. Raises as `check_organiser` does."""
    check_organiser(request)


handlers = Handlers(check)


class Rule(Control):
    """Gives a match a result, or with no `winner` voids it. `seen` is its result until then."""

    NAME = "event.rule"
    key: str
    first: int
    second: int
    seen: str
    how: Literal["played", "walkover", "void"]
    winner: Winner | None = None


class Players(Control):
    """A page of the players. As its menu, each value is a player's ID."""

    NAME = "event.players"
    key: str
    page: int | None = None


class Withdraw(Control):
    """The yes to withdrawing a player, or to bringing one back."""

    NAME = "event.withdraw"
    key: str
    user_id: int
    action: Literal["out", "in"]


class MoveHere(Control):
    """Posts the event's message anew in this channel, where its notices then go too."""

    NAME = "event.move"
    key: str


class CancelEvent(Control):
    """Asks whether to cancel the event, or is the yes."""

    NAME = "event.cancel"
    key: str
    step: Literal["ask", "yes"]


async def _current(request: Request, key: str) -> Event:
    return await store.change(request.services, request.guild_id, key)


@handlers.control
async def manage(request: Request, used: Manage) -> Reply:
    """Show the list of matches, or the chosen one. Raises `RefusalError` if the event is gone."""
    event, now = await _current(request, used.key), request.services.now()
    if used.page is None:
        return match_reply(event, replies.chosen_pair(request.chosen), now)
    return overview_reply(event, used.page, now)


def overview_reply(event: Event, index: int, now: int, news: str = "") -> Reply:
    """List an event's matches: the disputed, the other open ones, and then the latest results."""
    waiting = sorted(event.to_play, key=lambda pair: not event.pairing(pair).is_disputed)
    decided = [pair for pair, (_, match) in reversed(event.matches.items()) if match.winner]
    page = page_of([*waiting, *decided], index, MAX_CHOICES)
    pairings = [event.pairing(pair) for pair in waiting]
    late = sum((each.due_at or now) <= now for each in pairings)
    disputed = sum(each.is_disputed for each in pairings)
    state = f"To play: {len(waiting)}. Late: {late}. Disputed: {disputed}."
    if not event.size:
        state = "It has not started."
    elif event.winner is not None:
        state = f"{name(event, event.winner)} has won it. You can still correct a result."
    choices = tuple(replies.match_choice(event, pair) for pair in page.items)
    menu = Menu("Decide or correct a match", Manage(event.id), choices)
    lines = (news and f"**{news}**", title(event), state)
    buttons = [Button("Withdraw a player", Players(event.id, 0))] * bool(event.players)
    buttons.append(Button("Post it here", MoveHere(event.id)))
    buttons += [Button("Cancel the event", CancelEvent(event.id, "ask"))] * (event.winner is None)
    return with_row(page.reply(partial(Manage, event.id), *lines, menus=[menu]), tuple(buttons))


def match_reply(event: Event, pair: Pair, now: int, news: str = "") -> Reply:
    """Show a match with every result that an organiser can give it."""
    pairing, back = event.pairing(pair), Button("Back", Manage(event.id, 0), "primary")
    lines = [news and f"**{news}**", title(event), f"{replies.pair_line(event, pair)}."]
    if due_at := pairing.due_at:
        lines.append(f"The deadline {'was' if due_at <= now else 'is'} {moment(due_at)}.")
    lines.append(replies.report_line(event, pair))
    if pair not in event.matches:
        lines.append("This match is no longer in the bracket.")
    rows: list[Row] = []
    if pair in event.matches or pairing.rated_id:
        lines.append("-# A walkover is not rated. A void match is played again.")
        rows = _rulings(event, pair)
    last = (*replies.study_buttons(event, pair), back)
    return private_update("\n".join(filter(None, lines)), *filter(None, rows), last)


def _rulings(event: Event, pair: Pair) -> list[Row]:
    pairing, rule = event.pairing(pair), partial(Rule, event.id, *pair, _state(event, pair))
    first, second = (event.short_names[seed] for seed in pair)
    sides: dict[Winner, str] = {"first": first, "second": second}
    played = [Button(f"{own} won", rule("played", side)) for side, own in sides.items()]
    played += [Button("Draw", rule("played", "draw"))] * event.has_draws
    walkovers = [
        Button(f"Walkover for {own}", rule("walkover", side)) for side, own in sides.items()
    ]
    others = [Button("Both lose", rule("walkover", "neither"))] * (event.format == "league")
    others += [Button("Void", rule("void"), "danger")] * bool(pairing.winner or pairing.reported)
    return [tuple(played), tuple(walkovers), tuple(others)]


def _state(event: Event, pair: Pair) -> str:
    """Name a match's result, so that no button overwrites one that its presser has not seen."""
    if winner := event.match(pair).winner:
        return winner + "-walkover" * event.is_walkover(pair)
    return "open" if pair in event.matches else "gone"


@handlers.control
async def rule(request: Request, pressed: Rule) -> Reply:
    """Decide a match, unless it has changed. Raises `RefusalError` if the event is gone."""
    pair, news = (pressed.first, pressed.second), "Done."

    def make(event: Event) -> Event:
        nonlocal news
        if _state(event, pair) == pressed.seen:
            return event.ruled(pair, pressed.winner, is_walkover=pressed.how == "walkover")
        news = "The match has changed, so I did not do that."
        return event

    event = await store.change(request.services, request.guild_id, pressed.key, make)
    return match_reply(event, pair, request.services.now(), news)


@handlers.control
async def list_players(request: Request, used: Players) -> Reply:
    """List the players, or ask about the chosen one. Raises `RefusalError` if the event is gone."""
    event, back = await _current(request, used.key), Button("Back", Manage(used.key, 0), "primary")
    if request.chosen and (seed := event.seed_of(user_id := int(request.chosen))) is not None:
        if seed in event.withdrawn:
            text = f"Bring {name(event, seed)} back? Their walkovers become open matches again."
            return private_update(
                text, (back, Button("Bring back", Withdraw(used.key, user_id, "in")))
            )
        text = f"Withdraw {name(event, seed)}?"
        text += " Their results stay, and their other matches are walkovers." * bool(event.size)
        return private_update(
            text, (back, Button("Withdraw", Withdraw(used.key, user_id, "out"), "danger"))
        )
    by_name = sorted(event.players.items(), key=lambda each: each[1].user_name.casefold())
    page = page_of(by_name, used.page or 0, MAX_CHOICES)
    choices = tuple(
        Choice(own.user_name, str(own.user_id), "Withdrawn" if seed in event.withdrawn else None)
        for seed, own in page.items
    )
    menu = Menu("Choose a player", Players(event.id), choices)
    lines = (title(event), "Whom do you want to withdraw?")
    return with_row(page.reply(partial(Players, event.id), *lines, menus=[menu]), (back,))


@handlers.control
async def withdraw(request: Request, pressed: Withdraw) -> Reply:
    """Withdraw a player or bring one back. Raises `RefusalError` if the event is gone."""

    def make(event: Event) -> Event:
        return event.with_withdrawal(pressed.user_id, is_out=pressed.action == "out")

    event = await store.change(request.services, request.guild_id, pressed.key, make)
    return overview_reply(event, 0, request.services.now(), "Done.")


@handlers.control
async def move_here(request: Request, pressed: MoveHere) -> Reply:
    """Move an event. Raises `RefusalError` if it is gone, or the bot cannot post here."""
    if request.why_no_posts:
        raise RefusalError(request.why_no_posts)
    services, before = request.services, await _current(request, pressed.key)
    move = partial(replace, channel_id=request.channel_id, message_id=None, post_key=new_key())
    event = await store.change(services, request.guild_id, pressed.key, move)
    if before.message_id:
        moved = Reply(f"{title(event)} is now in a newer message, in <#{event.channel_id}>.")
        with suppress(PostRefusedError, ConnectionError):  # its buttons would still work
            await services.channels.edit(before.channel_id, before.message_id, moved)
    return overview_reply(event, 0, services.now(), "It goes on in this channel.")


@handlers.control
async def cancel_event(request: Request, pressed: CancelEvent) -> Reply:
    """Ask, and then cancel. Raises `RefusalError` if the event is gone or over."""
    if pressed.step == "yes":
        event = await store.change(request.services, request.guild_id, pressed.key, Event.cancelled)
        return private_update(f"{title(event)} is cancelled.")
    event = await _current(request, pressed.key)
    buttons = (
        Button("Keep it", Manage(event.id, 0), "primary"),
        Button("Cancel the event", CancelEvent(event.id, "yes"), "danger"),
    )
    text = f"Cancel {title(event)}? You cannot undo this. The matches so far stay rated."
    return private_update(text, buttons)
