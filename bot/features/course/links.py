"""Links between a roster's rows and members: a student claims a row, and a teacher links it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import ColumnElement, Table, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.features.course.attempts import keep_spent_attempts
from bot.features.course.catalogue import challenge_list
from bot.features.course.results import without_held_results
from bot.features.course.roster import RosterRow, has_roster, row_to_join, rows_in
from bot.features.course.roster_file import match_key
from bot.features.course.tables import (
    KEPT_DAYS,
    adjustments,
    claims,
    count_try,
    daily_counts,
    departures,
    has_row,
    roster,
    submissions,
    teachers,
)
from bot.storage.database import Database
from bot.storage.schema import Personal, key_for
from games.counts import counted, some
from games.errors import InputError, quote

TRIES_PER_DAY = 5
_AT_ONCE = 50  # claims in one transaction, so that other servers' writes get their turns
_WITHOUT_AUTHOR = {"user_name": "", "code": "", "size": 0, "cost": None}


@dataclass(frozen=True)
class Claim:
    """A member's request for a roster row, which waits for a teacher.

    Later ones have higher ids.
    """

    id: int
    user_id: int
    user_name: str
    user_handle: str
    row: RosterRow
    is_contested: bool
    """Whether another member has that row, or claims it too."""

    @property
    def member(self) -> str:
        """The member's name and handle, since anybody can take a classmate's display name."""
        is_same = self.user_name == self.user_handle
        return self.user_name if is_same else f"{self.user_name} (@{self.user_handle})"


async def make_claim(request: Request, typed: str) -> None:
    """Store the caller's claim to the row with that ID or email, in place of their earlier one.

    Raises `InputError` if there is no such row, and `RefusalError` with no roster, for somebody
    who is linked, and past the limit of tries.
    """
    database, guild_id, user_id = request.database, request.guild_id, request.user_id
    if not await has_roster(database, guild_id):
        raise RefusalError(
            "There is no roster here, so you do not need to join. If your teacher asked you to, "
            "try again in your class's server."
        )

    async def claim(connection: AsyncConnection) -> tuple[int | None, int]:
        if own := await rows_in(connection, guild_id, roster.c.user_id == user_id):
            raise RefusalError(
                f"You have joined already, as **{escape(own[0].listing.title)}**. If that is not "
                "you, ask your teacher to correct it."
            )
        # A try that succeeds counts too, or one member could find every number on the roster.
        refusal = f"You have used your {TRIES_PER_DAY} attempts. Ask your teacher to link you."
        key = _tries_key(guild_id, user_id)
        left = await count_try(connection, request, key, TRIES_PER_DAY, refusal)
        if row_id := await row_to_join(connection, guild_id, typed):
            member = {"guild_id": guild_id, "user_id": user_id}
            names = {"user_name": request.user_name, "user_handle": request.user_handle}
            await connection.execute(delete(claims).filter_by(**member))
            await connection.execute(insert(claims).values(row_id=row_id, **member, **names))
        return row_id, left

    row_id, left = await database.transact(claim, owner=guild_id)
    if row_id is None:  # after the transaction, so that the try counts
        raise InputError(
            f"{quote(typed, 60)} is not on your teacher's list of students. Use the student number "
            "or the email that your teacher has for you, or ask them to link you. You have "
            f"{counted(left, 'more attempt')} today."
        )


def _tries_key(guild_id: int, user_id: int) -> str:
    """Make the hash under which a member's tries are counted."""
    return key_for("join", str(guild_id), str(user_id))


async def waiting_claims(database: Database, guild_id: int) -> list[Claim]:
    """List a server's claims: the contested ones first, then by the name on the roster."""
    async with database.report() as connection:
        return await _claims(connection, guild_id, claims.c.guild_id == guild_id)


async def _claims(
    connection: AsyncConnection, guild_id: int, which: ColumnElement[bool]
) -> list[Claim]:
    found = (await connection.execute(select(claims).where(which))).all()
    claimed = roster.c.id.in_({each.row_id for each in found})
    rows = {row.id: row for row in await rows_in(connection, guild_id, claimed)}
    counts = Counter(each.row_id for each in found)
    every = [
        Claim(
            *(each.id, each.user_id, each.user_name, each.user_handle, row),
            is_contested=counts[row.id] > 1 or row.user_id is not None,
        )
        for each in found
        if (row := rows.get(each.row_id))
    ]
    return sorted(
        every, key=lambda c: (not c.is_contested, c.row.listing.title.casefold(), c.row.id, c.id)
    )


