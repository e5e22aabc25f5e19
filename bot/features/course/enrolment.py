"""`/class roster`: taking a roster's file, and confirming the students who join."""

import re
from asyncio import to_thread
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from discord import app_commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat import held
from bot.chat.feature import Attached, Handlers
from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.markdown import escape, person
from bot.core.pages import page_of, page_reply, screens
from bot.core.replies import (
    MAX_CHOICES,
    Button,
    Choice,
    Menu,
    Reply,
    Row,
    private_reply,
    private_update,
    with_row,
)
from bot.features.course import links, roster
from bot.features.course.assignments import follow_sections
from bot.features.course.controls import (
    AboutRosterFile,
    AskToDeleteClass,
    ConfirmClaims,
    PickClaim,
    RemoveMissing,
    RosterPage,
)
from bot.features.course.feedback import cut
from bot.features.course.links import Claim
from bot.features.course.people import course_of
from bot.features.course.regrades import tell_news
from bot.features.course.roster import DoubtError, Pair, RosterRow, Update, name_key
from bot.features.course.roster_file import (
    TITLES,
    Listing,
    Sheet,
    WhichColumnError,
    check_format,
    read_roster,
    section_names,
)
from bot.features.course.students import link_or_ask
from bot.features.course.teachers import check_teacher, class_command, held_for
from bot.storage.schema import key_for
from bot.storage.serializer import from_json, to_json
from games.counts import counted, some
from games.errors import quote
from games.typed import MAX_BYTES, code_page, decode_as

handlers = Handlers(check_teacher)
_DELETE = Button("Delete class…", AskToDeleteClass(), "danger")
_MISSING = Button("Who has not joined", RosterPage("missing", 0))
_JOINED = Button("Who has joined", RosterPage("joined", 0))
WAITING = Button("Who is waiting", RosterPage("waiting", 0), "primary")
_PAGE = 1200
_CLAIMS = 10  # on a page
_UNCHANGED = "The roster has not changed yet."
_SCRIPTS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic or Persian",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "mac_roman": "Western European, from a Mac",
}
_SAMPLES = 8
_WANTED = {
    "name": "the name, or the first name",
    "last_name": "the last name, if it is in a separate column",
    "number": "the student number",
    "email": "the email",
    "section": "the section or group",
}


@class_command(handlers, "roster")
@app_commands.describe(
    file="A CSV file from Canvas or Moodle, or one with the columns name, email, id and section"
)
async def show_roster(request: Request, file: Attached | None = None) -> Reply:
    """Upload your list of students, or confirm those who have joined"""
    if file:
        return await _take_file(request, file)
    await tell_news(request)
    return replace(await turn_roster(request, RosterPage("waiting", 0)), replaces=False)


@handlers.control
async def turn_roster(request: Request, pressed: RosterPage) -> Reply:
    """Show a page of those who wait, who have joined, or who have not."""
    if not (rows := await roster.rows(request.database, request.guild_id)):
        text = (
            "There is no roster (list of students) yet. Use this command again, and attach a CSV "
            "file as `file`. It can be your gradebook from Canvas or Moodle, or your own file with "
            "the headings `name,email,id,section`."
        )
        return private_update(text, _DELETE)
    joined = [row for row in rows if row.user_id]
    head = f"**{len(joined)} of {counted(len(rows), 'student')} have joined.**"
    waiting = await links.waiting_claims(request.database, request.guild_id)
    if waiting and pressed.showing == "waiting":
        return with_row(_claims_page(waiting, pressed.page, head), (_MISSING, _JOINED, _DELETE))
    foot = ""
    if pressed.showing == "joined":
        foot = "-# To correct a wrong link, use `/class student`."
        shown, other, page = joined, _MISSING, partial(RosterPage, "joined")
    else:
        shown = [row for row in rows if not row.user_id]
        other, page = _JOINED, partial(RosterPage, "missing")
        if shown:
            head += "\nThese have not joined yet:"
        course = await course_of(request)
        if names := list(map(course.name, course.strangers)):
            foot = (
                f"{counted(len(names), 'member')} submitted work without joining: "
                f"{some(names, ', ')}."
            )
    pages = await to_thread(lambda: screens(list(map(_line, shown)), _PAGE))
    buttons = (WAITING, other, _DELETE) if waiting else (other, _DELETE)
    return with_row(page_reply(pages, pressed.page, page, head, foot), buttons)


