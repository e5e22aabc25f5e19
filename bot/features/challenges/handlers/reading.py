"""`/challenge list`, `show` and `status`."""

from dataclasses import replace

from bot.chat.request import Request
from bot.core.markdown import escape
from bot.core.replies import Reply
from bot.features.challenges import catalogue, marks, people
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.controls import ListPage, StatementPage, StatusPage
from bot.features.challenges.dates import due, due_for
from bot.features.challenges.feedback import cut
from bot.features.challenges.handlers.joining import join_reminder
from bot.features.challenges.pages import paged
from bot.features.challenges.people import Person
from bot.features.challenges.results import from_the_teacher, result
from bot.features.challenges.showing import readable, statement
from bot.features.challenges.standings import standings
from bot.features.challenges.turning import page_reply
from games.counting import some

_SUMMARY = 70
_PRACTICE = "This is only your practice. For your marks, use this command in your class's server."


async def list_challenges(request: Request, pressed: ListPage | None = None) -> Reply:
    """A line for each challenge here, the caller's assignments first."""
    person, now = await people.caller(request), request.received_at
    known = person.known_to_them(
        await catalogue.entries(request.services.database, request.guild_id)
    )
    lines = [
        f"- **{entry.name}**: {_summary(entry, person, now)} {due(person.dates(entry), now)}"
        for entry in sorted(known.values(), key=lambda entry: person.dates(entry) is None)
    ]
    pages, foot = paged(map(str.rstrip, lines)), "Read one with `/challenge show`."
    return page_reply(pages, pressed.page if pressed else 0, ListPage, foot=foot)


def _summary(entry: Entry, person: Person, now: int) -> str:
    if not person.can_read(entry, now):
        return "Not open yet."
    summary = escape(cut(entry.summary.replace("`", "").replace("**", ""), _SUMMARY))
    return f"{summary} (hidden until you assign it)" if entry.is_secret else summary


async def show(request: Request, name: str, page: int = 0) -> Reply:
    """A challenge's statement, for the caller alone. Raises as `readable` does."""
    entry, person = await readable(request, name)
    now = request.received_at
    has_own_dates = person.listing or person.adjustment(entry).deadline
    dates = due(person.dates(entry), now) if has_own_dates else due_for(entry.assigned, now)
    database, guild_id = request.services.database, request.guild_id
    *first, last = await statement(database, guild_id, entry, dates, page, request.user_id)
    for reply in first:
        await request.conversation.show(reply)
    return last


async def turn_statement(request: Request, pressed: StatementPage) -> Reply:
    """Read, Previous or Next. Under a public message, it answers privately."""
    return replace(await show(request, pressed.name, pressed.page), replaces=True)


async def status(request: Request, pressed: StatusPage | None = None) -> Reply:
    """The caller's best result at each challenge, and what their teacher says of it."""
    database, now = request.services.database, request.received_at
    known = await catalogue.entries(database, request.guild_id, hidden=True)
    person = await people.caller(request)
    own = await standings(database, request.guild_id, user_id=request.user_id)
    tried = {standing.latest.challenge: standing for standing in own}
    early = await marks.set_aside(request)
    lines, untouched = [], []
    for name, entry in known.items():
        standing, dates, notes = (
            tried.get(name),
            person.dates(entry),
            from_the_teacher(entry, person),
        )
        if name in early and not (standing or entry.is_hidden):
            notes.append("Your work from before it opens does not count. Hand it in again.")
        if standing or notes or (dates and not entry.is_hidden):
            when = "" if standing and standing.has_passed else due(dates, now)
            line = f"- **{name}**: {result(standing, entry, person)}. {when}"
            lines.append("\n  ".join([line.rstrip(), *notes]))
        elif not (entry.is_hidden or entry.is_secret):
            untouched.append(name)
    if untouched:
        lines.append(f"Not started: {some(untouched, ', ')}. See `/challenge list`.")
    head = await join_reminder(request, person) if request.guild_id else _PRACTICE
    return page_reply(paged(lines), pressed.page if pressed else 0, StatusPage, head)
