"""`/challenge list` and `show`. A `name` that this server does not have raises `InputError`."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import replace

from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.markdown import escape, moment
from bot.core.replies import MAX_MESSAGE, Button, Reply
from bot.features.challenges import catalogue
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.controls import ListPage, StatementPage, Submit
from bot.features.challenges.feedback import cut
from bot.features.challenges.pages import paged
from bot.features.challenges.standings import leaders
from bot.features.challenges.statement import statement_files, statement_pages

_LEADERS = 10
_SUMMARY = 70


async def list_challenges(request: Request, page: int = 0) -> Reply:
    """A line for each challenge here, those that are assigned first."""
    known = await catalogue.entries(request.services.database, request.guild_id)
    pages = paged(
        f"- **{entry.name}**: {_summary(entry)} {due(entry)}".rstrip()
        for entry in sorted(known.values(), key=lambda entry: not entry.is_assigned)
    )
    page = min(page, len(pages) - 1)
    text = f"{pages[page]}\nRead one with `/challenge show`."
    if len(pages) == 1:
        return Reply(text, private=True)
    text += f"\n-# Page {page + 1} of {len(pages)}"
    return Reply(text, rows=(_turning(ListPage, page, len(pages)),), private=True)


def _summary(entry: Entry) -> str:
    return escape(cut(entry.summary.replace("`", "").replace("**", ""), _SUMMARY))


async def turn_list(request: Request, pressed: ListPage) -> Reply:
    """Previous or Next under the list."""
    return replace(await list_challenges(request, pressed.page), replaces=True)


async def show(request: Request, name: str) -> Reply:
    """A challenge's statement, for the caller alone."""
    entry = await catalogue.find(request.services.database, request.guild_id, name)
    return await post_statement(request, entry, private=True)


async def turn_statement(request: Request, pressed: StatementPage) -> Reply:
    """Previous or Next under a statement. Under a public one, it answers privately."""
    entry = await catalogue.find(request.services.database, request.guild_id, pressed.name)
    return replace(await post_statement(request, entry, pressed.page, private=True), replaces=True)


async def post_statement(request: Request, entry: Entry, page: int = 0, *, private: bool) -> Reply:
    """One page, with the Submit button. A function challenge is short, and is sent whole."""
    brief = await catalogue.brief_of(request.services.database, request.guild_id, entry)
    pages = await to_thread(statement_pages, brief)
    pages[0] = f"## {entry.name}\n{pages[0]}"
    submit = Button("Submit", Submit(entry.name), "primary")
    ending = [part for part in (due(entry), await leaderboard(request, entry)) if part]
    if brief.shape == "function":
        *first, last = paged([*pages, *ending], size=MAX_MESSAGE)
        for text in first:
            await request.conversation.show(Reply(text, private=private))
        return Reply(last, rows=((submit,),), private=private)
    page = min(page, len(pages) - 1)
    row: tuple[Button, ...] = (submit,)
    if len(pages) > 1:
        ending.append(f"-# Page {page + 1} of {len(pages)}")
        row += _turning(lambda number: StatementPage(entry.name, number), page, len(pages))
    reply = Reply("\n".join([pages[page], *ending]), rows=(row,), private=private)
    files = statement_files(brief) if page == len(pages) - 1 else ()
    return replace(reply, files=files, fallback=reply) if files else reply


def _turning(control: Callable[[int], Control], page: int, count: int) -> tuple[Button, ...]:
    steps = {"Previous": page - 1, "Next": page + 1}
    return tuple(Button(label, control(to)) for label, to in steps.items() if 0 <= to < count)


async def leaderboard(request: Request, entry: Entry) -> str:
    """Nothing unless it is scored, and somebody here has passed."""
    if not (entry.is_scored and request.guild_id):
        return ""
    database = request.services.database
    best = await leaders(
        database, request.guild_id, entry.name, top=_LEADERS, including=request.user_id
    )
    lines = [
        f"{leader.place}\\. {escape(leader.user_name)}: {leader.cost:,}"
        + lateness(leader.submitted_at, entry)
        for leader in best
    ]
    return "\n".join(["**Leaderboard**", *lines]) if lines else ""


def lateness(submitted_at: int, entry: Entry) -> str:
    """` (late)`, or nothing."""
    return " (late)" if entry.is_late(submitted_at) else ""


def due(entry: Entry) -> str:
    """Its deadline, or that it is assigned without one, or nothing."""
    if entry.deadline is None:
        return "Assigned." if entry.is_assigned else ""
    return f"Due {moment(entry.deadline)}."
