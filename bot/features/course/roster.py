"""A server's roster in the database, and how a new file changes it."""

import re
from asyncio import to_thread
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.errors import RefusalError
from bot.features.course.roster_file import MAX_STUDENTS, Listing, Sheet, match_key, section_names
from bot.features.course.tables import JOIN_KEYS, has_row, roster
from bot.storage.database import Database
from classroom.exercises.discovery import folder_name
from games.errors import InputError, quote

Sections = Literal["own", "others"]
"""The sections that a file has students in, and the rest."""

_FIELDS = [field.name for field in fields(Listing)]
Pair = tuple[int, int]
"""A line of the file, and a row of the roster."""
_IDS = ("canvas_id", "number", "email", "login")  # the surest first


@dataclass(frozen=True)
class RosterRow:
    """A student on the roster, with the member whom they are linked to."""

    id: int
    listed_at: int
    user_id: int | None
    user_name: str | None
    former_id: int | None
    """The id that keeps the marks of a linked member who has deleted their data."""
    listing: Listing

    @property
    def has_marks(self) -> bool:
        """Whether it has, or once had, a member whose work counts for it."""
        return bool(self.user_id or self.former_id)


@dataclass(frozen=True)
class Update:
    """The changes that a file makes to a roster, worked out before anything is written."""

    guild_id: int
    version: tuple[int, ...]
    """The `_version` of the roster that it was worked out for."""
    updates: Sequence[Mapping[str, object]]
    inserts: Sequence[Mapping[str, object]]
    listed_at: int
    """Later than that of any row, so that it tells uploads apart."""
    listed: Sequence[Listing]
    """The file's students, as the roster now has them."""
    changed: Sequence[tuple[RosterRow, Listing]]
    """Before and after."""
    missing: Mapping[Sections, Sequence[RosterRow]]
    """The rows that the file lacks. They stay, since it may list only one group."""
    left_out: Sequence[str]
    """A line for each student who could not be added, with the reason."""
    renamed: Mapping[str, str]
    """The old section of each new one's students. An old one may have been split."""


class DoubtError(Exception):
    """Lines of a file that may or may not be students on the roster. Only the teacher can tell."""

    def __init__(self, doubts: Mapping[Pair, tuple[Listing, Listing]]) -> None:
        super().__init__()
        self.doubts = doubts
        """Each student as the roster has them, and as the file has them."""


async def rows_in(
    connection: AsyncConnection, guild_id: int, *only: ColumnElement[bool]
) -> list[RosterRow]:
    """Read a roster's rows by name, within a transaction."""
    own = ("id", "listed_at", "user_id", "user_name", "former_id")
    query = select(*(roster.c[name] for name in (*own, *_FIELDS))).filter_by(guild_id=guild_id)
    found = await connection.execute(query.where(*only))
    every = [
        RosterRow(key, at, user_id, name, former_id, Listing(*texts))
        for key, at, user_id, name, former_id, *texts in found
    ]
    return sorted(every, key=lambda row: (row.listing.title.casefold(), row.id))


async def rows(database: Database, guild_id: int) -> list[RosterRow]:
    """Read a server's roster by name. Empty if it has none."""
    async with database.report() as connection:
        return await rows_in(connection, guild_id)


async def has_roster(database: Database, guild_id: int) -> bool:
    """Check whether a server's roster has any row."""
    return await has_row(database, roster, guild_id=guild_id)


async def one_per_section(connection: AsyncConnection, guild_id: int) -> list[Listing]:
    """Make a nameless student for each text that the roster's column `section` has."""
    texts = select(roster.c.section).filter_by(guild_id=guild_id).distinct()
    return [Listing(section=text) for text in await connection.scalars(texts)]


async def row_to_join(connection: AsyncConnection, guild_id: int, typed: str) -> int | None:
    """Find the id of the row with that ID or email. Of several, the last one listed counts."""
    key = match_key(typed)
    every = select(roster.c.listed_at, roster.c.id).filter_by(guild_id=guild_id)
    having = union_all(*(every.where(roster.c[name] == key) for name in JOIN_KEYS.values()))
    found = (await connection.execute(having)).all()
    return max(found).id if found else None