def _line(row: RosterRow) -> str:
    line = f"- {escape(row.listing.title)}"
    if row.user_id:
        return f"{line} is {person(row.user_id, row.user_name)} on Discord"
    line += f" ({escape(row.listing.section)})" if row.listing.section else ""
    return f"{line} deleted their data" if row.former_id else line


def _claims_page(waiting: Sequence[Claim], page: int, head: str) -> Reply:
    shown = page_of(waiting, page, _CLAIMS)
    head += f"\nPlease confirm {counted(len(waiting), 'request')} to join:"
    contested = sum(claim.is_contested for claim in waiting)
    foot = (
        "⚠ More than one member says that they are this student. Confirm the right one in the menu."
    )
    lines = [head, *map(claim_line, shown.items), foot if contested else ""]
    reply = shown.reply(partial(RosterPage, "waiting"), *lines)
    if contested < len(waiting):
        control = ConfirmClaims(max(claim.id for claim in waiting))
        reply = with_row(reply, (Button("Confirm", control, "success"),))
    choices = tuple(
        Choice(cut(claim.member, 90), str(claim.id), cut(f"as {claim.row.listing.title}", 90))
        for claim in shown.items
    )
    reply = with_row(reply, Menu("Confirm only…", PickClaim("confirm", page), choices))
    return with_row(reply, Menu("Reject…", PickClaim("refuse", page), choices))


def claim_line(claim: Claim) -> str:
    """Write the name on the roster, and the member who asks for it."""
    row, sign = claim.row, "⚠ " if claim.is_contested else ""
    line = (
        f"- {sign}{escape(claim.member)} asks to join as **{escape(cut(row.listing.title, 40))}**"
    )
    if row.user_id:
        return f"{line} (now linked to {escape(row.user_name or 'another member')})"
    return f"{line} (this student deleted their data earlier)" if row.former_id else line


@handlers.control
async def confirm_claims(request: Request, pressed: ConfirmClaims) -> Reply:
    """Confirm the uncontested claims, and show those that are left."""
    report = await links.confirm(request.database, request.guild_id, pressed.up_to)
    reply = await turn_roster(request, RosterPage("waiting", 0))
    return replace(reply, text=f"{report}\n{reply.text}")


@handlers.control
async def pick_claim(request: Request, used: PickClaim) -> Reply:
    """Confirm one claim, or turn it down. Raises `RefusalError` if it is gone."""
    database, guild_id = request.database, request.guild_id
    waiting = {str(claim.id): claim for claim in await links.waiting_claims(database, guild_id)}
    if (claim := waiting.get(request.chosen)) is None:
        raise RefusalError("That request is no longer open. `/class roster` shows who is waiting.")
    if used.answer == "refuse":
        await links.turn_down(database, guild_id, claim.id)
    elif question := await link_or_ask(request, claim.user_id, claim.row):
        return question
    return await turn_roster(request, RosterPage("waiting", used.page))


@dataclass(frozen=True)
class _Pending:
    """A file, and the teacher's answers about it so far."""

    base64: str
    code_page: str
    picked: Mapping[str, int | None] | None = None
    """The column of each field. `None` while the headings are enough."""
    same: Sequence[Pair] = ()
    different: Sequence[Pair] = ()
    asked: Sequence[Pair] = ()
    """The pairs that the last question showed."""


async def _take_file(request: Request, upload: Upload) -> Reply:
    """Update the roster from a file, or first ask. Raises `InputError` if it is unclear."""
    content = await upload.read(MAX_BYTES)
    check_format(content)
    pending = _Pending(b64encode(content).decode(), code_page(request.locale))
    if spellings := await to_thread(_spellings, content, pending.code_page):
        return await _ask_for_spelling(request, pending, spellings)
    return await _take(request, pending)


