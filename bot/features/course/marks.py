"""Submissions and their grades in the database, and where each student stands."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from sqlalchemy import (
    ColumnElement,
    Float,
    Row,
    Select,
    Subquery,
    cast,
    distinct,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.expression import FromClause

from bot.chat import timers
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.course.attempts import none_left, used_attempts
from bot.features.course.rules import points_text
from bot.features.course.tables import GRADING_TIMER, count_try, submissions
from bot.storage.database import Database
from bot.storage.schema import key_for
from classroom.results import Grade, Points
from classroom.submission import Submission

GRADING_SECONDS = 5 * 60  # by then, the request that saved a submission has had its chance
SUBMISSIONS_PER_DAY = 300
STORED_MB_PER_USER = 20
_STUDENTS_AT_ONCE = 25  # so that the event loop never waits long
_COUNTS = ~submissions.c.is_early


@dataclass(frozen=True)
class Work:
    """A stored submission, with what is needed to grade it."""

    id: int
    guild_id: int
    user_id: int
    challenge: str
    submission: Submission
    inputs_key: str | None = None
    has_code: bool = True
    """False once its author has deleted their data."""


async def store(
    request: Request, challenge: str, submission: Submission, limit: int | None
) -> Work:
    """Save a submission, ungraded. Raises `RefusalError` past `limit` attempts or a quota."""
    now, size = request.received_at, len(submission.text.encode())
    used = select(func.coalesce(func.sum(submissions.c.size), 0)).filter_by(user_id=request.user_id)
    key = key_for("submit", str(request.user_id))
    refusal = f"The limit is {SUBMISSIONS_PER_DAY} submissions in 24 hours."
    async with request.database.begin(owner=request.user_id) as connection:
        if not await _has_attempt(connection, request.guild_id, request.user_id, challenge, limit):
            raise RefusalError(none_left(challenge))
        await count_try(connection, request, key, SUBMISSIONS_PER_DAY, refusal)
        if (await connection.execute(used)).scalar_one() + size > STORED_MB_PER_USER * 10**6:
            raise RefusalError(
                f"Your submissions have reached the limit of {STORED_MB_PER_USER} MB. `/privacy` "
                "can export and delete them."
            )
        values = {
            "guild_id": request.guild_id,
            "user_id": request.user_id,
            "user_name": request.user_name,
            "challenge": challenge,
            "submitted_at": now,
            "way": submission.way,
            "size": size,
            "code": submission.text,
        }
        added = await connection.execute(insert(submissions).returning(submissions.c.id), values)
        work = Work(added.scalar_one(), request.guild_id, request.user_id, challenge, submission)
        await timers.schedule(
            connection, GRADING_TIMER, str(work.id), now + GRADING_SECONDS, guild_id=work.guild_id
        )
    return work


async def _has_attempt(
    connection: AsyncConnection, guild_id: int, user_id: int, challenge: str, limit: int | None
) -> bool:
    return limit is None or await used_attempts(connection, guild_id, user_id, challenge) < limit


async def take_attempt(database: Database, work: Work, limit: int | None) -> bool:
    """Let a submission that the grader failed at use an attempt again. False if none is left."""
    async with database.begin(owner=work.user_id) as connection:
        if await connection.scalar(select(submissions.c.uses_attempt).filter_by(id=work.id)):
            return True
        if not await _has_attempt(connection, work.guild_id, work.user_id, work.challenge, limit):
            return False
        await connection.execute(
            update(submissions).filter_by(id=work.id).values(uses_attempt=True)
        )
    return True


def grade_values(grade: Grade) -> dict[str, object]:
    """Give the columns of a submission that a grade fills."""
    points, hidden = (each or Points(0, 0) for each in (grade.points, grade.hidden_points))
    return {
        "passed": grade.passed,
        "total": grade.total,
        "failure": grade.failure and grade.failure.label,
        "cost": grade.cost,
        "inputs_key": grade.inputs_key,
        "points": points.earned,
        "most_points": points.most,
        "hidden_passed": grade.hidden_passed,
        "hidden_total": grade.hidden_total,
        "hidden_points": hidden.earned,
        "most_hidden_points": hidden.most,
        "uses_attempt": True,
    }


async def record(database: Database, submission_id: int, grade: Grade) -> None:
    """Give a submission its grade, unless it has one."""
    waiting = update(submissions).filter_by(id=submission_id, total=None)
    async with database.begin() as connection:  # its timer or a regrade may get to it as well
        await connection.execute(waiting.values(grade_values(grade)))
        await timers.cancel(connection, GRADING_TIMER, str(submission_id))


async def first_work(
    database: Database, *where: ColumnElement[bool], **only: object
) -> Work | None:
    """Load the earliest submission that fits, if there is one."""
    query = select(submissions).filter_by(**only).where(*where)
    row = (await database.fetch(query.order_by(submissions.c.id).limit(1))).first()
    if row is None:
        return None
    submission = Submission(row.way, row.code)
    return Work(
        row.id,
        row.guild_id,
        row.user_id,
        row.challenge,
        submission,
        row.inputs_key,
        not row.former_id,
    )


async def latest_code(request: Request, challenge: str) -> str | None:
    """Load the Python that the caller last submitted here for a challenge, if any."""
    query = select(submissions.c.code).filter_by(former_id=None)
    query = query.order_by(submissions.c.id.desc()).limit(1)
    own = query.filter_by(
        user_id=request.user_id, guild_id=request.guild_id, challenge=challenge, way="python"
    )
    code: str | None = (await request.database.fetch(own)).scalar()
    return code


async def set_aside(request: Request) -> set[str]:
    """List the challenges here at which the caller has work from before the opening."""
    query = select(submissions.c.challenge).distinct()
    own = query.filter_by(guild_id=request.guild_id, user_id=request.user_id, is_early=True)
    async with request.database.read() as connection:
        return set(await connection.scalars(own))


async def code_of(database: Database, ids: Iterable[int]) -> dict[int, str]:
    """Load the code of those submissions by id, unless their authors have deleted it."""
    query = select(submissions.c.id, submissions.c.code).filter_by(former_id=None)
    return {row.id: row.code async for row in _by_id(database, query, ids, at_once=200)}


async def _by_id(
    database: Database, query: Select[*tuple[Any, ...]], ids: Iterable[int], at_once: int
) -> AsyncIterator[Row[*tuple[Any, ...]]]:
    """Read submissions in parts, so that the event loop never waits long."""
    wanted = list(ids)
    for start in range(0, len(wanted), at_once):
        part = query.where(submissions.c.id.in_(wanted[start : start + at_once]))
        rows = await database.fetch(part, report=True)
        for row in rows:
            yield row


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
    points: float
    most_points: float
    """0 where the tests give no points, or the assignment does not count them."""
    hidden_passed: int
    hidden_total: int
    hidden_points: float
    most_hidden_points: float
    penalty: float = 0
    """What lateness takes from its mark. It is not stored: `Person.judged` sets it."""
    is_partial: bool = False
    """Whether the hidden tests are left out of it."""

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """Read a whole row of `submissions`."""
        return cls(*(row[column.name] for column in _ATTEMPT))

    def without_hidden(self) -> Self:
        """Leave out all that depends on the hidden tests' results."""
        if self.total is None or not self.hidden_total:
            return self
        passed, total = (self.passed or 0) - self.hidden_passed, self.total - self.hidden_total
        return replace(
            self,
            passed=passed,
            total=total,
            failure=self.failure if passed < total else None,
            points=points_between(self.points, self.hidden_points),
            most_points=points_between(self.most_points, self.most_hidden_points),
            hidden_passed=0,
            hidden_points=0,
            is_partial=True,
        )

    @property
    def share(self) -> float:
        """The part of the cases that passed, from 0 to 1."""
        return (self.passed or 0) / (self.total or 1)

    @property
    def full_mark(self) -> float | None:
        """The mark out of 100 before any penalty, by points if there are any."""
        if self.total is None:
            return None
        return round(100 * (self.points / self.most_points if self.most_points else self.share), 2)

    @property
    def mark(self) -> float | None:
        """The mark out of 100. `None` until it is graded."""
        full = self.full_mark
        return None if full is None else round(max(full - self.penalty, 0), 2)

    @property
    def result(self) -> str:
        """The result as it is exported, such as `passed`, `12 of 30` or `not graded`."""
        if self.total is None:
            return "not graded"
        text = "passed" if self.is_pass else f"{self.passed} of {self.total}"
        return text if self.cost is None else f"{text}, cost {self.cost:,}"

    @property
    def described(self) -> str:
        """The result for a message, where `12 of 30` must say what it counts."""
        if self.is_partial:
            return f"{self.passed} of {self.total} visible tests passed{self.and_points}"
        is_clear = self.is_pass or self.total is None
        return (self.result if is_clear else f"{self.result} correct") + self.and_points

    @property
    def and_points(self) -> str:
        """The words to put after a result, such as `, 7 of 10 points`. Empty with no points."""
        return f", {points_text(Points(self.points, self.most_points))}" if self.most_points else ""

    @property
    def file_ending(self) -> str:
        """The ending for a file with its code or its answers."""
        return "py" if self.way == "python" else "json"

    @property
    def is_pass(self) -> bool:
        """Whether it is graded, and every case passed."""
        return self.total is not None and self.passed == self.total and not self.is_partial


