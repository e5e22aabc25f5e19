"""Who teaches in a server. Discord lists no members, so they are noted as they show themselves."""

from bot.chat.request import Request
from bot.features.roster.schema import teachers


async def note_teacher(request: Request) -> None:
    """Remember that the caller teaches here."""
    database = request.services.database
    row = {"guild_id": request.guild_id, "user_id": request.user_id}
    async with database.begin() as connection:
        await connection.execute(database.upsert(teachers), row | {"seen_at": request.received_at})