@handlers.control
async def answer_about_file(request: Request, pressed: AboutRosterFile) -> Reply:
    """Go on with a file. Raises as `_take_file` does, and `RefusalError` if the file is gone."""
    data = await held_for(request, pressed.key, "roster")
    pending, chosen = from_json(data, _Pending), request.chosen
    match pressed.answer:
        case "spelling":
            pending = replace(pending, code_page=chosen)
        case "column":
            wanted, _, index = chosen.partition(" ")
            picked = {wanted: int(index) if index else None} if chosen else {}
            pending = replace(pending, picked={**(pending.picked or {}), **picked})
        case "same":
            pending = replace(pending, same=[*pending.same, *pending.asked])
        case "different":
            pending = replace(pending, different=[*pending.different, *pending.asked])
        case "one different":
            pending = replace(pending, different=[*pending.different, pending.asked[int(chosen)]])
    return replace(await _take(request, pending), replaces=True)


async def _take(request: Request, pending: _Pending) -> Reply:
    database, guild_id = request.database, request.guild_id
    same, different = ({(a, b) for a, b in pairs} for pairs in (pending.same, pending.different))
    try:
        sheet = await to_thread(
            lambda: read_roster(b64decode(pending.base64), pending.code_page, pending.picked)
        )
        followed = None
        while followed is None:  # another upload or a removal may come in between
            now = request.received_at
            update = await roster.plan_update(database, guild_id, sheet, now, same, different)
            followed = await database.transact(partial(_save, update), owner=guild_id)
    except WhichColumnError as error:
        return _ask_for_column(await _hold(request, pending), error)
    except DoubtError as error:
        key = await _hold(request, replace(pending, asked=list(error.doubts)))
        return _ask_if_same(key, error)
    rows: list[Row | Button] = []
    if own := update.missing["own"]:
        label = f"Remove {counted(len(own), 'student')}"
        rows.append(Button(label, RemoveMissing(update.listed_at, "own"), "danger"))
    if others := update.missing["others"]:
        label = f"Remove {len(others)} in other sections"
        rows.append(Button(label, RemoveMissing(update.listed_at, "others")))
    if sheet.can_pick:
        control = AboutRosterFile(await _hold(request, pending), "column")
        rows.append(Button("Use an ignored column…", control))
    lines = _about_upload(sheet, update)
    if followed:
        names = [f"{quote(old)} is now {quote(new)}" for new, old in followed.items()]
        lines.append(f"These sections keep their deadlines under a new name: {some(names, ', ')}.")
    lines += await _lost_sections(request)
    return private_reply("\n".join(lines), *rows)


async def _save(update: Update, connection: AsyncConnection) -> dict[str, str] | None:
    """Give the renamed sections that keep their dates, or `None` if the update is out of date."""
    if not await roster.save_update(connection, update):
        return None
    return await follow_sections(connection, update.guild_id, update.renamed)


async def _hold(request: Request, pending: _Pending) -> str:
    return await held.hold(request, await to_thread(to_json, pending), days=1)


def _spellings(content: bytes, likeliest: str) -> dict[str, list[str]]:
    """Give some cells as each code page spells them. Empty for Unicode, which has one spelling."""
    if decode_as(content):
        return {}
    pages: dict[str, str] = {}
    for page in dict.fromkeys([likeliest, *_SCRIPTS]):
        pages.setdefault(decode_as(content, page), page)
    return {page: cells for text, page in pages.items() if (cells := _samples(text))}


def _samples(text: str) -> list[str]:
    """Pick cells that each show another letter beyond ASCII. Two code pages may differ in one."""
    header, _, rest = text.partition("\n")
    cells: list[str] = []
    shown: set[str] = set()
    for cell in re.split(r'[,;\t|"\n]', f"{rest}\n{header}"):
        if not cell.isascii() and (new := {c for c in cell if not c.isascii()} - shown):
            cells.append(cell.strip())
            shown |= new
        if len(cells) == _SAMPLES:
            break
    return cells