@dataclass(frozen=True)
class Standing:
    """One student's attempts at one challenge."""

    attempts: int
    latest: Attempt
    marked: Attempt
    """The attempt that the mark is for: the first of those with the best result."""
    has_passed: bool
    """Whether any attempt passed, late or not."""

    @property
    def rests_on_answers(self) -> bool:
        """Whether the mark is for answers from another language, with no passing Python since."""
        return self.marked.way == "json" and not (
            self.latest.way == "python" and self.latest.is_pass
        )


def points_between(whole: float, part: float) -> float:
    """Subtract points, and leave no floating-point noise from which the part could be guessed."""
    return abs(round(whole - part, 6))


def standing_of(attempts: Sequence[Attempt]) -> Standing | None:
    """Sum up one student's attempts, given the oldest first. `None` if there are none."""

    def rank(attempt: Attempt) -> tuple[float, float, int]:  # as in `_best`, but for the penalty
        mark = attempt.mark
        return -1 if mark is None else mark, attempt.share, -(attempt.cost or 0)

    if not attempts:
        return None
    has_passed = any(attempt.is_pass for attempt in attempts)
    return Standing(len(attempts), attempts[-1], max(attempts, key=rank), has_passed)


@dataclass(frozen=True)
class Leader:
    """A line of a leaderboard. Places count from 1."""

    place: int
    user_id: int
    user_name: str
    cost: int
    submitted_at: int


