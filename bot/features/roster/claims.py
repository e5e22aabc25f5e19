"""A member's claim to be a student on the roster. It has no effect until a teacher confirms it."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.features.roster import daily_limits
from bot.features.roster.listing import match_key
from bot.features.roster.schema import claims, roster
from bot.features.roster.store import Row, rows_in
from bot.storage.database import Database
from bot.storage.keys import key_for
from games.counting import counted
from games.errors import InputError, quote

TRIES_PER_DAY = 5


@dataclass(frozen=True)
class Claim:
    """One that waits for a teacher. A later claim has a higher `id`."""

    id: int
    user_id: int
    user_name: str
    user_handle: str
    row: Row
    is_contested: bool
    """Whether another member has that row, or claims it too."""

    @property
    def member(self) -> str:
        """With their handle, since anybody can take a classmate's display name."""
        is_same = self.user_name == self.user_handle
        return self.user_name if is_same else f"{self.user_name} (@{self.user_handle})"


async def make(request: Request, typed: str) -> None:
    """Store the caller's claim to the row with that ID or email, in place of their earlier one.

    Raises `InputError` if there is no such row, and `RefusalError` with no roster, for somebody
    who is linked, and past the limit of tries.
    """
    key, member = match_key(typed), {"guild_id": request.guild_id, "user_id": request.user_id}
    async with request.services.database.begin(owner=request.guild_id) as connection:
        rows = await rows_in(connection, request.guild_id)
        if not rows:
            raise RefusalError(
                "There is no roster here, so you need not join. If your teacher asked you to, "
                "try again in your class's server."
            )
        if own := next((row for row in rows if row.user_id == request.user_id), None):
            raise RefusalError(
                f"You have joined already, as **{escape(own.listing.title)}**. If that is not "
                "you, ask your teacher to mend it."
            )
        # A try that succeeds counts too, or one member could find every number on the roster.
        left = await daily_limits.use_one(
            connection,
            request,
            tries_key(request.guild_id, request.user_id),
            TRIES_PER_DAY,
            f"You have used your {TRIES_PER_DAY} attempts. Ask your teacher to link you.",
        )
        matching = [row for row in rows if key in row.listing.join_keys]
        if found := max(matching, key=lambda row: row.listed_at, default=None):
            names = {"user_name": request.user_name, "user_handle": request.user_handle}
            await connection.execute(delete(claims).filter_by(**member))
            await connection.execute(insert(claims).values(row_id=found.id, **member, **names))
            return
    raise InputError(  # after the transaction, so that the try counts
        f"I cannot link you with {quote(typed, 60)}: it is not on the roster. Use the student "
        "number or the email that your teacher has for you, or ask them to link you. You have "
        f"{counted(left, 'more attempt')} today."
    )


def tries_key(guild_id: int, user_id: int) -> str:
    """The hash under which a member's tries are counted."""
    return key_for("join", str(guild_id), str(user_id))


async def waiting(database: Database, guild_id: int) -> list[Claim]:
    """A server's claims: the contested ones first, then by the name on the roster."""
    async with database.report() as connection:
        return await waiting_in(connection, guild_id)


async def waiting_in(connection: AsyncConnection, guild_id: int) -> list[Claim]:
    """`waiting`, within a transaction."""
    found = (await connection.execute(select(claims).filter_by(guild_id=guild_id))).all()
    claimed = roster.c.id.in_(select(claims.c.row_id).filter_by(guild_id=guild_id))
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
    """Whether that member has a claim."""
    query = select(claims.c.id).filter_by(guild_id=guild_id, user_id=user_id)
    async with database.read() as connection:
        return await connection.scalar(query) is not None


async def turn_down(database: Database, guild_id: int, claim_id: int) -> None:
    """Delete a claim. Its member can make another."""
    async with database.begin(owner=guild_id) as connection:
        await connection.execute(delete(claims).filter_by(guild_id=guild_id, id=claim_id))
