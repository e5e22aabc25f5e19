"""The challenges that one server has: the built-in ones, its teachers' own, and their dates."""

import itertools
import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cache
from typing import Any

from sqlalchemy import Row, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat import timers
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.features.course import marks
from bot.features.course.roster import one_per_section
from bot.features.course.roster_file import Listing
from bot.features.course.rules import Rules
from bot.features.course.tables import (
    REGRADE_TIMER,
    adjustments,
    assignments,
    count_rows,
    own_challenges,
    regrades,
    submissions,
)
from bot.storage.database import Database
from bot.storage.schema import DAY, new_key
from bot.storage.serializer import from_json, to_json
from classroom.brief import Brief, Example
from classroom.challenges import BUILT_IN, PYTHON_ONLY, SCORED
from classroom.exercises.exercise import Checks, Exercise, Program, Suite
from classroom.exercises.layout import in_counting_order
from classroom.exercises.programs import TolerantProgram
from classroom.grader import Own, Untyped
from classroom.guest.values import pack, unpack
from classroom.submission import Way
from games.counts import some
from games.errors import InputError, quote

EVERYBODY = ""
"""The section of an assignment that is for the whole class."""
MAX_OWN_CHALLENGES = 200
_LONGEST_SUMMARY = 200
_LONGEST_STEM = 28  # of a name's 32 characters


@dataclass(frozen=True)
class Dates:
    """The dates of an assignment. Each is `None` where there is no such limit."""

    opens_at: int | None = None
    deadline: int | None = None
    closes_at: int | None = None

    def is_late(self, submitted_at: int) -> bool:
        """Check whether that time is past the deadline."""
        return self.deadline is not None and submitted_at > self.deadline

    def days_late(self, submitted_at: int) -> int:
        """Count the spans of 24 hours that had begun since the deadline."""
        return max(math.ceil((submitted_at - self.deadline) / DAY), 0) if self.deadline else 0

    def has_opened(self, now: int) -> bool:
        """Check whether the opening has passed, even if it has closed since."""
        return self.opens_at is None or self.opens_at <= now

    def has_closed(self, now: int) -> bool:
        """Check whether it takes no more work, not even late."""
        return self.closes_at is not None and now > self.closes_at

    def extended(self, until: int) -> "Dates":
        """Move the deadline and the closing to that time, where they are earlier."""
        deadline, closes_at = (at and max(at, until) for at in (self.deadline, self.closes_at))
        return Dates(self.opens_at, deadline, closes_at)


def most_generous(several: Iterable[Dates]) -> Dates:
    """Combine the dates of several sections, for a student who is in all of them."""
    opens, deadlines, closes = zip(*(vars(dates).values() for dates in several), strict=True)
    return Dates(
        None if None in opens else min(opens),
        None if None in deadlines else max(deadlines),
        None if None in closes else max(closes),
    )


def due(dates: Dates | None, now: int) -> str:
    """Write the dates in a line. Empty for what is not assigned."""
    if dates is None:
        return ""
    times = {
        "Opens": None if dates.has_opened(now) else dates.opens_at,
        "Due": dates.deadline,
        "Closed" if dates.has_closed(now) else "Closes": dates.closes_at,
    }
    return " ".join(f"{word} {moment(at)}." for word, at in times.items() if at) or "Assigned."


def due_for(assigned: Mapping[str, Dates], now: int) -> str:
    """Write a line for each section's dates."""
    lines = []
    for section in sorted(assigned, key=lambda section: (section == EVERYBODY, section)):
        whom = (
            f"**{escape(section or 'Other sections')}**: " if section or len(assigned) > 1 else ""
        )
        lines.append(whom + due(assigned[section], now))
    return "\n".join(lines)


def write_brief(brief: Brief) -> str:
    """Write the column `brief`. The examples' answers keep their Python types."""
    examples = [Example(each.given, pack(each.answer)) for each in brief.examples]
    return to_json(replace(brief, examples=examples))


def read_brief(text: str) -> Brief:
    """Read what `write_brief` wrote."""
    brief = from_json(text, Brief)
    examples = [Example(each.given, unpack(each.answer)) for each in brief.examples]
    return replace(brief, examples=examples)


