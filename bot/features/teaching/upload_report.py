"""What a teacher is told of a roster's file."""

from collections.abc import Iterator, Sequence

from bot.features.roster.columns import TITLES
from bot.features.roster.listing import Listing, section_names
from bot.features.roster.matching import name_key
from bot.features.roster.reading import Sheet
from bot.features.roster.store import Update
from games.counting import counted, some
from games.errors import quote


def about_upload(sheet: Sheet, update: Update) -> list[str]:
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
