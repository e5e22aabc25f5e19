"""`/class roster file:`: taking a roster's file, and what the teacher is told of it."""

from asyncio import to_thread
from collections.abc import Iterator, Sequence

from bot.chat.request import Request, Upload
from bot.core.replies import Button, Reply, with_row
from bot.features.roster import store
from bot.features.roster.columns import TITLES
from bot.features.roster.listing import Listing, section_names
from bot.features.roster.matching import name_key
from bot.features.roster.reading import Sheet, read_roster
from bot.features.roster.store import Update
from bot.features.teaching.controls import RemoveMissing
from bot.features.teaching.course import load_course
from games.counting import counted, some
from games.errors import quote
from games.typed import MAX_BYTES


async def take_file(request: Request, upload: Upload) -> Reply:
    """Update the roster from a file. Raises `InputError` if it is unclear."""
    database, guild_id = request.services.database, request.guild_id
    sheet = await to_thread(read_roster, await upload.read(MAX_BYTES))
    update = await store.upload(database, guild_id, sheet, request.received_at)
    lines = [*_about_upload(sheet, update), *await _lost_sections(request)]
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


def _about_upload(sheet: Sheet, update: Update) -> list[str]:
    """Its lines: what was read, what has changed, and what may need mending."""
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
        lines.append(f"Changed: {some([_change(*pair) for pair in update.changed], ', ')}.")
    if sheet.left_out:
        lines.append(f"Left out ({len(sheet.left_out)}): {some(sheet.left_out, '; ')}.")
    if others := update.missing["others"]:
        lines.append(f"The roster also has {counted(len(others), 'student')} in other sections.")
    if any(each.join_keys for each in update.listed):
        lines.append(
            "Ask your students to use `/challenge join` with their student number or email."
        )
    return [*lines, *(f"⚠ {caution}" for caution in _cautions(update))]


def _change(old: Listing, new: Listing) -> str:
    text = quote(new.title)
    if old.name and name_key(old) != name_key(new):
        text = f"{quote(old.name)} → {text}"
    if old.section and old.section != new.section:
        text += f" (no longer in {quote(old.section)})"
    return text


def _cautions(update: Update) -> Iterator[str]:
    if keyless := [each for each in update.listed if not each.join_keys]:
        yield (
            f"With no ID or email, these cannot join ({len(keyless)}): {_names(keyless)}. Link "
            "them with `/class student`."
        )
    if all(each.canvas_id and each.number == each.canvas_id for each in update.listed):
        yield (
            "This file has only Canvas's own IDs, which are easy to guess, and which students "
            "seldom know. Add an `email` column, and upload it again."
        )
    if update.displaced_headings:
        yield (
            f"Exports no longer fill {quote(update.displaced_headings[0])}, but its namesake in "
            "this file. With two Canvas courses, upload a course's file before you export for it."
        )
    if missing := update.missing["own"]:
        yield (
            f"On the roster, but not in this file ({len(missing)}): {_names(missing)}. They stay "
            "unless you remove them."
        )


def _names(listings: Sequence[Listing]) -> str:
    return some([quote(listing.title) for listing in listings], ", ")
