"""How far each replaced challenge's regrade has come, in the database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.challenges.marks import graded
from bot.features.challenges.schema import regrades, submissions
from bot.storage.database import Database
from bot.storage.json_format import JsonFormat
from bot.storage.keys import new_key
from classroom.results import Grade

_RESULTS = JsonFormat()


@dataclass(frozen=True)
class Regrade:
    """It goes through a challenge's submissions by their ids, and has reached `done` of `last`."""

    id: str
    guild_id: int
    challenge: str
    done: int
    last: int
    passed_over: Sequence[int]
    """The submissions that keep their old grade."""
    results_before: Mapping[int, str] | None
    """By the attempt that each mark stood on. `None` until the regrade has begun."""

    @property
    def is_finished(self) -> bool:
        """Whether it is only left to tell the teacher."""
        return self.done >= self.last


async def begin(connection: AsyncConnection, guild_id: int, challenge: str, now: int) -> bool:
    """Within the transaction that replaces the challenge. False if there is nothing to regrade."""
    key = {"guild_id": guild_id, "challenge": challenge}
    last = await connection.scalar(select(func.max(submissions.c.id)).filter_by(**key))
    if last is None:
        return False
    fresh = {"id": new_key(), "started_at": now, "busy_at": None}
    progress = {"done": 0, "last": last, "passed_over": ""}
    again = await connection.execute(update(regrades).filter_by(**key).values(fresh | progress))
    if not again.rowcount:
        await connection.execute(insert(regrades).values(key | fresh | progress))
    return True


async def load(database: Database, **only: object) -> list[Regrade]:
    """Those of a `guild_id`, or the one with an `id`."""
    async with database.read() as connection:
        rows = await connection.execute(select(regrades).filter_by(**only).order_by("challenge"))
    return [
        Regrade(
            *(row.id, row.guild_id, row.challenge, row.done, row.last),
            [int(number) for number in row.passed_over.split()],
            _read_results(row.results_before) if row.results_before else None,
        )
        for row in rows
    ]


def _read_results(text: str) -> dict[int, str]:
    return {each["submission"]: each["result"] for each in _RESULTS.read(text)["results"]}


async def unfinished(database: Database) -> list[str]:
    """The ids of all servers', the oldest first."""
    query = select(regrades.c.id).where(regrades.c.done < regrades.c.last)
    async with database.read() as connection:
        return list(await connection.scalars(query.order_by(regrades.c.started_at)))


async def note_results_before(database: Database, key: str, results: Mapping[int, str]) -> None:
    """Unless they are noted already."""
    listed = [{"submission": number, "result": result} for number, result in results.items()]
    unnoted = update(regrades).filter_by(id=key, results_before=None)
    async with database.begin() as connection:
        await connection.execute(unnoted.values(results_before=_RESULTS.write({"results": listed})))


async def advance(database: Database, key: str, *, done: int, to: int, grade: Grade | None) -> bool:
    """Store the new grade of submission `to`, or with none pass it over.

    False, with nothing stored, if the regrade is no longer at `done`, or has been started again.
    """
    step = update(regrades).filter_by(id=key, done=done)
    passed_over = regrades.c.passed_over + ("" if grade else f" {to}")
    async with database.begin() as connection:
        moved = await connection.execute(step.values(done=to, passed_over=passed_over))
        if moved.rowcount and grade:
            await connection.execute(update(submissions).filter_by(id=to).values(graded(grade)))
    return bool(moved.rowcount)


async def finish(database: Database, key: str) -> None:
    """Nothing is left to grade, even if the last submission has been deleted."""
    async with database.begin() as connection:
        await connection.execute(update(regrades).filter_by(id=key).values(done=regrades.c.last))


async def share_done(database: Database, regrade: Regrade) -> float:
    """From 0 to 1."""
    number = submissions.c.id
    counts = select(func.count().filter(number <= regrade.done), func.count())
    own = counts.filter_by(guild_id=regrade.guild_id, challenge=regrade.challenge)
    async with database.report() as connection:
        done, total = (await connection.execute(own.where(number <= regrade.last))).one()
    return float(done / total) if total else 1


async def note_told(database: Database, key: str) -> None:
    """The teacher has seen what changed."""
    async with database.begin() as connection:
        await connection.execute(delete(regrades).filter_by(id=key))
