"""Who teaches in a server. Discord lists no members, so they are noted as they show themselves."""

from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.features.roster.schema import teachers


async def enter_as_teacher(request: Request) -> int:
    """Whoever uses `/class` teaches there. Gives the server's id, or raises `RefusalError`."""
    if not request.guild_id:
        raise RefusalError("`/class` works only in a server.")
    await note_teacher(request)
    return request.guild_id


async def note_teacher(request: Request) -> None:
    """Remember that the caller teaches here."""
    database = request.services.database
    row = {"guild_id": request.guild_id, "user_id": request.user_id}
    async with database.begin() as connection:
        await connection.execute(database.upsert(teachers), row | {"seen_at": request.received_at})