async def plan_update(
    database: Database,
    guild_id: int,
    sheet: Sheet,
    now: int,
    same: Collection[Pair],
    different: Collection[Pair],
) -> Update:
    """Match the sheet's students with the roster's rows, outside any write transaction.

    `same` and `different` are the teacher's answers so far. Raises `DoubtError` for a row that
    could go to a stranger, and `InputError` past the limit of students.
    """
    async with database.report() as connection:
        version = await _version(connection, guild_id)
        old = {row.id: row for row in await rows_in(connection, guild_id)}
        query = select(roster.c.id, roster.c.canvas_excused).filter_by(guild_id=guild_id)
        excused = {row.id: row.canvas_excused for row in await connection.execute(query)}

    def plan() -> Update:
        listings = {key: row.listing for key, row in old.items()}
        matches = _sure_matches(listings, sheet.students, same, different)
        merged = {key: _merged(listings[key], sheet, line) for line, key in matches.items()}
        unmatched = {line: each for line, each in sheet.students.items() if line not in matches}
        new, left_out = _newcomers(unmatched, (listings | merged).values())
        if len(old) + len(new) > MAX_STUDENTS:
            raise InputError(
                f"With this file, the roster would have over {MAX_STUDENTS:,} students."
            )
        listed, values = [*merged.values(), *new.values()], _values_from(sheet, now)
        return Update(
            guild_id=guild_id,
            version=version,
            updates=[
                values(merged[key], line, excused.get(key, "")) | {"row": key}
                for line, key in matches.items()
            ],
            inserts=[values(listing, line, "") for line, listing in new.items()],
            listed_at=max([now, *(row.listed_at + 1 for row in old.values())]),
            listed=listed,
            changed=[(old[key], each) for key, each in merged.items() if each != listings[key]],
            missing=_by_section([row for key, row in old.items() if key not in merged], listed),
            left_out=left_out,
            renamed=_renamed_sections(listings, merged),
        )

    return await to_thread(plan)


async def save_update(connection: AsyncConnection, planned: Update) -> bool:
    """Write the planned rows, and keep their links. False if the roster has changed since."""
    if await _version(connection, planned.guild_id) != planned.version:
        return False
    common = {"guild_id": planned.guild_id, "listed_at": planned.listed_at}
    if planned.updates:
        by_id = update(roster).filter_by(id=bindparam("row"))
        await connection.execute(by_id.values(common), planned.updates)
    if planned.inserts:
        await connection.execute(insert(roster).values(common), planned.inserts)
    return True


async def _version(connection: AsyncConnection, guild_id: int) -> tuple[int, ...]:
    """Give numbers that every upload and every removal changes, but no link."""
    sums = select(func.count(), func.sum(roster.c.id), func.max(roster.c.listed_at))
    return tuple((await connection.execute(sums.where(roster.c.guild_id == guild_id))).one())


def _values_from(sheet: Sheet, now: int) -> Callable[[Listing, int, str], dict[str, object]]:
    """Make a function that gives a row's values from its listing, its line and its old excusals."""
    challenges = {heading: challenge_named(heading) for heading in sheet.assignments or ()}
    common: dict[str, object] = {"has_moodle_items": True} if sheet.has_items else {}
    if sheet.assignments is not None:
        common |= {"canvas_at": now, "canvas_headings": "\n".join(sheet.assignments)}

    def values(listing: Listing, line: int, excused_before: str) -> dict[str, object]:
        fields = vars(listing)
        keys = {column: match_key(fields[name]) or None for name, column in JOIN_KEYS.items()}
        excused = set(excused_before.split())
        if excused:  # a file may have only some of the assignments
            excused -= set(challenges.values())
        excused |= {challenges[heading] for heading in sheet.excused[line]}
        return fields | keys | common | {"canvas_excused": " ".join(sorted(excused))}

    return values


def _renamed_sections(old: Mapping[int, Listing], new: Mapping[int, Listing]) -> dict[str, str]:
    """Map each new section to the old one that all its students left, if only one fits."""
    before, renamed = section_names(old.values()), {}
    for name in section_names(new.values()):
        if not any(each.is_in(name) for each in old.values()):
            moved = [(old[key], each) for key, each in new.items() if each.is_in(name)]
            left = [s for s in before if all(a.is_in(s) and not b.is_in(s) for a, b in moved)]
            if len(left) == 1:
                renamed[name] = left[0]
    return renamed


def _sure_matches(
    old: Mapping[int, Listing],
    new: Mapping[int, Listing],
    same: Collection[Pair],
    different: Collection[Pair],
) -> dict[int, int]:
    matches, names = same_students(old, new, different), Counter(map(name_key, new.values()))
    if doubts := {
        (line, key): (old[key], new[line])
        for line, key in sorted(matches.items())
        if old[key] != new[line]
        and (line, key) not in same
        and _is_doubtful(old[key], new[line], names)
    }:
        raise DoubtError(doubts)
    return matches


def _merged(old: Listing, sheet: Sheet, line: int) -> Listing:
    """Update a listing from a file's line. What the file has no column for stays."""
    new = sheet.students[line]
    given = {field: text for field, text in vars(new).items() if text or field in sheet.taken}
    if new.name and new.name != old.name:
        given |= {"first_name": new.first_name, "last_name": new.last_name}
    return replace(old, **given)


