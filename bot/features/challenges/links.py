"""Links between a roster's rows and a server's members. Only a teacher makes or ends one.

Work belongs to the member, and so moves with their link. The marks that a deletion left on a row
belong to that row: they pass to whoever is linked to it, and return when that link ends.
"""

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.features.challenges.schema import adjustments, submissions
from bot.features.roster import daily_limits
from bot.features.roster.claims import tries_key, waiting_in
from bot.features.roster.listing import match_key
from bot.features.roster.schema import claims, roster
from bot.features.roster.store import Row, rows_in
from bot.storage.database import Database
from games.counting import some
from games.errors import InputError, quote

_AT_ONCE = 50  # claims in one transaction, so that other servers' writes get their turns


def row_meant(rows: list[Row], typed: str) -> Row:
    """The row with that name, ID or email. Raises `InputError` unless there is exactly one."""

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


async def confirm(database: Database, guild_id: int, up_to: int) -> tuple[int, list[str]]:
    """Link each uncontested claim up to that id. Gives their number, and why any was left."""
    linked, refusals = 0, dict[int, str]()
    while True:
        async with database.begin(owner=guild_id) as connection:
            ready = [
                claim
                for claim in await waiting_in(connection, guild_id)
                if claim.id <= up_to and not claim.is_contested and claim.id not in refusals
            ]
            for claim in ready[:_AT_ONCE]:
                if refusal := await _clash(connection, guild_id, claim.row, claim.user_id):
                    refusals[claim.id] = refusal
                # Its member may be deleting their data, and must not be linked after that.
                elif (await connection.execute(delete(claims).filter_by(id=claim.id))).rowcount:
                    await _attach(connection, guild_id, claim.row, claim.user_id, claim.user_name)
                    linked += 1
        if len(ready) <= _AT_ONCE:
            return linked, list(refusals.values())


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
        await daily_limits.reset(connection, tries_key(guild_id, user_id))


async def _clash(connection: AsyncConnection, guild_id: int, row: Row, user_id: int) -> str:
    if row.former_id is None:
        return ""
    noted = select(adjustments.c.challenge).filter_by(guild_id=guild_id)
    both = noted.filter_by(user_id=user_id).intersect(noted.filter_by(user_id=row.former_id))
    if not (names := sorted(await connection.scalars(both))):
        return ""
    return (
        f"I did not link **{escape(row.listing.title)}**. You gave a mark, comment or extension at "
        f"{some(names, ', ')} before they deleted their data, and another since. Clear the new one "
        "with `/class student`, then link them."
    )


async def _attach(
    connection: AsyncConnection, guild_id: int, row: Row, user_id: int, name: str | None
) -> None:
    await connection.execute(
        update(roster).filter_by(id=row.id).values(user_id=user_id, user_name=name)
    )
    await _hand_over(connection, guild_id, row, row.former_id, user_id)


async def _detach(connection: AsyncConnection, guild_id: int, user_id: int) -> None:
    for row in await rows_in(connection, guild_id, roster.c.user_id == user_id):
        await connection.execute(
            update(roster).filter_by(id=row.id).values(user_id=None, user_name=None)
        )
        await _hand_over(connection, guild_id, row, user_id, row.former_id)


async def _hand_over(
    connection: AsyncConnection, guild_id: int, row: Row, giver: int | None, taker: int | None
) -> None:
    if row.former_id is not None:
        for table in (submissions, adjustments):
            kept = update(table).filter_by(guild_id=guild_id, former_id=row.former_id)
            await connection.execute(kept.filter_by(user_id=giver).values(user_id=taker))
