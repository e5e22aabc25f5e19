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
from bot.storage.database import Database

JOIN_FIRST = "I know your section once you have used `/challenge join` and a teacher confirms it."
_LEADERS = 10


async def readable(request: Request, name: str) -> tuple[Entry, Person]:
    """A challenge and the caller.

    Raises `InputError` for a name that they cannot know, and `not_open`'s error before it opens.
    """
    known = await catalogue.entries(request.services.database, request.guild_id)
    person = await people.caller(request)
    entry = catalogue.pick(person.known_to_them(known), name)
    if not person.can_read(entry, request.received_at):
        raise not_open(entry, person, request.received_at)
    return entry, person


def not_open(entry: Entry, person: Person, now: int) -> RefusalError:
    """Says when it opens for them, or else why that is not known."""
    if (dates := person.dates(entry)) and dates.opens_at and not dates.has_opened(now):
        return RefusalError(f"**{entry.name}** opens {moment(dates.opens_at)}.")
    advice = "" if person.listing else f" {JOIN_FIRST}"
    return RefusalError(
        f"**{entry.name}** is set for sections, and is not open to you yet.{advice}"
    )


async def statement(
    database: Database, guild_id: int, entry: Entry, dates: str, page: int = 0, reader: int = 0
) -> list[Reply]:
    """The messages for one page, with `dates` under it. They are private if it has a `reader`.

    A function challenge is short, and is sent whole.
    """
    brief = await catalogue.brief_of(database, guild_id, entry)
    pages = await to_thread(statement_pages, brief)
    pages[0] = f"## {entry.name}\n{pages[0]}"
    submit = Button("Submit", Submit(entry.name), "primary")
    ending = list(filter(None, [dates, await leaderboard(database, guild_id, entry, reader)]))
    row: tuple[Button, ...] = (submit,)
    files: tuple[File, ...] = ()
    if brief.shape != "function":
        page, count = min(page, len(pages) - 1), len(pages)
        ending += [f"-# Page {page + 1} of {count}"] if count > 1 else []
        row += turning(lambda number: StatementPage(entry.name, number), page, count)
        pages, files = [pages[page]], statement_files(brief) if page == count - 1 else ()
    *first, text = paged([*pages, *ending], size=MAX_MESSAGE)
    last = Reply(text, rows=(row,), private=bool(reader))
    return [
        *(Reply(text, private=bool(reader)) for text in first),
        replace(last, files=files, fallback=last) if files else last,
    ]


def read_button(name: str) -> tuple[Button, ...]:
    """It shows the statement privately, to those for whom it has opened."""
    return (Button("Read it", StatementPage(name, 0), "primary"),)


async def leaderboard(database: Database, guild_id: int, entry: Entry, reader: int) -> str:
    """Nothing unless it is scored, and somebody here has passed."""
    if not (entry.is_scored and guild_id):
        return ""
    best = await leaders(database, guild_id, entry.name, top=_LEADERS, including=reader)
    who = await people.members(database, guild_id, [leader.user_id for leader in best])
    lines = [
        f"{leader.place}\\. {escape(leader.user_name)}: {leader.cost:,}"
        + lateness(leader.submitted_at, entry, who[leader.user_id])
        for leader in best
    ]
    return "\n".join(["**Leaderboard**", *lines]) if lines else ""