def _newcomers(
    unmatched: Mapping[int, Listing], others: Iterable[Listing]
) -> tuple[dict[int, Listing], list[str]]:
    """Give the students who can be added, and why the rest cannot: no two can share an ID."""
    owners = {key: listing for listing in others for key in listing.ids}
    new, left_out = {}, []
    for line, listing in unmatched.items():
        if shared := listing.ids & owners.keys():
            owner = quote(owners[min(shared)].title)
            left_out.append(
                f"line {line} ({quote(listing.title)}) has the same ID or email as {owner}"
            )
        else:
            new[line] = listing
    return new, left_out


async def missing(
    database: Database, guild_id: int, listed_at: int, whom: Sections
) -> list[RosterRow]:
    """List the rows that neither that upload nor a later one had.

    Raises `RefusalError` once later uploads hide which sections that one was for.
    """
    every = await rows(database, guild_id)
    listed = [row.listing for row in every if row.listed_at == listed_at]
    later = [row.listing for row in every if row.listed_at > listed_at]
    if not listed or (later and (whom == "others" or not section_names(listed))):
        raise RefusalError(
            "The roster has changed since that upload, so I removed nobody. Use **Remove** under "
            "your newest upload, or give `/class roster` the file again."
        )
    return _by_section([row for row in every if row.listed_at < listed_at], listed)[whom]


async def remove(database: Database, guild_id: int, unwanted: Collection[RosterRow]) -> int:
    """Delete those rows, but none that has changed since it was read. Gives their number."""

    async def delete_unchanged(connection: AsyncConnection) -> list[int]:
        current = await rows_in(connection, guild_id, roster.c.id.in_(row.id for row in unwanted))
        keys = [row.id for row in set(unwanted).intersection(current)]
        await connection.execute(delete(roster).where(roster.c.id.in_(keys)))
        return keys

    keys = await database.transact(delete_unchanged, owner=guild_id)
    await database.scrub()
    return len(keys)


def _by_section(
    absent: Sequence[RosterRow], listed: Sequence[Listing]
) -> dict[Sections, list[RosterRow]]:
    """Split the absent rows by the file's sections. A file with none is for the whole class."""
    sections = section_names(listed) or [""]
    parted: dict[Sections, list[RosterRow]] = {"own": [], "others": []}
    for row in absent:
        is_own = not row.listing.section or any(map(row.listing.is_in, sections))
        parted["own" if is_own else "others"].append(row)
    return parted


def same_students(
    old: Mapping[int, Listing], new: Mapping[int, Listing], different: Collection[Pair] = ()
) -> dict[int, int]:
    """Match each key of `new` with the likeliest of `old`, but never a pair in `different`.

    A name comes before an ID alone, since a teacher has linked each member to a name.
    """
    matches: dict[int, int] = {}
    for field in ("name and any", "name", *_IDS, "any"):
        taken = set(matches.values())
        free = [(key, row) for row in old if row not in taken for key in _keys(old[row], field)]
        lines = sorted(new.keys() - matches.keys())
        wanted = [(key, line) for line in lines for key in sorted(_keys(new[line], field))]
        rows, counts = dict(free), Counter(key for key, _ in free)
        for key, line in wanted:
            is_clear = counts[key] == 1 and rows[key] not in taken and line not in matches
            if is_clear and (line, rows[key]) not in different:
                matches[line] = rows[key]
                taken.add(rows[key])
    return matches


def _is_doubtful(old: Listing, new: Listing, names: Counter[str]) -> bool:
    """Check whether a match could be two students. `names` counts the file's `name_key`s.

    They could be namesakes, or share an ID by chance, as when each group's list counts from 1.
    """
    before, after, agreement = _words(old.name), _words(new.name), _agreement(old, new)
    stays_in_section = old.is_in(new.section) or new.is_in(old.section)
    if not (any(agreement) or old.join_keys & new.join_keys):
        return bool(agreement) or not stays_in_section or names[name_key(old)] > 1
    if before and before != after and name_key(old) in names:
        return True
    if before <= after or after <= before or sum(agreement) > 1:
        return False
    return not (before & after and all(agreement) and stays_in_section)


def name_key(listing: Listing) -> str:
    """Make a key that is the same for `Arden, Ann` as for `Ann Arden`."""
    return " ".join(sorted(_words(listing.name)))


def _keys(listing: Listing, field: str) -> set[str]:
    if field == "name and any":
        return {f"{name_key(listing)} {key}" for key in listing.ids if listing.name}
    if field == "any":  # Canvas's login may be Moodle's email
        return listing.join_keys
    if field == "name":
        return {name_key(listing)} - {""}
    return {match_key(getattr(listing, field))} - {""}


def _agreement(old: Listing, new: Listing) -> list[bool]:
    """Compare each ID that both listings have."""
    pairs = ((_keys(old, field), _keys(new, field)) for field in _IDS)
    return [before == after for before, after in pairs if before and after]


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))


def challenge_named(heading: str) -> str:
    """Turn `Week 1 (1234)` into `week-1`."""
    return folder_name(heading.rpartition(" (")[0])