async def is_waiting(database: Database, guild_id: int, user_id: int) -> bool:
    """Check whether a member has a claim."""
    return await has_row(database, claims, guild_id=guild_id, user_id=user_id)


async def turn_down(database: Database, guild_id: int, claim_id: int) -> None:
    """Delete a claim. Its member can make another."""
    await database.write(delete(claims).filter_by(guild_id=guild_id, id=claim_id), owner=guild_id)


def row_meant(rows: list[RosterRow], typed: str) -> RosterRow:
    """Find the row with that name, ID or email. Raises `InputError` unless there is exactly one."""

    def words(text: str) -> set[str]:
        return set(map(match_key, text.replace(",", " ").split()))

    named = [row for row in rows if words(typed) and words(typed) <= words(row.listing.title)]
    found = (
        [row for row in rows if match_key(typed) in row.listing.join_keys]
        or [row for row in named if words(typed) == words(row.listing.title)]
        or named
    )
    if not found:
        raise InputError(f"Nobody on the roster has the name, ID or email {quote(typed, 60)}.")
    if len(found) > 1:
        names = some([quote(row.listing.title) for row in found])
        raise InputError(f"That could be {names}. Give their ID or email.")
    return found[0]


async def confirm(database: Database, guild_id: int, up_to: int) -> str:
    """Link each uncontested claim up to that id. Gives a report for the teacher."""
    linked, refusals = 0, list[str]()

    async def link_rows(row_ids: Sequence[int], connection: AsyncConnection) -> None:
        nonlocal linked
        for claim in await _claims(connection, guild_id, claims.c.row_id.in_(row_ids)):
            if claim.id > up_to or claim.is_contested:
                continue
            if refusal := await _clash(connection, guild_id, claim.row, claim.user_id):
                refusals.append(refusal)
            # Its member may be deleting their data, and must not be linked after that.
            elif (await connection.execute(delete(claims).filter_by(id=claim.id))).rowcount:
                await _attach(connection, guild_id, claim.row, claim.user_id, claim.user_name)
                linked += 1

    claimed = [each.row.id for each in await waiting_claims(database, guild_id) if each.id <= up_to]
    for start in range(0, len(claimed), _AT_ONCE):
        batch = claimed[start : start + _AT_ONCE]
        await database.transact(partial(link_rows, batch), owner=guild_id)
    return "\n".join([f"I confirmed {counted(linked, 'student')}.", *refusals[:1]])


async def link(database: Database, guild_id: int, user_id: int, row_id: int) -> None:
    """Link a member to a row, in place of the earlier links and claims of both.

    Raises `RefusalError` if the row is gone, or if that would overwrite a mark.
    """
    async with database.begin(owner=guild_id) as connection:
        if not (found := await rows_in(connection, guild_id, roster.c.id == row_id)):
            raise RefusalError("That student is no longer on the roster.")
        (row,) = found
        own = delete(claims).filter_by(guild_id=guild_id, user_id=user_id)
        name = await connection.scalar(own.returning(claims.c.user_name))
        await connection.execute(delete(claims).filter_by(row_id=row_id))
        if row.user_id == user_id:
            return
        for member in filter(None, (user_id, row.user_id)):
            await _detach(connection, guild_id, member)
        if refusal := await _clash(connection, guild_id, row, user_id):
            raise RefusalError(refusal)
        await _attach(connection, guild_id, row, user_id, name)


async def unlink(database: Database, guild_id: int, user_id: int) -> None:
    """Free the member's row, and let them try afresh."""
    async with database.begin(owner=guild_id) as connection:
        await _detach(connection, guild_id, user_id)
        await connection.execute(delete(daily_counts).filter_by(id=_tries_key(guild_id, user_id)))


