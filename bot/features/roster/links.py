"""Links between a roster's rows and a server's members."""

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.markdown import escape, moment
from bot.features.roster.listing import Listing, match_key
from bot.features.roster.schema import join_tries, roster
from bot.features.roster.store import Row, rows_in
from bot.storage.database import Database
from bot.storage.keys import key_for
from bot.storage.schema import DAY
from games.counting import counted, some
from games.errors import InputError, quote

TRIES_PER_DAY = 5


async def join(request: Request, typed: str) -> Listing:
    """Link the caller to the free row with that ID or email.

    Raises `InputError` if there is none, in the same words whether it is taken or unknown, and
    `RefusalError` with no roster, for somebody who is linked, and past the limit of tries.
    """
    key = match_key(typed)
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
        left = await _use_a_try(connection, request)
        matching = [row for row in rows if key in row.listing.join_keys]
        found = max(matching, key=lambda row: row.listed_at, default=None)
        if found and found.user_id is None:
            member = {"user_id": request.user_id, "user_name": request.user_name}
            await connection.execute(update(roster).filter_by(id=found.id).values(member))
            return found.listing
    raise InputError(  # after the transaction, so that the try counts
        f"I cannot link you with {quote(typed, 60)}: it is not on the roster, or somebody has "
        "joined with it. Use the student number or the email that your teacher has for you, or "
        f"ask them to link you. You have {counted(left, 'more attempt')} today."
    )


async def _use_a_try(connection: AsyncConnection, request: Request) -> int:
    """One that succeeds counts too, or joining and deleting in turn would list the roster."""
    key, now = _tries_key(request.guild_id, request.user_id), request.received_at
    counting = select(join_tries).filter_by(id=key).where(join_tries.c.first_at > now - DAY)
    row = (await connection.execute(counting)).first()
    tries, first_at = (row.tries, row.first_at) if row else (0, now)
    if tries >= TRIES_PER_DAY:
        raise RefusalError(
            f"You have used your {TRIES_PER_DAY} attempts. Ask your teacher to link you, or try "
            f"again {moment(first_at + DAY)}."
        )
    await connection.execute(
        request.services.database.upsert(join_tries),
        {"id": key, "tries": tries + 1, "first_at": first_at},
    )
    return TRIES_PER_DAY - tries - 1


def _tries_key(guild_id: int, user_id: int) -> str:
    return key_for("join", str(guild_id), str(user_id))


async def link(database: Database, guild_id: int, user_id: int, typed: str) -> Row:
    """A teacher's link, in place of the member's and the row's earlier ones.

    Gives the row as it was. Raises `InputError` unless `typed` means exactly one.
    """
    async with database.begin(owner=guild_id) as connection:
        row = _meant(await rows_in(connection, guild_id), typed)
        if row.user_id != user_id:
            await _unlink(connection, guild_id, user_id)
            linked = update(roster).filter_by(id=row.id).values(user_id=user_id, user_name=None)
            await connection.execute(linked)
    return row


def _meant(rows: list[Row], typed: str) -> Row:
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


async def unlink(database: Database, guild_id: int, user_id: int) -> None:
    """Free the member's row, and let them try afresh. Their work stays theirs."""
    async with database.begin(owner=guild_id) as connection:
        await _unlink(connection, guild_id, user_id)
        await connection.execute(delete(join_tries).filter_by(id=_tries_key(guild_id, user_id)))


async def _unlink(connection: AsyncConnection, guild_id: int, user_id: int) -> None:
    own = update(roster).filter_by(guild_id=guild_id, user_id=user_id)
    await connection.execute(own.values(user_id=None, user_name=None))
