"""A challenge's statement as a message, for those who may read it."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.core.replies import MAX_MESSAGE, Button, File, Reply
from bot.features.challenges import catalogue, people
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.controls import StatementPage, Submit
from bot.features.challenges.pages import paged
from bot.features.challenges.people import Person
from bot.features.challenges.results import lateness
from bot.features.challenges.standings import leaders
from bot.features.challenges.statement import statement_files, statement_pages
from bot.features.challenges.turning import turning

JOIN_FIRST = "If you have not told me who you are, do so with `/challenge join`."
_LEADERS = 10


async def readable(request: Request, name: str) -> tuple[Entry, Person]:
    """A challenge and the caller.

    Raises `InputError` for a name that this server lacks, and `RefusalError` before it opens.
    """
    entry = await catalogue.find(request.services.database, request.guild_id, name)
    person = await people.caller(request)
    if person.can_read(entry, request.received_at):
        return entry, person
    if (dates := person.dates(entry)) and dates.opens_at:
        raise RefusalError(f"**{entry.name}** opens {moment(dates.opens_at)}.")
    advice = "" if person.listing else f" {JOIN_FIRST}"
    raise RefusalError(f"**{entry.name}** is set for sections, and is not open to you yet.{advice}")


async def post_statement(
    request: Request, entry: Entry, dates: str, page: int = 0, *, private: bool
) -> Reply:
    """One page, with `dates` under it. A function challenge is short, and is sent whole."""
    brief = await catalogue.brief_of(request.services.database, request.guild_id, entry)
    pages = await to_thread(statement_pages, brief)
    pages[0] = f"## {entry.name}\n{pages[0]}"
    submit = Button("Submit", Submit(entry.name), "primary")
    ending = [part for part in (dates, await leaderboard(request, entry)) if part]
    row: tuple[Button, ...] = (submit,)
    files: tuple[File, ...] = ()
    if brief.shape != "function":
        page, count = min(page, len(pages) - 1), len(pages)
        ending += [f"-# Page {page + 1} of {count}"] if count > 1 else []
        row += turning(lambda number: StatementPage(entry.name, number), page, count)
        pages, files = [pages[page]], statement_files(brief) if page == count - 1 else ()
    *first, last = paged([*pages, *ending], size=MAX_MESSAGE)
    for text in first:
        await request.conversation.show(Reply(text, private=private))
    reply = Reply(last, rows=(row,), private=private)
    return replace(reply, files=files, fallback=reply) if files else reply


def read_button(name: str) -> tuple[Button, ...]:
    """It shows the statement privately, to those for whom it has opened."""
    return (Button("Read it", StatementPage(name, 0), "primary"),)


async def leaderboard(request: Request, entry: Entry) -> str:
    """Nothing unless it is scored, and somebody here has passed."""
    if not (entry.is_scored and request.guild_id):
        return ""
    database, guild_id = request.services.database, request.guild_id
    best = await leaders(database, guild_id, entry.name, top=_LEADERS, including=request.user_id)
    who = await people.members(database, guild_id, [leader.user_id for leader in best])
    lines = [
        f"{leader.place}\\. {escape(leader.user_name)}: {leader.cost:,}"
        + lateness(leader.submitted_at, entry, who[leader.user_id])
        for leader in best
    ]
    return "\n".join(["**Leaderboard**", *lines]) if lines else ""
