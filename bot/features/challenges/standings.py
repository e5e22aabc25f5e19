"""Where each student stands. It is summed in SQL, since a class has many thousand attempts."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Float, Select, Subquery, cast, distinct, func, select
from sqlalchemy.sql.expression import FromClause

from bot.features.challenges.schema import submissions
from bot.storage.database import Database


@dataclass(frozen=True)
class Attempt:
    """A submission without its code. `passed` and `total` are empty until it is graded."""

    id: int
    user_id: int
    user_name: str
    challenge: str
    submitted_at: int
    way: str
    passed: int | None
    total: int | None
    failure: str | None
    cost: int | None

    @property
    def result(self) -> str:
        """Such as `passed`, `12 of 30` or `not graded`."""
        if self.total is None:
            return "not graded"
        text = "passed" if self.is_pass else f"{self.passed} of {self.total}"
        return text if self.cost is None else f"{text}, cost {self.cost:,}"

    @property
    def file_ending(self) -> str:
        """For a file that holds its code or its answers."""
        return "py" if self.way == "python" else "json"

    @property
    def is_pass(self) -> bool:
        """Whether it is graded, and every case passed."""
        return self.total is not None and self.passed == self.total


@dataclass(frozen=True)
class Standing:
    """One student's attempts at one challenge."""

    attempts: int
    latest: Attempt
    marked: Attempt
    """The attempt that the mark stands on: the first of those with the best result."""

    @property
    def has_passed(self) -> bool:
        """Whether any attempt passed, late or not."""
        return self.marked.is_pass

    @property
    def rests_on_answers(self) -> bool:
        """Whether the mark is for answers from another language, with no Python to bear it out."""
        return self.marked.way == "json" and not (
            self.latest.way == "python" and self.latest.is_pass
        )


@dataclass(frozen=True)
class Leader:
    """A line of a leaderboard. Places count from 1."""

    place: int
    user_id: int
    user_name: str
    cost: int
    submitted_at: int


_ATTEMPT = [submissions.c[name] for name in Attempt.__annotations__]
_COUNTS = ~submissions.c.is_early


async def standings(
    database: Database, guild_id: int, *counting: ColumnElement[bool], **only: object
) -> list[Standing]:
    """One server's, narrowed by `user_id` or `challenge`. `counting` narrows the attempts."""
    students = _students(guild_id, only, *counting)
    best = _best(guild_id, students).where(*counting)
    query = select(students.c.attempts, students.c.latest, best.scalar_subquery())
    found: dict[int, Attempt] = {}
    async with database.report() as connection:
        rows = (await connection.execute(query)).all()
        wanted = list({number for row in rows for number in row[1:]})
        for start in range(0, len(wanted), 500):  # in parts, which spares the event loop
            part = select(*_ATTEMPT).where(submissions.c.id.in_(wanted[start : start + 500]))
            found |= {row.id: Attempt(*row) for row in await connection.execute(part)}
    return [
        Standing(attempts, found[latest], found[marked])
        for attempts, latest, marked in rows
        if latest in found and marked in found  # a student may have deleted theirs a moment ago
    ]


async def attempts_of(
    database: Database, guild_id: int, user_id: int, challenge: str
) -> list[Attempt]:
    """One student's at one challenge, the first first."""
    query = select(*_ATTEMPT).filter_by(guild_id=guild_id, user_id=user_id, challenge=challenge)
    query = query.where(_COUNTS)
    async with database.report() as connection:
        return [Attempt(*row) for row in await connection.execute(query.order_by(submissions.c.id))]


async def attempts_by_id(database: Database, ids: Iterable[int]) -> list[Attempt]:
    """Those that still exist."""
    query = select(*_ATTEMPT).where(submissions.c.id.in_(ids))
    async with database.report() as connection:
        return [Attempt(*row) for row in await connection.execute(query)]


async def commonest_failures(
    database: Database, guild_id: int, *counting: ColumnElement[bool]
) -> dict[str, tuple[str, int]]:
    """By challenge, the failure that most students have met, and how many they are."""
    kind = (submissions.c.challenge, submissions.c.failure)
    query = select(*kind, func.count(distinct(submissions.c.user_id))).group_by(*kind)
    query = query.filter_by(guild_id=guild_id)
    query = query.where(submissions.c.failure.is_not(None), _COUNTS, *counting)
    async with database.report() as connection:
        rows = (await connection.execute(query)).all()
    commonest: dict[str, tuple[str, int]] = {}
    for challenge, label, count in sorted(rows, key=lambda row: (-row[2], row[1])):
        commonest.setdefault(challenge, (label, count))
    return commonest


async def leaders(
    database: Database, guild_id: int, challenge: str, *, top: int, including: int
) -> list[Leader]:
    """The lowest costs, and that of the student `including`. Of equal ones, the earlier leads."""
    students = _students(guild_id, {"challenge": challenge})
    first_at_cost = _own(guild_id, students, func.min(submissions.c.id)).where(
        submissions.c.cost == students.c.cost
    )
    best = (
        select(students, first_at_cost.scalar_subquery().label("marked"))
        .where(students.c.cost.is_not(None))
        .subquery()
    )
    place = func.row_number().over(order_by=(best.c.cost, best.c.marked)).label("place")
    ranked = select(best, place).subquery()
    query = select(
        ranked.c.place,
        ranked.c.user_id,
        _column_of("user_name", ranked.c.latest),
        ranked.c.cost,
        _column_of("submitted_at", ranked.c.marked),
    ).where((ranked.c.place <= top) | (ranked.c.user_id == including))
    async with database.report() as connection:
        return [Leader(*row) for row in await connection.execute(query.order_by(ranked.c.place))]


def _students(guild_id: int, only: dict[str, object], *counting: ColumnElement[bool]) -> Subquery:
    """A row for each student at each challenge."""
    student = (submissions.c.challenge, submissions.c.user_id)
    sums = (
        func.count().label("attempts"),
        func.max(submissions.c.id).label("latest"),
        func.min(submissions.c.cost).label("cost"),
    )
    rows = select(*student, *sums).filter_by(guild_id=guild_id, **only).where(_COUNTS, *counting)
    return rows.group_by(*student).subquery()


def _own(guild_id: int, students: FromClause, column: ColumnElement[Any]) -> Select[Any]:
    """Looks among the attempts behind one row of `students`."""
    return (
        select(column)
        .where(submissions.c.guild_id == guild_id, _COUNTS)
        .where(submissions.c.challenge == students.c.challenge)
        .where(submissions.c.user_id == students.c.user_id)
        .correlate(students)
    )


def _best(guild_id: int, students: FromClause) -> Select[Any]:
    share = cast(submissions.c.passed, Float) / func.nullif(submissions.c.total, 0)
    order = (
        func.coalesce(share, -1).desc(),
        func.coalesce(submissions.c.cost, 0),
        submissions.c.id,
    )
    return _own(guild_id, students, submissions.c.id).order_by(*order).limit(1)


def _column_of(name: str, attempt_id: ColumnElement[Any]) -> ColumnElement[Any]:
    return select(submissions.c[name]).where(submissions.c.id == attempt_id).scalar_subquery()
