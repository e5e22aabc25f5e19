"""The challenges that one server has: the built-in ones, its teachers' own, and their deadlines."""

import secrets
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sqlalchemy import select, update

from bot.core.errors import RefusalError
from bot.features.challenges import stored
from bot.features.challenges.schema import assignments, own_challenges
from bot.storage.database import Database
from classroom.brief import Brief
from classroom.challenges import BUILT_IN, SCORED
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
    is_assigned: bool = False
    deadline: int | None = None

    @property
    def is_scored(self) -> bool:
        """Whether answers have a cost, and the challenge a leaderboard."""
        return not self.is_own and self.name in SCORED

    def is_late(self, submitted_at: int) -> bool:
        """Whether that time is past the deadline. With none, nothing is late."""
        return self.deadline is not None and submitted_at > self.deadline

    def seed(self, guild_id: int, user_id: int, way: Way) -> int:
        """Scored cases stay the same for a class, and a file's for a student. Others are fresh."""
        if way == "python" and not self.is_scored:
            return secrets.randbits(32)
        return zlib.crc32(f"{guild_id} {0 if self.is_scored else user_id} {self.name}".encode())


@cache
def _built_in() -> Mapping[str, Brief]:
    return {name: challenge.brief for name, challenge in BUILT_IN.items()}


async def entries(database: Database, guild_id: int, *, hidden: bool = False) -> dict[str, Entry]:
    """By name, the built-in ones first. `hidden` adds the removed ones, whose marks are kept."""
    async with database.read() as connection:
        assigned = await connection.execute(
            select(assignments.c.challenge, assignments.c.deadline).filter_by(guild_id=guild_id)
        )
        columns = (own_challenges.c.name, own_challenges.c.summary, own_challenges.c.hidden)
        own = await connection.execute(select(*columns).filter_by(guild_id=guild_id))
    deadlines = {row.challenge: row.deadline for row in assigned}
    known = {name: (brief.summary, False, False) for name, brief in _built_in().items()}
    for row in sorted(own, key=lambda row: in_counting_order(row.name)):
        known.pop(row.name, None)
        known[row.name] = (row.summary, True, row.hidden)
    return {
        name: Entry(name, summary, is_own, is_hidden, name in deadlines, deadlines.get(name))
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
    """What students read of it."""
    if not entry.is_own:
        return _built_in()[entry.name]
    query = select(own_challenges.c.brief).filter_by(guild_id=guild_id, name=entry.name)
    async with database.read() as connection:
        return stored.read_brief((await connection.execute(query)).scalar_one())


async def own_checks(database: Database, guild_id: int, entry: Entry) -> Own:
    """What the grader needs of it."""
    if not entry.is_own:
        return None
    query = select(own_challenges).filter_by(guild_id=guild_id, name=entry.name)
    async with database.read() as connection:
        row = (await connection.execute(query)).one()
    return stored.read_source(row.source, row.brief)


async def assign(database: Database, guild_id: int, name: str, deadline: int | None) -> None:
    """Mark a challenge as assigned, with this deadline in place of any earlier one."""
    async with database.begin() as connection:
        await connection.execute(
            database.upsert(assignments),
            {"guild_id": guild_id, "challenge": name, "deadline": deadline},
        )


async def add(database: Database, guild_id: int, brief: Brief, own: str | Checks) -> bool:
    """Store a teacher's challenge, and tell whether it replaced one of its name.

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
        await connection.execute(
            database.upsert(own_challenges), {"guild_id": guild_id, "name": brief.name, **values}
        )
    return brief.name in names


async def hide(database: Database, guild_id: int, name: str) -> None:
    """Take a teacher's challenge out of the students' sight. Its marks stay."""
    async with database.begin() as connection:
        await connection.execute(
            update(own_challenges).filter_by(guild_id=guild_id, name=name).values(hidden=True)
        )