_ATTEMPT = [submissions.c[each.name] for each in fields(Attempt) if each.name in submissions.c]


async def standings(
    database: Database, guild_id: int, *counting: ColumnElement[bool], **only: object
) -> list[Standing]:
    """Load a server's standings, by `user_id` or `challenge`. `counting` narrows the attempts.

    They know no assignment's rules, which `people.under_rules` applies.
    """
    students = _students(guild_id, only, *counting)
    best = _best(guild_id, students).where(*counting)
    query = select(students.c.attempts, students.c.latest, best.scalar_subquery())
    rows = (await database.fetch(query, report=True)).all()
    wanted = {number for row in rows for number in row[1:]}
    found = {attempt.id: attempt for attempt in await attempts_by_id(database, wanted)}
    return [
        Standing(attempts, found[latest], found[marked], found[marked].is_pass)
        for attempts, latest, marked in rows
        if latest in found and marked in found  # a student may have deleted theirs a moment ago
    ]


async def attempts_of(
    database: Database, guild_id: int, user_id: int, challenge: str
) -> list[Attempt]:
    """Load one student's attempts at one challenge, the oldest first."""
    return (await attempts_of_each(database, guild_id, [user_id], challenge))[user_id]


async def attempts_of_each(
    database: Database,
    guild_id: int,
    user_ids: Sequence[int],
    challenge: str,
    *counting: ColumnElement[bool],
) -> dict[int, list[Attempt]]:
    """Load several students' attempts as `attempts_of` does. `counting` narrows them."""
    query = select(*_ATTEMPT).filter_by(guild_id=guild_id, challenge=challenge)
    query = query.where(_COUNTS, *counting).order_by(submissions.c.id)
    found: dict[int, list[Attempt]] = {user_id: [] for user_id in user_ids}
    for start in range(0, len(user_ids), _STUDENTS_AT_ONCE):
        part = submissions.c.user_id.in_(user_ids[start : start + _STUDENTS_AT_ONCE])
        for row in await database.fetch(query.where(part), report=True):
            found[row.user_id].append(Attempt(*row))
    return found