def write_source(own: str | Checks) -> str:
    """Write the column `source`. A one-file challenge is stored as the teacher wrote it."""
    return own if isinstance(own, str) else to_json(own)


def read_source(text: str, brief: Brief) -> Own:
    """Read what `write_source` wrote for the challenge that has this brief."""
    if brief.shape == "function":
        return Untyped(text) if brief.compares_as_json else text
    return from_json(text, Suite) if brief.shape == "tests" else from_json(text, Program)


@dataclass(frozen=True)
class Entry:
    """A challenge as one server has it."""

    name: str
    """The name that students type, and that their marks are stored under."""
    summary: str
    is_own: bool = False
    """Whether it is a teacher's. It stays so if a later release has a built-in one of its name."""
    is_hidden: bool = False
    assigned: Mapping[str, Dates] = field(default_factory=dict)
    """The dates of each section."""
    takes_answers: bool = True
    """Whether a function challenge may be answered in another language."""
    is_for_all: bool = True
    """False for a teacher's challenge that is not assigned to every student."""
    rules: Rules = field(default_factory=Rules)
    former_extension: int = 0
    """The latest extension of a student who deleted their data, while results are held back."""

    @property
    def is_secret(self) -> bool:
        """Whether it is a teacher's that students cannot know of, since it is not assigned."""
        return not (self.is_for_all or self.assigned)

    def is_open_to_all(self, now: int) -> bool:
        """Check whether every student may read it, whichever section they are in."""
        return self.is_for_all and all(dates.has_opened(now) for dates in self.assigned.values())

    @property
    def is_scored(self) -> bool:
        """Whether answers have a cost, and the challenge a leaderboard."""
        return not self.is_own and self.name in SCORED

    def seed(self, guild_id: int, user_id: int, way: Way, submission_id: int = 0) -> int:
        """Give the seed of a student's cases.

        Scored cases are the same for a class, and those of an inputs file for a student. Others are
        new for each submission, and the same again when it is regraded.
        """
        text = f"{guild_id} {0 if self.is_scored else user_id} {self.name}"
        if way == "python" and not self.is_scored:
            text += f" {submission_id}"
        return zlib.crc32(text.encode())

    def seed_of(self, work: marks.Work) -> int:
        """Give the `seed` of a stored submission."""
        return self.seed(work.guild_id, work.user_id, work.submission.way, work.id)


@cache
def _built_in() -> Mapping[str, Brief]:
    return {name: challenge.brief for name, challenge in BUILT_IN.items()}


async def entries(database: Database, guild_id: int, *, hidden: bool = False) -> dict[str, Entry]:
    """Load a server's challenges by name, the built-in ones first. `hidden` adds removed ones."""
    columns = (own_challenges.c[name] for name in ("name", "summary", "hidden", "is_public"))
    async with database.read() as connection:
        rows = (await connection.execute(select(assignments).filter_by(guild_id=guild_id))).all()
        own = (await connection.execute(select(*columns).filter_by(guild_id=guild_id))).all()
        sections: list[Listing] = []
        if own and any(row.section for row in rows):
            sections = await one_per_section(connection, guild_id)
        is_holding = any(row.holds_hidden for row in rows)
        former = await _former_extensions(connection, guild_id) if is_holding else {}
    assigned: dict[str, dict[str, Dates]] = defaultdict(dict)
    for row in rows:
        assigned[row.challenge][row.section] = Dates(row.opens_at, row.deadline, row.closes_at)
    rules = {row.challenge: _rules_of(row) for row in rows}
    python_only = {row.challenge for row in rows if not row.takes_answers}
    python_only |= set(PYTHON_ONLY) - {row.name for row in own}

    def entry(name: str, summary: str, **flags: bool) -> Entry:
        flags["takes_answers"] = name not in python_only
        return Entry(
            name,
            summary,
            assigned=assigned[name],
            rules=rules.get(name, Rules()),
            former_extension=former.get(name, 0),
            **flags,
        )

    known = {name: entry(name, brief.summary) for name, brief in _built_in().items()}
    for row in sorted(own, key=lambda row: in_counting_order(row.name)):
        is_for_all = row.is_public or all(
            any(map(student.is_in, assigned[row.name])) for student in sections or [Listing()]
        )
        known.pop(row.name, None)
        if hidden or not row.hidden:
            known[row.name] = entry(
                row.name, row.summary, is_own=True, is_hidden=row.hidden, is_for_all=is_for_all
            )
    return known


