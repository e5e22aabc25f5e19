"""The challenges that one server has: the built-in ones, its teachers' own, and their deadlines."""

import secrets
import zlib
from dataclasses import asdict, dataclass
from functools import cache

from sqlalchemy import func, select, update

from bot.core.errors import RefusalError
from bot.features.challenges.schema import assignments, own_challenges
from bot.storage.database import Database
from bot.storage.json_format import JsonFormat
from classroom.challenge import Brief, Case
from classroom.challenges import BUILT_IN
from classroom.handin import Way
from games.errors import InputError, quote

MAX_OWN_CHALLENGES = 100
_BRIEF = JsonFormat()


@dataclass(frozen=True)
class Entry:
    """A challenge as one server has it."""

    brief: Brief
    is_assigned: bool = False
    deadline: int | None = None
    is_hidden: bool = False

    @property
    def name(self) -> str:
        """What students type, and what their marks are stored under."""
        return self.brief.name

    @property
    def is_scored(self) -> bool:
        """Whether answers have a cost, and the challenge a leaderboard."""
        return self.name in BUILT_IN and BUILT_IN[self.name].cost is not None

    def is_late(self, submitted_at: int) -> bool:
        """Whether that time is past the deadline. With none, nothing is late."""
        return self.deadline is not None and submitted_at > self.deadline

    def seed(self, guild_id: int, user_id: int, way: Way) -> int:
        """Scored cases stay the same for a class, and a file's for a student. Others are fresh."""
        if way == "python" and not self.is_scored:
            return secrets.randbits(32)
        return zlib.crc32(f"{guild_id} {0 if self.is_scored else user_id} {self.name}".encode())


@cache
def _built_in() -> list[Entry]:
    return [Entry(challenge.brief) for challenge in BUILT_IN.values()]


async def entries(database: Database, guild_id: int, *, hidden: bool = False) -> dict[str, Entry]:
    """By name, the built-in ones first. `hidden` adds the removed ones, whose marks are kept."""
    async with database.read() as connection:
        assigned = await connection.execute(
            select(assignments.c.challenge, assignments.c.deadline).filter_by(guild_id=guild_id)
        )
        own = await connection.execute(
            select(own_challenges.c.brief, own_challenges.c.hidden)
            .filter_by(guild_id=guild_id)
            .order_by(own_challenges.c.name)
        )
    deadlines = {row.challenge: row.deadline for row in assigned}
    briefs = [(entry.brief, False) for entry in _built_in()]
    briefs += [(_read_brief(row.brief), row.hidden) for row in own if hidden or not row.hidden]
    return {
        brief.name: Entry(brief, brief.name in deadlines, deadlines.get(brief.name), is_hidden)
        for brief, is_hidden in briefs
    }


def pick(known: dict[str, Entry], typed: str) -> Entry:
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


async def own_source(database: Database, guild_id: int, name: str) -> str | None:
    """The file of a teacher's challenge, or `None` for a built-in one."""
    if name in BUILT_IN:
        return None
    async with database.read() as connection:
        query = select(own_challenges.c.source).filter_by(guild_id=guild_id, name=name)
        return str((await connection.execute(query)).scalar_one())


async def assign(database: Database, guild_id: int, name: str, deadline: int | None) -> None:
    """Mark a challenge as assigned, with this deadline in place of any earlier one."""
    async with database.begin() as connection:
        await connection.execute(
            database.upsert(assignments),
            {"guild_id": guild_id, "challenge": name, "deadline": deadline},
        )


async def add(database: Database, guild_id: int, brief: Brief, source: str) -> None:
    """Store a teacher's challenge, over any of its name. Raises `RefusalError` past the limit."""
    others = (own_challenges.c.guild_id == guild_id) & (own_challenges.c.name != brief.name)
    async with database.begin(owner=guild_id) as connection:
        count = await connection.execute(select(func.count()).where(others))
        if count.scalar_one() >= MAX_OWN_CHALLENGES:
            raise RefusalError(
                f"A server can have {MAX_OWN_CHALLENGES} challenges of its own. Reuse the `NAME` "
                "of an old one to replace it."
            )
        values = {"hidden": False, "brief": _BRIEF.write(asdict(brief)), "source": source}
        await connection.execute(
            database.upsert(own_challenges), {"guild_id": guild_id, "name": brief.name, **values}
        )


async def hide(database: Database, guild_id: int, name: str) -> None:
    """Take a teacher's challenge out of the students' sight. Its marks stay."""
    async with database.begin() as connection:
        await connection.execute(
            update(own_challenges).filter_by(guild_id=guild_id, name=name).values(hidden=True)
        )


def _read_brief(text: str) -> Brief:
    fields = _BRIEF.read(text)
    examples = [Case(**case) for case in fields.pop("examples")]
    return Brief(**fields, examples=examples)
