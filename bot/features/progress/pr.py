"""The PR screens of `/games`: the chart, the matches that count, and the names that I recognise."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.chat.feature import Handlers
from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.markdown import escape
from bot.core.pages import page_of
from bot.core.replies import Button, Choice, File, Menu, Reply, private_update
from bot.core.tables import name_table, shortened
from bot.features.progress import store
from bot.features.progress.replies import BACK, PAGE, ShowPr, list_reply
from bot.features.progress.store import Counted
from bot.features.replay import profile
from bot.features.replay import store as replay_store
from bot.features.replay.replies import (
    StartReview,
    cost_table,
    matches_counted,
    pr_line,
    written_pr,
)
from games.backgammon.match.performance import total
from games.counts import counted

handlers = Handlers()

_TO_PR = Button("Back", ShowPr())
_NO_MATCHES = (
    "**No match counts for your error rate (PR) yet.**\n"
    "- Press **Review** after a game of backgammon here.\n"
    "- Or send a match to `/replay`, or a zip of up to 50. Under the review, press your name and "
    "then **This is me**."
)


class ListMatches(Control):
    """A page of the matches that count."""

    NAME = "games.matches"
    page: int


class PickMatch(Control):
    """The menu on that page. A value is a match's key."""

    NAME = "games.match"
    page: int


class RemoveMatch(Control):
    """The button that stops a match from counting, and leads back to that page."""

    NAME = "games.remove"
    key: str
    page: int


class ListNames(Control):
    """A page of the names that are recognised, with one name on each."""

    NAME = "games.names"
    page: int


class ForgetName(Control):
    """The buttons that stop a name from being recognised."""

    NAME = "games.forget"
    key: str
    matches: Literal["keep", "remove"]


@handlers.control
async def show_pr(request: Request, _: ShowPr) -> Reply:
    """Show the presser's PR over time, and where their equity goes."""
    found = await store.counted_matches(request.database, request.user_id)
    has_names = bool(await profile.known_names(request.database, request.user_id))
    buttons = (
        Button("Matches", ListMatches(0), disabled=not found),
        Button("Names", ListNames(0), disabled=not has_names),
        BACK,
    )
    if not found:
        return private_update(_NO_MATCHES, buttons)
    return await to_thread(_pr_reply, found, buttons)


def _pr_reply(found: Sequence[Counted], buttons: tuple[Button, ...]) -> Reply:
    from renderers.pr_chart import RECENT, pr_chart  # text must not wait for Pillow

    tallies = [each.tallies for each in found]
    decisions = counted(total(tallies).decisions, "decision")
    lines = [f"**Your {matches_counted(len(found))}**, with {decisions}", pr_line(tallies)]
    if len(found) > RECENT:
        lines.append(f"The last {RECENT}: {pr_line(tallies[-RECENT:])}")
    text = private_update("\n".join([*lines, cost_table(tallies)]), buttons)
    alt = (
        f"Chart of your PR for checker play and the cube, over {matches_counted(len(found))} "
        f"from {found[0].day} to {found[-1].day}."
    )
    chart = File("pr.png", pr_chart([(each.day, each.tallies) for each in found]), alt)
    return replace(text, files=(chart,), fallback=text)


@handlers.control
async def list_matches(request: Request, at: ListMatches) -> Reply:
    """Show a page of the presser's matches, the latest first."""
    if not (found := await store.counted_matches(request.database, request.user_id)):
        return await show_pr(request, ShowPr())
    page = page_of(found[::-1], at.page, PAGE)
    rows = [(str(each.day), written_pr([each.tallies]), each.opponent) for each in page.items]
    choices = tuple(
        Choice(f"{day} against {shortened(opponent, 40)}", each.id, f"PR {pr}")
        for each, (day, pr, opponent) in zip(page.items, rows, strict=True)
    )
    lines = ["**The matches in your PR**", name_table(["Date", "PR", "Against"], rows)]
    menu = Menu("Show or remove a match", PickMatch(page.index), choices)
    return list_reply(page, ListMatches, lines, menu, back=_TO_PR)


@handlers.control
async def pick_match(request: Request, used: PickMatch) -> Reply:
    """Show one match's figures, with its review while that is stored."""
    found = await store.counted_matches(request.database, request.user_id)
    if not (match := next((each for each in found if each.id == request.chosen), None)):
        return await list_matches(request, ListMatches(used.page))
    length = f"to {counted(match.length, 'point')}" if match.length else "for money"
    title = f"**Against {escape(match.opponent)}** {length}, {match.day}"
    has_replay = await replay_store.is_kept(request.database, match.replay_id)
    buttons = (
        *([Button("Review", StartReview(match.replay_id))] if has_replay else []),
        Button("Remove from my PR", RemoveMatch(match.id, used.page), "danger"),
        Button("Back", ListMatches(used.page)),
    )
    lines = [title, pr_line([match.tallies]), cost_table([match.tallies])]
    return private_update("\n".join(lines), buttons)


@handlers.control
async def remove_match(request: Request, pressed: RemoveMatch) -> Reply:
    """Stop counting a match, and show the others."""
    await profile.remove(request.database, request.user_id, [pressed.key])
    return _after("I removed the match.", await list_matches(request, ListMatches(pressed.page)))


@handlers.control
async def list_names(request: Request, at: ListNames) -> Reply:
    """Show one of the presser's names, with the ways to undo it."""
    if not (known := await profile.known_names(request.database, request.user_id)):
        return await show_pr(request, ShowPr())
    page = page_of(known, at.page)
    ((key, name, count),) = page.items
    lines = [
        f"I recognise **{escape(name)}** as you in files that you send.",
        f"Your PR has {matches_counted(count)} from files with this name.",
    ]
    buttons = [Button("Forget the name", ForgetName(key, "keep"))]
    if count:
        label = f"Forget it and remove {matches_counted(count)}"
        buttons.append(Button(label, ForgetName(key, "remove"), "danger"))
    reply = list_reply(page, ListNames, lines, back=_TO_PR)
    return replace(reply, rows=(tuple(buttons), *reply.rows))


@handlers.control
async def forget_name(request: Request, pressed: ForgetName) -> Reply:
    """Stop recognising a name, and show the others."""
    removes = pressed.matches == "remove"
    await profile.forget(request.database, request.user_id, pressed.key, with_matches=removes)
    news = f"I forgot the name, and {'removed' if removes else 'kept'} its matches."
    return _after(news, await list_names(request, ListNames(0)))


def _after(news: str, reply: Reply) -> Reply:
    fallback = reply.fallback and _after(news, reply.fallback)
    return replace(reply, text=f"{news}\n{reply.text}", fallback=fallback)