async def _former_extensions(connection: AsyncConnection, guild_id: int) -> dict[str, int]:
    query = select(adjustments.c.challenge, func.max(adjustments.c.deadline))
    query = query.filter_by(guild_id=guild_id).where(adjustments.c.user_id < 0)
    return {name: at for name, at in await connection.execute(query.group_by("challenge")) if at}


def _rules_of(row: Row[Any]) -> Rules:
    return Rules(*(getattr(row, each.name) for each in fields(Rules)))


def pick(known: Mapping[str, Entry], typed: str) -> Entry:
    """Find the entry that a typed name means. Raises `InputError` if there is none."""
    name = "-".join(typed.strip("`\"' ").lower().replace("_", " ").split())
    if name in known:
        return known[name]
    usable = [entry.name for entry in known.values() if not entry.is_hidden]
    similar = get_close_matches(name, usable, n=1)
    advice = f"Did you mean `{similar[0]}`?" if similar else f"Try a name such as `{usable[0]}`."
    raise InputError(
        f"There is no challenge {quote(typed)} here. {advice} `/challenge list` shows all of them."
    )


def bold(name: str) -> str:
    """Write a challenge's name so that it does not read as a word of the sentence."""
    return f"**{name}**"


def challenge_list(names: Iterable[str]) -> str:
    """Write the first few names of challenges, and how many more there are."""
    return some(list(map(bold, names)), ", ")


async def find_any(database: Database, guild_id: int, typed: str) -> Entry:
    """Load one challenge, even a removed one. Raises as `pick` does."""
    return pick(await entries(database, guild_id, hidden=True), typed)


async def find(database: Database, guild_id: int, typed: str) -> Entry:
    """Load one challenge. Raises as `pick` does, and `RefusalError` for a removed one."""
    entry = await find_any(database, guild_id, typed)
    if entry.is_hidden:
        raise RefusalError(
            f"**{entry.name}** was removed. To use it again, upload it with `/class add`."
        )
    return entry


async def brief_of(database: Database, guild_id: int, entry: Entry) -> Brief:
    """Load what students read of a challenge. Raises `RefusalError` if it has just been deleted."""
    if not entry.is_own:
        return _built_in()[entry.name]
    return read_brief((await _own_row(database, guild_id, entry, "brief")).brief)


async def own_checks(database: Database, guild_id: int, entry: Entry) -> Own:
    """Load what the grader needs of a challenge, with its tolerance. Raises as `brief_of` does."""
    own = None
    if entry.is_own:
        row = await _own_row(database, guild_id, entry, "source", "brief")
        own = read_source(row.source, read_brief(row.brief))
    if isinstance(program := _checks(entry, own), Program):
        # Not the entry's: a change since then has regraded only the work that was stored by then.
        query = select(assignments.c.tolerance).filter_by(guild_id=guild_id, challenge=entry.name)
        if (tolerance := await database.scalar(query.limit(1))) is not None:
            return TolerantProgram(**vars(program), tolerance=tolerance)
    return own


async def checks_of(database: Database, guild_id: int, entry: Entry) -> Checks | None:
    """Load an exercise's tests or pairs, or `None` for a function. Raises as `brief_of` does."""
    return _checks(entry, await own_checks(database, guild_id, entry))


def _checks(entry: Entry, own: Own) -> Checks | None:
    if own is None and isinstance(built_in := BUILT_IN[entry.name], Exercise):
        return built_in.checks
    return own if isinstance(own, Program | Suite) else None


async def _own_row(database: Database, guild_id: int, entry: Entry, *columns: str) -> Row[Any]:
    query = select(*(own_challenges.c[name] for name in columns))
    found = await database.fetch(query.filter_by(guild_id=guild_id, name=entry.name))
    if (row := found.first()) is None:
        raise RefusalError(f"**{entry.name}** has just been deleted.")
    return row


