"""`/class roster`."""

from asyncio import to_thread
from functools import partial

from bot.chat.request import Request, Upload
from bot.core.markdown import escape, person
from bot.core.replies import Button, Reply, with_row
from bot.features.challenges.turning import page_reply, screens
from bot.features.roster import store
from bot.features.roster.store import Row
from bot.features.roster.teachers import enter_as_teacher
from bot.features.teaching.controls import AskToDeleteClass, RosterPage
from bot.features.teaching.course import load_course
from bot.features.teaching.handlers.roster_file import take_file
from games.counting import counted, some

_DELETE = Button("Delete class…", AskToDeleteClass(), "danger")
_PAGE = 1200


async def roster(request: Request, upload: Upload | None) -> Reply:
    """Take a file, or with none show who has not joined. Raises `InputError` if it is unclear."""
    await enter_as_teacher(request)
    if upload is None:
        return await turn(request, RosterPage("missing", 0))
    return await take_file(request, upload)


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
