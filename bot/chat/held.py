"""Data that is too large for a button's id, held in the database until the button is pressed."""

from asyncio import to_thread

from sqlalchemy import BigInteger, Column, Integer, Table, Text, delete, select

from bot.chat.request import Request
from bot.storage.schema import DAY, Personal, after_days, key_for, metadata

MOVES_DAYS = ROLLOUT_DAYS = 30
FILE_DAYS = 1
STORED_MB_PER_USER = 10
_SMALLEST = 10_000  # what a row counts as at least, so that their number is limited too


held = Table(
    "held",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("size", Integer, nullable=False),
    Column("data", Text, nullable=False),
)

PERSONAL = (
    Personal(
        "saved item",
        f"moves or a rollout for {MOVES_DAYS} days, or a file, a form or a reading for a day",
        held.c.user_id,
    ),
)
EXPIRY = (after_days(0, held.c.expires_at),)


async def hold(request: Request, data: str, days: int) -> str:
    """Store data in the background, and give its key at once."""
    key = await to_thread(key_for, str(request.user_id), data)
    request.services.background.start(key, lambda: keep(request, key, data, days))
    return key


async def keep(request: Request, key: str, data: str, days: int) -> None:
    """Store data under a key. Past the person's limit, what would expire first makes room."""
    database, size = request.database, max(len(data), _SMALLEST)
    others = (
        select(held.c.id, held.c.size).filter_by(user_id=request.user_id).where(held.c.id != key)
    )
    async with database.begin(owner=request.user_id) as connection:
        room = STORED_MB_PER_USER * 10**6 - size
        for other in (await connection.execute(others.order_by(held.c.expires_at.desc()))).all():
            room -= other.size
            if room < 0:
                await connection.execute(delete(held).filter_by(id=other.id))
        row = {"id": key, "user_id": request.user_id, "size": size, "data": data}
        expires_at = request.services.now() + days * DAY
        await connection.execute(database.upsert(held), row | {"expires_at": expires_at})


async def load(request: Request, key: str) -> str | None:
    """Load held data. `None` once it has expired, or if it could not be stored."""
    await request.services.background.wait_for(key)
    data: str | None = await request.database.scalar(select(held.c.data).filter_by(id=key))
    return data


async def take(request: Request, key: str) -> str | None:
    """Load held data and delete it, so that it is used only once."""
    await request.services.background.wait_for(key)
    taken = delete(held).filter_by(id=key).returning(held.c.data)
    async with request.database.begin() as connection:
        data: str | None = await connection.scalar(taken)
    return data