async def attempts_by_id(database: Database, ids: Iterable[int]) -> list[Attempt]:
    """Load those of the attempts that still exist."""
    return [Attempt(*row) async for row in _by_id(database, select(*_ATTEMPT), ids, at_once=500)]


async def commonest_failures(
    database: Database, guild_id: int, *counting: ColumnElement[bool]
) -> dict[str, tuple[str, int]]:
    """Find for each challenge the failure that most students have met, and their number."""
    kind = (submissions.c.challenge, submissions.c.failure)
    query = select(*kind, func.count(distinct(submissions.c.user_id))).group_by(*kind)
    query = query.filter_by(guild_id=guild_id)
    query = query.where(submissions.c.failure.is_not(None), _COUNTS, *counting)
    rows = (await database.fetch(query, report=True)).all()
    commonest: dict[str, tuple[str, int]] = {}
    for challenge, label, count in sorted(rows, key=lambda row: (-row[2], row[1])):
        commonest.setdefault(challenge, (label, count))
    return commonest


async def leaders(
    database: Database, guild_id: int, challenge: str, *, top: int, including: int
) -> list[Leader]:
    """List the lowest costs, and that of the student `including`.

    Of equal ones, the earlier wins.
    """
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
    return [
        Leader(*row) for row in await database.fetch(query.order_by(ranked.c.place), report=True)
    ]


def _students(guild_id: int, only: dict[str, object], *counting: ColumnElement[bool]) -> Subquery:
    """Select a row for each student at each challenge."""
    student = (submissions.c.challenge, submissions.c.user_id)
    sums = (
        func.count().label("attempts"),
        func.max(submissions.c.id).label("latest"),
        func.min(submissions.c.cost).label("cost"),
    )
    rows = select(*student, *sums).filter_by(guild_id=guild_id, **only).where(_COUNTS, *counting)
    return rows.group_by(*student).subquery()


def _own(guild_id: int, students: FromClause, column: ColumnElement[Any]) -> Select[Any]:
    """Select among the attempts behind one row of `students`."""
    return (
        select(column)
        .where(submissions.c.guild_id == guild_id, _COUNTS)
        .where(submissions.c.challenge == students.c.challenge)
        .where(submissions.c.user_id == students.c.user_id)
        .correlate(students)
    )


def _best(guild_id: int, students: FromClause) -> Select[Any]:
    share = cast(submissions.c.passed, Float) / func.nullif(submissions.c.total, 0)
    by_points = submissions.c.points / func.nullif(submissions.c.most_points, 0, type_=Float)
    order = (
        func.coalesce(by_points, share, -1).desc(),
        func.coalesce(share, -1).desc(),
        func.coalesce(submissions.c.cost, 0),
        submissions.c.id,
    )
    return _own(guild_id, students, submissions.c.id).order_by(*order).limit(1)


def _column_of(name: str, attempt_id: ColumnElement[Any]) -> ColumnElement[Any]:
    return select(submissions.c[name]).where(submissions.c.id == attempt_id).scalar_subquery()
