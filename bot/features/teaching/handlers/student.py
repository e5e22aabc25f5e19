"""`/class student`: one student's results, and their link to the roster."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.chat.request import Request
from bot.core.markdown import escape
from bot.core.replies import Button, Choice, Field, Form, Menu, Reply, with_lines, with_row
from bot.features.challenges import catalogue, links, people
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.people import Person
from bot.features.challenges.results import result
from bot.features.challenges.standings import Standing, standings
from bot.features.challenges.turning import page_reply
from bot.features.roster import claims, store
from bot.features.roster.store import Row, has_roster
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import (
    AskToUnlink,
    Link,
    LinkForm,
    OpenLinkForm,
    PickWork,
    StudentPage,
    Unlink,
)
from bot.features.teaching.news import tell_news
from games.counting import some
from games.errors import quote

_CHALLENGES = 10  # on a page


async def show(request: Request, user_id: int, display_name: str) -> Reply:
    """The first page."""
    await enter_as_teacher(request)
    await tell_news(request)
    return replace(await turn(request, StudentPage(user_id, 0), display_name), replaces=False)


async def turn(request: Request, pressed: StudentPage, display_name: str = "") -> Reply:
    """A line for each challenge that they have tried or are to do, and a menu that opens one."""
    database, guild_id, user_id = request.services.database, request.guild_id, pressed.user_id
    person = await people.member(database, guild_id, user_id)
    own = sorted(await standings(database, guild_id, user_id=user_id), key=lambda s: s.latest.id)
    tried = {standing.latest.challenge: standing for standing in own}
    entries = [
        entry
        for entry in (await catalogue.entries(database, guild_id, hidden=True)).values()
        if entry.name in tried or entry.name in person.adjustments or person.dates(entry)
    ]
    parts = [entries[start : start + _CHALLENGES] for start in range(0, len(entries), _CHALLENGES)]
    pages = ["\n".join(_line(tried.get(e.name), e, person) for e in part) for part in parts]
    is_rostered = await has_roster(database, guild_id)
    name = display_name or (own and own[-1].latest.user_name) or "This member"
    is_waiting = await claims.is_waiting(database, guild_id, user_id)
    reply = page_reply(
        pages or ["Nothing is assigned to them, and they have handed nothing in."],
        pressed.page,
        partial(StudentPage, user_id),
        _who(person, name, is_rostered),
        "They wait for you to confirm them, under `/class roster`." if is_waiting else "",
    )
    if parts:
        shown = parts[min(pressed.page, len(parts) - 1)]
        choices = tuple(Choice(entry.name, f"0 {entry.name}") for entry in shown)
        reply = with_row(reply, Menu("See code, mark or comment", PickWork(user_id), choices))
    linking = [Button("Link…", OpenLinkForm(user_id))]
    linking += [Button("Unlink", AskToUnlink(user_id))] if person.listing else []
    return with_row(reply, tuple(linking)) if is_rostered else reply


def _who(person: Person, display_name: str, is_rostered: bool) -> str:
    if (listing := person.listing) is None:
        name = f"**{escape(display_name)}**"
        return f"{name} has not joined." if is_rostered else name
    details = filter(None, [listing.number, listing.email or listing.login, listing.section])
    return f"**{escape(listing.title)}** {' · '.join(quote(each, 60) for each in details)}".strip()


def _line(standing: Standing | None, entry: Entry, person: Person) -> str:
    given, parts = person.adjustment(entry), [result(standing, entry, person)]
    parts += ["extended"] if given.deadline else []
    parts += [] if given.mark is None else [f"your mark {given.mark:g}"]
    parts += ["commented"] if given.comment else []
    return f"- **{entry.name}**: {', '.join(parts)}"


async def open_link_form(_: Request, pressed: OpenLinkForm) -> Form:
    """Asks who the member is."""
    field = Field("student", "Their name, ID or email on the roster", required=True)
    return Form("Link to the roster", LinkForm(pressed.user_id), (field,))


async def link_typed(request: Request, sent: LinkForm) -> Reply:
    """Link the member, or first ask. Raises `InputError` unless what was typed means one row."""
    rows = await store.rows(request.services.database, request.guild_id)
    row = links.row_meant(rows, request.fields.get("student", ""))
    if question := await link_or_ask(request, sent.user_id, row):
        return question
    reply = await turn(request, StudentPage(sent.user_id, 0))
    if row.user_id in (None, sent.user_id):
        return reply
    return with_lines(reply, f"I took that row from {escape(row.user_name or 'another member')}.")


async def link_or_ask(request: Request, user_id: int, row: Row) -> Reply | None:
    """Link the member to the row, unless a row would lose marks by it. Then give the question."""
    unlinked = [] if row.user_id == user_id else filter(None, (row.user_id, user_id))
    if lines := await _marks_that_would_leave(request, unlinked):
        return _question(lines, Button("Link anyway", Link(user_id, row.id), "danger"), user_id)
    await links.link(request.services.database, request.guild_id, user_id, row.id)
    return None


async def link(request: Request, pressed: Link) -> Reply:
    """Link the member. Raises as `links.link` does."""
    await links.link(request.services.database, request.guild_id, pressed.user_id, pressed.row_id)
    return await turn(request, StudentPage(pressed.user_id, 0))


async def ask_to_unlink(request: Request, pressed: AskToUnlink) -> Reply:
    """`unlink`, or first a question if their row would lose marks."""
    control = Unlink(pressed.user_id)
    if lines := await _marks_that_would_leave(request, [pressed.user_id]):
        return _question(lines, Button("Unlink anyway", control, "danger"), pressed.user_id)
    return await unlink(request, control)


async def unlink(request: Request, pressed: Unlink) -> Reply:
    """Free the member's row. They can then join afresh."""
    await links.unlink(request.services.database, request.guild_id, pressed.user_id)
    return await turn(request, StudentPage(pressed.user_id, 0))


async def _marks_that_would_leave(request: Request, user_ids: Iterable[int]) -> list[str]:
    database, lines = request.services.database, []
    for user_id in user_ids:
        person = await people.member(database, request.guild_id, user_id)
        tried = await standings(database, request.guild_id, user_id=user_id)
        names = sorted({*person.adjustments, *(each.latest.challenge for each in tried)})
        if person.listing and names:
            lines.append(f"**{escape(person.listing.title)}** has marks at {some(names, ', ')}.")
    return lines


def _question(lines: list[str], go_on: Button, user_id: int) -> Reply:
    why = "Marks stay with the member who earned them, so they would leave that row of the roster."
    buttons = (go_on, Button("Leave it", StudentPage(user_id, 0)))
    return Reply("\n".join([*lines, why]), rows=(buttons,), private=True, replaces=True)
