"""The challenges that one server has: the built-in ones, its teachers' own, and their dates."""

import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sqlalchemy import Row, select, update

from bot.core.errors import RefusalError
from bot.features.challenges import regrades, stored
from bot.features.challenges.dates import Dates
from bot.features.challenges.schema import assignments, own_challenges
from bot.storage.database import Database
from classroom.brief import Brief
from classroom.challenges import BUILT_IN, PYTHON_ONLY, SCORED
from classroom.exercises.exercise import Checks
from classroom.exercises.layout import in_counting_order
from classroom.grading import Own
from classroom.handin import Way
from games.errors import InputError, quote

MAX_OWN_CHALLENGES = 200
_LONGEST_SUMMARY = 200


@dataclass(frozen=True)
class Entry:
    """A challenge as one server has it."""

    name: str
    """What students type, and what their marks are stored under."""
    summary: str
    is_own: bool = False
    """A teacher's. It stays theirs when a later release brings a built-in one of its name."""
    is_hidden: bool = False
    assigned: Mapping[str, Dates] = field(default_factory=dict)
    """By section."""
    takes_answers: bool = True
    """Whether a function challenge may be answered in another language."""

    @property
    def is_scored(self) -> bool:
        """Whether answers have a cost, and the challenge a leaderboard."""
        return not self.is_own and self.name in SCORED

    def seed(self, guild_id: int, user_id: int, way: Way, submission_id: int = 0) -> int:
        """Scored cases stay the same for a class, and a file's for a student.

        Others are fresh for each submission, and the same again when that is regraded.
        """
        text = f"{guild_id} {0 if self.is_scored else user_id} {self.name}"
        if way == "python" and not self.is_scored:
            text += f" {submission_id}"
        return zlib.crc32(text.encode())


@cache
def _built_in() -> Mapping[str, Brief]:
    return {name: challenge.brief for name, challenge in BUILT_IN.items()}


async def entries(database: Database, guild_id: int, *, hidden: bool = False) -> dict[str, Entry]:
    """By name, the built-in ones first. `hidden` adds the removed ones, whose marks are kept."""
    async with database.read() as connection:
        rows = await connection.execute(select(assignments).filter_by(guild_id=guild_id))
        columns = (own_challenges.c.name, own_challenges.c.summary, own_challenges.c.hidden)
        own = await connection.execute(select(*columns).filter_by(guild_id=guild_id))
    assigned: dict[str, dict[str, Dates]] = defaultdict(dict)
    python_only = set(PYTHON_ONLY)
    known = {name: (brief.summary, False, False) for name, brief in _built_in().items()}
    for row in sorted(own, key=lambda row: in_counting_order(row.name)):
        known.pop(row.name, None)
        known[row.name] = (row.summary, True, row.hidden)
        python_only.discard(row.name)
    for row in rows:
        assigned[row.challenge][row.section] = Dates(row.opens_at, row.deadline, row.closes_at)
        if not row.takes_answers:
            python_only.add(row.challenge)
    return {
        name: Entry(name, summary, is_own, is_hidden, assigned[name], name not in python_only)
        for name, (summary, is_own, is_hidden) in known.items()
        if hidden or not is_hidden
    }


def pick(known: Mapping[str, Entry], typed: str) -> Entry:
    """The entry that a typed name means. Raises `InputError` if there is none."""
    name = "-".join(typed.strip("`\"' ").lower().replace("_", " ").split())
    if name not in known:
        raise InputError(
            f"There is no challenge {quote(typed)} here. `/challenge list` has them all."
        )
    return known[name]


async def find(database: Database, guild_id: int, typed: str) -> Entry:
    """`pick`, among the challenges that a server's students can see."""
    return pick(await entries(database, guild_id), typed)


async def brief_of(database: Database, guild_id: int, entry: Entry) -> Brief:
    """What students read of it. Raises `RefusalError` if it has just been deleted."""
    if not entry.is_own:
        return _built_in()[entry.name]
    return stored.read_brief((await _own_row(database, guild_id, entry, "brief")).brief)


async def own_checks(database: Database, guild_id: int, entry: Entry) -> Own:
    """What the grader needs of it. Raises as `brief_of` does."""
    if not entry.is_own:
        return None
    row = await _own_row(database, guild_id, entry, "source", "brief")
    return stored.read_source(row.source, row.brief)


async def _own_row(database: Database, guild_id: int, entry: Entry, *columns: str) -> Row[Any]:
    query = select(*(own_challenges.c[name] for name in columns))
    async with database.read() as connection:
        found = await connection.execute(query.filter_by(guild_id=guild_id, name=entry.name))
    if (row := found.first()) is None:
        raise RefusalError(f"**{entry.name}** has just been deleted.")
    return row


@dataclass(frozen=True)
class Added:
    """What came of storing a challenge."""

    is_replaced: bool
    is_regraded: bool
    """Whether its checks changed under work that has been handed in."""


async def add(
    database: Database, guild_id: int, brief: Brief, own: str | Checks, now: int
) -> Added:
    """Store a teacher's challenge, in place of any of its name.

    Raises `InputError` for the name of a built-in one, and `RefusalError` past the limit.
    """
    values = {
        "hidden": False,
        "summary": brief.summary[:_LONGEST_SUMMARY],
        "brief": stored.write_brief(brief),
        "source": stored.write_source(own),
    }
    async with database.begin(owner=guild_id) as connection:
        query = select(own_challenges.c.name).filter_by(guild_id=guild_id)
        names = set((await connection.execute(query)).scalars())
        if brief.name in BUILT_IN and brief.name not in names:
            raise InputError(f"`{brief.name}` is a built-in challenge. Give yours another name.")
        if len(names | {brief.name}) > MAX_OWN_CHALLENGES:
            raise RefusalError(
                f"A server can have {MAX_OWN_CHALLENGES} challenges of its own. Reuse the name "
                "of an old one to replace it."
            )
        key = {"guild_id": guild_id, "name": brief.name}
        source = await connection.scalar(select(own_challenges.c.source).filter_by(**key))
        await connection.execute(database.upsert(own_challenges), key | values)
        has_changed = source not in (None, values["source"])
        is_regraded = has_changed and await regrades.begin(connection, guild_id, brief.name, now)
    return Added(brief.name in names, is_regraded)


async def hide(database: Database, guild_id: int, name: str) -> None:
    """Take a teacher's challenge out of the students' sight. Its marks stay."""
    async with database.begin() as connection:
        await connection.execute(
            update(own_challenges).filter_by(guild_id=guild_id, name=name).values(hidden=True)
        )
