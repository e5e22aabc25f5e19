"""Who teaches in a server. Discord lists no members, so they are noted as they show themselves."""

from typing import Any

from bot.chat.request import Answer, Request
from bot.core.errors import RefusalError
from bot.features.declaration import Route
from bot.features.roster.schema import teachers


async def may_teach(request: Request) -> bool:
    """Whether the caller may use `/class` now. Raises `RefusalError` if Discord does not say."""
    if request.may_manage:
        return True
    request.conversation.expect_form()  # a form may follow, however long Discord takes
    return await request.is_delegate("class")


def for_teachers(*routes: Route) -> tuple[Route, ...]:
    """The same routes, but they raise `RefusalError` for whoever may not use `/class`.

    Discord checks who uses a command, but not who presses a button on an old reply to it.
    """

    def guarded(route: Route) -> Route:
        async def handler(request: Request, control: Any) -> Answer:
            if not await may_teach(request):
                raise RefusalError("That is for teachers, and you may no longer use `/class` here.")
            return await route.handler(request, control)

        return Route(route.control, handler)

    return tuple(map(guarded, routes))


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
