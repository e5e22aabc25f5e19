"""`/challenge join`."""

from bot.chat.request import Request
from bot.core.markdown import escape
from bot.core.replies import Reply, aside
from bot.features.challenges.people import Person
from bot.features.roster import links
from bot.features.roster.store import has_roster


async def join(request: Request, typed: str) -> Reply:
    """Link the caller to their row of the roster. Raises as `links.join` does."""
    listing = await links.join(request, typed)
    section = f", in {escape(listing.section)}" if listing.section else ""
    return aside(
        f"You have joined as **{escape(listing.title)}**{section}. All that you hand in here "
        "counts under that name, earlier work too. If that is not you, tell your teacher."
    )


async def join_reminder(request: Request, person: Person) -> str:
    """Nothing, unless there is a roster and the caller is a student who is not linked to it."""
    is_known = person.listing or person.is_teacher or not request.guild_id
    if is_known or not await has_roster(request.services.database, request.guild_id):
        return ""
    return "So that your marks reach your name, use `/challenge join`."