async def _ask_for_spelling(
    request: Request, pending: _Pending, spellings: Mapping[str, Sequence[str]]
) -> Reply:
    likeliest, *others = spellings
    key = await _hold(request, replace(pending, code_page=likeliest))
    text = (
        f"**Is this spelled right?** {', '.join(map(quote, spellings[likeliest]))}\n"
        "The file is not saved as UTF-8, so I have to guess its letters. If no spelling is right, "
        f"save it as **CSV UTF-8** and send it again. {_UNCHANGED}"
    )
    rows: list[Row | Button] = [Button("Yes", AboutRosterFile(key, "go on"), "primary")]
    if others:
        choices = (Choice(", ".join(spellings[page]), page, _SCRIPTS[page]) for page in others)
        rows.append(Menu("No, it should be…", AboutRosterFile(key, "spelling"), tuple(choices)))
    return private_reply(text, *rows)


def _ask_for_column(key: str, error: WhichColumnError) -> Reply:
    columns = list(error.columns.items())[: MAX_CHOICES - 1]
    choices = [Choice(heading, f"{error.field} {i}", cell) for i, (heading, cell) in columns]
    choices.append(Choice("None of these", error.field))
    text = f"**Which column has {_WANTED[error.field]}?**\n{error}"
    menu = Menu("Pick a column", AboutRosterFile(key, "column"), tuple(choices))
    return private_reply(text, menu)


def _ask_if_same(key: str, error: DoubtError) -> Reply:
    is_one = len(error.doubts) == 1
    lines = [
        "**Is this the same student?**" if is_one else "**Is each of these the same student?**",
        *(
            f"- Line {line}: the roster has {_described(old)}, and the file has {_described(new)}"
            for (line, _), (old, new) in error.doubts.items()
        ),
        f"If it is the same student, they keep their link and their marks. {_UNCHANGED}",
    ]
    yes, no = ("Same student", "Another student") if is_one else ("All the same", "All different")
    same, different = AboutRosterFile(key, "same"), AboutRosterFile(key, "different")
    rows: list[Row | Button] = [(Button(yes, same, "primary"), Button(no, different))]
    if not is_one:
        choices = [
            Choice(new.title, str(place), f"Line {line}")
            for place, ((line, _), (_, new)) in enumerate(error.doubts.items())
        ]
        control = AboutRosterFile(key, "one different")
        rows.append(Menu("This one is another student…", control, tuple(choices[:MAX_CHOICES])))
    return private_reply("\n".join(lines), *rows)


def _described(listing: Listing) -> str:
    parts = (listing.name, listing.number, listing.email or listing.login, listing.section)
    return " ".join(quote(part, 60) for part in parts if part)


async def _lost_sections(request: Request) -> list[str]:
    """Warn of the sections that have deadlines and no students."""
    course = await course_of(request)
    present = {"", *map(str.casefold, course.sections)}
    assigned = {section for entry in course.entries.values() for section in entry.assigned}
    if lost := sorted(quote(name) for name in assigned if name.casefold() not in present):
        return [
            f"⚠ Nobody is in {some(lost)} now, so those deadlines apply to nobody. Students have "
            "the deadlines of their new section. You can set them with `/class assign`."
        ]
    return []


