"""`/class roster`."""

from asyncio import to_thread
from functools import partial

from bot.chat.request import Request, Upload
from bot.core.markdown import escape, person
from bot.core.replies import Button, Reply, with_row
from bot.features.challenges.turning import page_reply, screens
from bot.features.roster import store
from bot.features.roster.reading import read_roster
from bot.features.roster.store import Row
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import AskToDeleteClass, RemoveMissing, RosterPage
from bot.features.teaching.course import load_course
from bot.features.teaching.upload_report import about_upload
from games.counting import counted, some
from games.errors import quote
from games.typed import MAX_BYTES

_DELETE = Button("Delete class…", AskToDeleteClass(), "danger")
_PAGE = 1200


async def roster(request: Request, upload: Upload | None) -> Reply:
    """Take a file, or with none show who has not joined. Raises `InputError` if it is unclear."""
    database, guild_id = request.services.database, await enter_as_teacher(request)
    if upload is None:
        return await turn(request, RosterPage("missing", 0))
    sheet = await to_thread(read_roster, await upload.read(MAX_BYTES))
    update = await store.upload(database, guild_id, sheet, request.received_at)
    lines = [*about_upload(sheet, update), *await _lost_sections(request)]
    reply = Reply("\n".join(lines), private=True)
    if own := update.missing["own"]:
        label = f"Remove {counted(len(own), 'student')}"
        reply = with_row(reply, (Button(label, RemoveMissing(update.listed_at, "own"), "danger"),))
    if others := update.missing["others"]:
        label = f"Remove {len(others)} in other sections"
        reply = with_row(reply, (Button(label, RemoveMissing(update.listed_at, "others")),))
    return reply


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
        request.services.database, request.guild_id, pressed.listed_at, pressed.whom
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
        if shown:
            head += " Not yet:"
        course = await load_course(database, request.guild_id)
        if names := list(map(course.name, course.strangers)):
            foot = f"Handed in without joining ({len(names)}): {some(names, ', ')}.\n{foot}"
    pages = await to_thread(lambda: screens(list(map(_line, shown)), _PAGE))
    reply = page_reply(pages, pressed.page, partial(RosterPage, pressed.showing), head, foot)
    return with_row(reply, (other, _DELETE))


def _line(row: Row) -> str:
    line = f"- {escape(row.listing.title)}"
    if row.user_id:
        return f"{line}: {person(row.user_id, row.user_name)}"
    return f"{line} ({escape(row.listing.section)})" if row.listing.section else line
