"""`/challenge join`."""

from bot.chat.request import Request
from bot.core.replies import Reply, aside
from bot.features.challenges.people import Person
from bot.features.roster import claims
from bot.features.roster.store import has_roster
from games.errors import quote


async def join(request: Request, typed: str) -> Reply:
    """Ask the teacher for a row of the roster, of which it shows nothing. Raises as `make` does."""
    await claims.make(request, typed)
    return aside(
        f"You have asked to join as {quote(typed, 60)}. Your teacher will confirm it. All that "
        "you hand in here then counts under your name, earlier work too."
    )


async def join_reminder(request: Request, person: Person) -> str:
    """Nothing, unless there is a roster and the caller is a student who is not linked to it."""
    database, guild_id = request.services.database, request.guild_id
    if person.listing or person.is_teacher or not await has_roster(database, guild_id):
        return ""
    if await claims.is_waiting(database, guild_id, request.user_id):
        return "Your teacher has not confirmed your `/challenge join` yet."
    return "So that your marks reach your name, use `/challenge join`."
