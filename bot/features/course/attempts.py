"""The limit of attempts: how many a student has used, even after deleting their data.

A submission takes an attempt when it is stored. If the grader fails, it gives that attempt back,
and is graded later only if it can take one again.
"""

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.course.tables import assignments, spent_attempts, submissions
from bot.storage.database import Database
from bot.storage.schema import key_for
from games.counts import counted

_USES_ONE = submissions.c.uses_attempt & ~submissions.c.is_early


async def used_attempts(connection: AsyncConnection, guild_id: int, user_id: int, name: str) -> int:
    """Count the attempts that a member has used at a challenge."""
    is_former = submissions.c.former_id.is_not(None)
    counts = select(func.count().filter(~is_former), func.count().filter(is_former))
    own = counts.select_from(submissions).filter_by(guild_id=guild_id, user_id=user_id)
    current, former = (
        await connection.execute(own.filter_by(challenge=name).where(_USES_ONE))
    ).one()
    spent = select(spent_attempts.c.used).filter_by(id=_key(guild_id, user_id, name))
    # Somebody who joins again gets back the same attempts that were counted at their deletion.
    return int(current + max(former, await connection.scalar(spent) or 0))


def left_text(left: int | None) -> str:
    """Tell a student how many attempts they have left. Empty if there is no limit."""
    if left is None:
        return ""
    return f"You have {counted(left, 'attempt') if left else 'no attempts'} left."


def none_left(name: str) -> str:
    """Write the refusal of a submission past the limit."""
    return (
        f"You have no attempts left for **{name}**, so I cannot accept your work. Your teacher "
        "can give you more."
    )


async def give_back(database: Database, submission_id: int) -> None:
    """Free the attempt of a submission that the grader has failed to grade."""
    ungraded = update(submissions).filter_by(id=submission_id, total=None)
    await database.write(ungraded.values(uses_attempt=False))


async def keep_spent_attempts(connection: AsyncConnection, user_id: int, now: int) -> None:
    """Keep a count of a member's limited attempts under a hash, before their data is deleted."""
    where = (submissions.c.guild_id, submissions.c.challenge)
    is_limited = select(assignments).where(
        assignments.c.guild_id == where[0],
        assignments.c.challenge == where[1],
        assignments.c.attempts > 0,
    )
    tried = select(*where).filter_by(user_id=user_id).where(is_limited.exists()).distinct()
    for guild_id, name in (await connection.execute(tried)).all():
        key = _key(guild_id, user_id, name)
        used = await used_attempts(connection, guild_id, user_id, name)
        row = {"id": key, "guild_id": guild_id, "challenge": name, "used": used, "left_at": now}
        await connection.execute(delete(spent_attempts).filter_by(id=key))
        await connection.execute(insert(spent_attempts), row)


def _key(guild_id: int, user_id: int, name: str) -> str:
    return key_for("attempts", str(guild_id), str(user_id), name)