@handlers.control
async def remove_missing(request: Request, pressed: RemoveMissing) -> Reply:
    """Remove students whom a file lacked, but first name any with marks. Their work stays."""
    database, guild_id = request.database, request.guild_id
    missing = await roster.missing(database, guild_id, pressed.listed_at, pressed.whom)
    marked = [row for row in missing if row.has_marks]
    named = key_for(*(str(row.id) for row in marked), "marked")
    if pressed.marked == "stay":
        missing = [row for row in missing if not row.has_marks]
    elif marked and pressed.marked != named:
        text = (
            f"**Your gradebook would lose the marks of {counted(len(marked), 'student')} who "
            f"joined:** {'; '.join(escape(row.listing.title) for row in marked)}.\n{_UNCHANGED}"
        )
        label = "Remove anyway" if marked == missing else f"Remove all {len(missing)}"
        rows: list[Row | Button] = [Button(label, replace(pressed, marked=named), "danger")]
        if marked != missing:
            rows.append(Button("Remove only the others", replace(pressed, marked="stay")))
        rows.append(Button("Keep all", RosterPage("missing", 0)))
        return private_update(text, *rows)
    removed = await roster.remove(database, guild_id, missing)
    text = f"I removed {counted(removed, 'student')} from the roster. What they submitted is kept."
    return private_update("\n".join([text, *await _lost_sections(request)]))


def _about_upload(sheet: Sheet, update: Update) -> list[str]:
    """Write what was read, what has changed, and what may need correcting."""
    students = list(sheet.students.values())
    counts = f"{len(update.inserts)} new, {len(update.changed)} changed"
    lines = [f"**I read {counted(len(students), 'student')}** ({counts}). I used these columns:"]
    lines += [
        f"- {title}: {quote(sheet.taken[f])}" for f, title in TITLES.items() if f in sheet.taken
    ]
    if sheet.ignored:
        lines.append(
            f"I ignored {counted(len(sheet.ignored), 'column')}: {_quoted(sheet.ignored)}."
        )
    lines.append(f"The first student is {quote(students[0].title)}.")
    if sections := section_names(students):
        lines.append(f"Sections: {_quoted(sections)}.")
    if excusals := sum(map(len, sheet.excused.values())):
        lines.append(
            f"Exports will not change {counted(excusals, 'cell')} with `EX` (excused) or `N/A` "
            "(not assigned)."
        )
    if update.changed:
        lines.append(f"Changed: {_changes(update.changed)}.")
    if left_out := [*update.left_out, *sheet.left_out]:
        lines.append(f"I left out {counted(len(left_out), 'line')}: {some(left_out, '; ')}.")
    if others := update.missing["others"]:
        lines.append(f"The roster also has {counted(len(others), 'student')} in other sections.")
    if any(each.join_keys for each in update.listed):
        lines.append(
            "Ask your students to use `/challenge join` with their student number or email."
        )
    return [*lines, *(f"⚠ {caution}" for caution in _cautions(update))]


def _changes(changed: Sequence[tuple[RosterRow, Listing]]) -> str:
    """List every new name that a member is now linked to, and a few of the other changes."""
    relinked: list[str] = []
    others: list[str] = []
    for row, new in changed:
        old, text = row.listing, quote(new.title)
        is_renamed = old.name and name_key(old) != name_key(new)
        if is_renamed:
            text = f"{quote(old.name)} is now {text}"
        if not new.is_in(old.section):
            text += f" (no longer in {quote(old.section)})"
        (relinked if is_renamed and row.has_marks else others).append(text)
    return ", ".join(filter(None, [*relinked, some(others, ", ")]))


def _cautions(update: Update) -> Iterator[str]:
    if keyless := [each.title for each in update.listed if not each.join_keys]:
        yield (
            f"{counted(len(keyless), 'student')} cannot join without an ID or email: "
            f"{_quoted(keyless)}. Link them with `/class student`."
        )
    if update.listed and all(e.canvas_id and e.number == e.canvas_id for e in update.listed):
        yield (
            "This file has only Canvas's own IDs. They are easy to guess, and most students do not "
            "know theirs. Add an `email` column, and upload it again."
        )
    if update.left_out:
        yield (
            "No two students can share an ID or email, even in different groups. If the roster is "
            "wrong, press **Remove** and upload the file again."
        )
    if missing := [row.listing.title for row in update.missing["own"]]:
        yield (
            f"This file does not have {counted(len(missing), 'student')} from the roster: "
            f"{_quoted(missing)}. They stay unless you remove them."
        )


def _quoted(texts: Iterable[str]) -> str:
    return some(list(map(quote, texts)), ", ")
