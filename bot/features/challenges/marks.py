"""Submissions and their grades in the database."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, insert, select, update

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.challenges.schema import submissions
from bot.features.roster import daily_limits
from bot.storage.database import Database
from bot.storage.keys import key_for
from classroom.handin import HandIn
from classroom.results import Grade

SUBMISSIONS_PER_DAY = 300
STORED_MB_PER_USER = 20


@dataclass(frozen=True)
class Work:
    """A stored hand-in, with what is needed to grade it."""

    id: int
    guild_id: int
    user_id: int
    challenge: str
    hand_in: HandIn
    inputs_key: str | None
    has_code: bool
    """False once its author has deleted their data."""


async def store(request: Request, challenge: str, hand_in: HandIn) -> int:
    """Save a hand-in, ungraded, and give its id. Raises `RefusalError` past a limit."""
    now, size = request.received_at, len(hand_in.text.encode())
    used = select(func.coalesce(func.sum(submissions.c.size), 0)).filter_by(user_id=request.user_id)
    key = key_for("submit", str(request.user_id))
    refusal = f"The limit is {SUBMISSIONS_PER_DAY} submissions in 24 hours."
    async with request.services.database.begin(owner=request.user_id) as connection:
        await daily_limits.use_one(connection, request, key, SUBMISSIONS_PER_DAY, refusal)
        if (await connection.execute(used)).scalar_one() + size > STORED_MB_PER_USER * 10**6:
            raise RefusalError(
                f"Your submissions have reached the limit of {STORED_MB_PER_USER} MB. `/privacy` "
                "can export and delete them."
            )
        added = await connection.execute(
            insert(submissions).returning(submissions.c.id),
            {
                "guild_id": request.guild_id,
                "user_id": request.user_id,
                "user_name": request.user_name,
                "challenge": challenge,
                "submitted_at": now,
                "way": hand_in.way,
                "size": size,
                "code": hand_in.text,
            },
        )
        return int(added.scalar_one())


def graded(grade: Grade) -> dict[str, object]:
    """The columns of a submission that a grade fills."""
    return {
        "passed": grade.passed,
        "total": grade.total,
        "failure": grade.failure and grade.failure.label,
        "cost": grade.cost,
        "inputs_key": grade.inputs_key,
    }


async def record(database: Database, submission_id: int, grade: Grade) -> None:
    """Give a submission its grade, unless it has one."""
    waiting = update(submissions).filter_by(id=submission_id, total=None)
    async with database.begin() as connection:  # the backlog or a regrade may get to it as well
        await connection.execute(waiting.values(graded(grade)))


async def ungraded(database: Database, after: int, until: int) -> list[int]:
    """The ids of the submissions between two times that have no grade."""
    at = submissions.c.submitted_at
    query = select(submissions.c.id).filter_by(total=None).where(at > after, at <= until)
    async with database.read() as connection:
        return list((await connection.execute(query.order_by(at))).scalars())


async def first_work(
    database: Database, *where: ColumnElement[bool], **only: object
) -> Work | None:
    """The earliest submission that fits, if there is one."""
    query = select(submissions).filter_by(**only).where(*where)
    async with database.read() as connection:
        row = (await connection.execute(query.order_by(submissions.c.id).limit(1))).first()
    if row is None:
        return None
    hand_in = HandIn(row.way, row.code)
    return Work(
        row.id, row.guild_id, row.user_id, row.challenge, hand_in, row.inputs_key, not row.former_id
    )


async def latest_code(request: Request, challenge: str) -> str | None:
    """The Python that the caller last handed in here for a challenge, if any."""
    query = select(submissions.c.code).filter_by(former_id=None)
    query = query.order_by(submissions.c.id.desc()).limit(1)
    own = query.filter_by(
        user_id=request.user_id, guild_id=request.guild_id, challenge=challenge, way="python"
    )
    async with request.services.database.read() as connection:
        code: str | None = (await connection.execute(own)).scalar()
    return code


async def set_aside(request: Request) -> set[str]:
    """The challenges here at which the caller has work from before the opening."""
    query = select(submissions.c.challenge).distinct()
    own = query.filter_by(guild_id=request.guild_id, user_id=request.user_id, is_early=True)
    async with request.services.database.read() as connection:
        return set(await connection.scalars(own))


async def code_of(database: Database, ids: Iterable[int]) -> dict[int, str]:
    """By id, the code of those submissions whose authors have not deleted it."""
    wanted, code = list(ids), {}
    for start in range(0, len(wanted), 200):  # in parts, which spares the event loop
        query = select(submissions.c.id, submissions.c.code).filter_by(former_id=None)
        async with database.report() as connection:
            rows = await connection.execute(
                query.where(submissions.c.id.in_(wanted[start : start + 200]))
            )
        code.update({row.id: row.code for row in rows})
    return code