@dataclass(frozen=True)
class Added:
    """The result of storing a challenge."""

    is_replaced: bool
    is_regraded: bool
    """Whether its checks changed under work that has been submitted."""


class NameInUseError(Exception):
    """A name whose challenge has marks that could change, or students who would see the new one."""

    def __init__(self, summary: str, submitted: int) -> None:
        self.summary, self.submitted = summary, submitted


async def add(
    database: Database, guild_id: int, brief: Brief, source: str, now: int, *, may_replace: bool
) -> Added:
    """Store a teacher's challenge, in place of any of its name. `source` is its `write_source`.

    Raises `NameInUseError` unless `may_replace`, `InputError` for the name of a built-in one, and
    `RefusalError` past the limit.
    """
    key = {"guild_id": guild_id, "name": brief.name}
    async with database.begin(owner=guild_id) as connection:
        old = (await connection.execute(select(own_challenges).filter_by(**key))).first()
        if old is None:
            await _check_room(connection, guild_id, brief.name)
        has_changed = old is not None and old.source != source
        if old and has_changed and not may_replace:
            await _check_unused(connection, old, brief)
        values = {
            "hidden": False,
            "is_public": bool(old and old.is_public),
            "summary": brief.summary[:_LONGEST_SUMMARY],
            "brief": write_brief(brief),
            "source": source,
        }
        await connection.execute(database.upsert(own_challenges), key | values)
        is_regraded = has_changed and await begin_regrade(connection, guild_id, brief.name, now)
    return Added(old is not None, is_regraded)


async def _check_room(connection: AsyncConnection, guild_id: int, name: str) -> None:
    if name in BUILT_IN:
        raise InputError(f"`{name}` is a built-in challenge. Give yours another name.")
    (count,) = await count_rows(connection, own_challenges, guild_id=guild_id)
    if count >= MAX_OWN_CHALLENGES:
        raise RefusalError(
            f"A server can have {MAX_OWN_CHALLENGES} challenges of its own. Delete an old one "
            "with `/class remove`."
        )


async def _check_unused(connection: AsyncConnection, old: Row[Any], new: Brief) -> None:
    submitted, marked, assigned = await count_rows(
        connection, submissions, adjustments, assignments, guild_id=old.guild_id, challenge=old.name
    )
    is_another = read_brief(old.brief).statement != new.statement
    if submitted or (is_another and (marked or assigned or old.is_public)):
        raise NameInUseError(old.summary, submitted)


async def free_name(database: Database, guild_id: int, taken: str) -> str:
    """Find the first of `ex1-2`, `ex1-3` and so on that no challenge has."""
    known = await entries(database, guild_id, hidden=True)
    numbered = (f"{taken[:_LONGEST_STEM].rstrip('-')}-{n}" for n in itertools.count(2))
    return next(name for name in numbered if name not in known)


async def begin_regrade(
    connection: AsyncConnection, guild_id: int, challenge: str, now: int
) -> bool:
    """Start a regrade, in the transaction that changes the challenge or its tolerance.

    False if there is no work.
    """
    key = {"guild_id": guild_id, "challenge": challenge}
    last = await connection.scalar(select(func.max(submissions.c.id)).filter_by(**key))
    if last is None:
        return False
    fresh = {"id": new_key(), "started_at": now}
    progress = {"done": 0, "last": last, "passed_over": ""}
    again = await connection.execute(update(regrades).filter_by(**key).values(fresh | progress))
    if not again.rowcount:
        await connection.execute(insert(regrades).values(key | fresh | progress))
    due_at = now + timers.CLAIM_SECONDS  # the teacher's command takes it up before then
    await timers.schedule(connection, REGRADE_TIMER, str(fresh["id"]), due_at, guild_id=guild_id)
    return True


async def regrade_for_tolerance(
    connection: AsyncConnection, guild_id: int, name: str, tolerance: float | None, now: int
) -> bool:
    """Begin a regrade if that tolerance is about to replace another, and there is work."""
    stored = select(assignments.c.tolerance).filter_by(guild_id=guild_id, challenge=name)
    if await connection.scalar(stored.limit(1)) == tolerance:
        return False
    return await begin_regrade(connection, guild_id, name, now)
