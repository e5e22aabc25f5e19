"""`/class roster`."""

from asyncio import to_thread
from collections.abc import Sequence
from functools import partial

from bot.chat.request import Request, Upload
from bot.core.markdown import escape
from bot.core.replies import Button, Reply, with_row
from bot.features.challenges.turning import page_reply, screens
from bot.features.roster import store
from bot.features.roster.columns import TITLES
from bot.features.roster.listing import Listing, section_names
from bot.features.roster.reading import Sheet, read_roster
from bot.features.roster.store import Row, Update
from bot.features.teaching.controls import AskToDeleteClass, RemoveMissing, RosterPage
from bot.features.teaching.course import load_course, server
from games.counting import counted, some
from games.errors import quote
from games.typed import MAX_BYTES

_DELETE = Button("Delete class…", AskToDeleteClass(), "danger")
_PAGE = 1200


async def roster(request: Request, upload: Upload | None) -> Reply:
    """Take a file, or with none show who has not joined. Raises `InputError` if it is unclear."""
    database, guild_id = request.services.database, await server(request)
    if upload is None:
        return await turn(request, RosterPage("missing", 0))
    sheet = await to_thread(read_roster, await upload.read(MAX_BYTES))
    update = await store.upload(database, guild_id, sheet, request.received_at)
    lines = [*_about_sheet(sheet, update), *await _lost_sections(request)]
    reply = Reply("\n".join(lines), private=True)
    if not update.missing:
        return reply
    label = f"Remove {counted(len(update.missing), 'student')}"
    return with_row(reply, (Button(label, RemoveMissing(update.listed_at), "danger"),))


def _about_sheet(sheet: Sheet, update: Update) -> list[str]:
    students = list(sheet.students.values())
    counts = f"{update.new} new, {len(update.changed)} changed"
    lines = [f"**I read {counted(len(students), 'student')}** ({counts}), from these columns:"]
    lines += [
        f"- {title}: {quote(sheet.taken[f])}" for f, title in TITLES.items() if f in sheet.taken
    ]
    lines.append(f"The first is {quote(students[0].title)}.")
    if sections := section_names(students):
        lines.append(f"Sections: {some([quote(name) for name in sections], ', ')}.")
    if update.changed:
        lines.append(f"Changed: {_names(update.changed)}.")
    if sheet.left_out:
        lines.append(f"Left out ({len(sheet.left_out)}): {some(sheet.left_out, '; ')}.")
    keyless = [each for each in update.listed if not each.join_keys]
    if len(keyless) < len(students):
        lines.append(
            "Ask your students to use `/challenge join` with their student number or email."
        )
    if keyless:
        lines.append(
            f"⚠ With no ID or email, these cannot join ({len(keyless)}): {_names(keyless)}. Link "
            "them with `/class student`."
        )
    if update.missing:
        lines.append(
            f"⚠ On the roster, but not in this file ({len(update.missing)}): "
            f"{_names(update.missing)}. They stay unless you remove them."
        )
    return lines


def _names(listings: Sequence[Listing]) -> str:
    return some([quote(listing.title) for listing in listings], ", ")


async def _lost_sections(request: Request) -> list[str]:
    """A renamed section would lose its deadlines without a word."""
    course = await load_course(request.services.database, request.guild_id)
    present = {"", *map(str.casefold, course.sections)}
    assigned = {section for entry in course.entries.values() for section in entry.assigned}
    if lost := sorted(quote(name) for name in assigned if name.casefold() not in present):
        return [
            f"⚠ Nobody is in {some(lost)} now, so those deadlines hold for nobody. If a section "
            "has a new name, give it the old one in your file."
        ]
    return []


async def remove_missing(request: Request, pressed: RemoveMissing) -> Reply:
    """Their work stays, under their display names."""
    removed = await store.remove_missing(
        request.services.database, request.guild_id, pressed.listed_at
    )
    text = f"I took {counted(removed, 'student')} off the roster. What they handed in is kept."
    return Reply("\n".join([text, *await _lost_sections(request)]), private=True, replaces=True)


async def turn(request: Request, pressed: RosterPage) -> Reply:
    """A page of those who have not joined, or of those who have."""
    database = request.services.database
    if not (rows := await store.rows(database, request.guild_id)):
        text = (
            "There is no roster yet. Attach your gradebook's CSV from Canvas or Moodle as `file`, "
            "or one of your own with the headings `name,email,id,section`."
        )
        return Reply(text, rows=((_DELETE,),), private=True, replaces=True)
    joined = [row for row in rows if row.user_id]
    head = f"**{len(joined)} of {counted(len(rows), 'student')} have joined.**"
    foot = "-# `/class student` mends a link."
    if pressed.showing == "joined":
        shown, other = joined, Button("Who has not", RosterPage("missing", 0))
    else:
        shown = [row for row in rows if not row.user_id]
        other = Button("Who has joined", RosterPage("joined", 0))
        head += " Not yet:" * bool(shown)
        course = await load_course(database, request.guild_id)
        if names := list(map(course.name, course.strangers)):
            foot = f"Handed in without joining ({len(names)}): {some(names, ', ')}.\n{foot}"
    pages = await to_thread(lambda: screens(list(map(_line, shown)), _PAGE))
    reply = page_reply(pages, pressed.page, partial(RosterPage, pressed.showing), head, foot)
    return with_row(reply, (other, _DELETE))


def _line(row: Row) -> str:
    line = f"- {escape(row.listing.title)}"
    if row.user_id:
        return f"{line}: {escape(row.user_name or 'linked by a teacher')}"
    return f"{line} ({escape(row.listing.section)})" if row.listing.section else line