async def _clash(connection: AsyncConnection, guild_id: int, row: RosterRow, user_id: int) -> str:
    if row.former_id is None:
        return ""
    noted = select(adjustments.c.challenge).filter_by(guild_id=guild_id)
    both = noted.filter_by(user_id=user_id).intersect(noted.filter_by(user_id=row.former_id))
    if not (names := sorted(await connection.scalars(both))):
        return ""
    return (
        f"I did not link **{escape(row.listing.title)}**. For {challenge_list(names)}, they have a "
        "mark, comment or extension from before they deleted their data, and also a new one. Clear "
        "the new one with `/class student`, then link them."
    )


async def _attach(
    connection: AsyncConnection, guild_id: int, row: RosterRow, user_id: int, name: str | None
) -> None:
    await connection.execute(
        update(roster).filter_by(id=row.id).values(user_id=user_id, user_name=name)
    )
    await _move_marks(connection, guild_id, row, row.former_id, user_id)


async def _detach(connection: AsyncConnection, guild_id: int, user_id: int) -> None:
    for row in await rows_in(connection, guild_id, roster.c.user_id == user_id):
        await connection.execute(
            update(roster).filter_by(id=row.id).values(user_id=None, user_name=None)
        )
        await _move_marks(connection, guild_id, row, user_id, row.former_id)


async def _move_marks(
    connection: AsyncConnection, guild_id: int, row: RosterRow, giver: int | None, taker: int | None
) -> None:
    if row.former_id is not None:
        for table in (submissions, adjustments):
            kept = update(table).filter_by(guild_id=guild_id, former_id=row.former_id)
            await connection.execute(kept.filter_by(user_id=giver).values(user_id=taker))


@dataclass(frozen=True)
class Departure:
    """One student's deletion, as one server sees it."""

    former_id: int
    left_at: int


async def _leave_classes(connection: AsyncConnection, user_id: int, now: int) -> None:
    async def servers(table: Table) -> set[int]:
        own = select(table.c.guild_id).filter_by(user_id=user_id).distinct()
        return set(await connection.scalars(own)) - {0}

    await connection.execute(delete(claims).filter_by(user_id=user_id))  # before one is confirmed
    await keep_spent_attempts(connection, user_id, now)
    recorded = await servers(roster) | await servers(adjustments)
    for guild_id in recorded | (await servers(submissions) - await servers(teachers)):
        added = insert(departures).values(guild_id=guild_id, left_at=now)
        number = (await connection.execute(added.returning(departures.c.id))).scalar_one()
        if guild_id in recorded:  # anywhere else, results with no name would tell a teacher nothing
            await _keep_record(connection, {"guild_id": guild_id, "user_id": user_id}, -number)


async def _keep_record(connection: AsyncConnection, own: dict[str, int], former_id: int) -> None:
    kept = {"user_id": former_id, "former_id": former_id}
    graded = update(submissions).filter_by(**own).where(submissions.c.total.is_not(None))
    await connection.execute(graded.values(kept | _WITHOUT_AUTHOR))
    await connection.execute(update(adjustments).filter_by(**own).values(kept))
    await connection.execute(
        update(roster).filter_by(**own).values(user_id=None, user_name=None, former_id=former_id)
    )


async def untold_departures(database: Database, guild_id: int) -> list[Departure]:
    """List the deletions of which no teacher has heard yet, the oldest first."""
    query = select(departures).filter_by(guild_id=guild_id)
    rows = await database.fetch(query.order_by(departures.c.id))
    return [Departure(-row.id, row.left_at) for row in rows]


async def note_departures_told(database: Database, guild_id: int, last: Departure) -> None:
    """Record that a teacher has heard of this deletion, and of all before it."""
    told = delete(departures).filter_by(guild_id=guild_id).where(departures.c.id <= -last.former_id)
    await database.write(told)


PERSONAL = (
    Personal(
        "submission",
        f"your code, display name, time and grade, for {KEPT_DAYS} days. That server's "
        "teachers can see them, and its members your leaderboard score",
        submissions.c.user_id,
        before_exporting=without_held_results,
        before_deleting=_leave_classes,
    ),
    Personal(
        "teacher's note",
        f"your extension, extra attempts, mark or comment, for {KEPT_DAYS} days",
        adjustments.c.user_id,
    ),
)
