"""Who teaches in a server, and the command `/class`, whose parts stand with their subjects."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from discord import Interaction, app_commands

from bot.chat.feature import organisers_group
from bot.chat.request import Request
from bot.chat.respond import services_of
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES
from bot.features.course import catalogue, roster
from bot.features.course.roster_file import section_names
from bot.features.course.tables import teachers
from bot.storage.database import Database
from classroom.challenges import BUILT_IN

NAME_HELP = "The challenge's name"
_LONGEST_CHOICE = 100
ONLY_HELP = "Only this challenge"
CLASS = organisers_group("class", "Set coding challenges and see the marks")


async def may_teach(request: Request) -> bool:
    """Whether the caller may use `/class` now. Raises `RefusalError` if Discord does not say."""
    if request.may_manage:
        return True
    request.conversation.expect_form()  # a form may follow, however long Discord takes
    return await request.is_delegate("class")


async def check_teacher(request: Request) -> None:
    """Check who presses a button, which Discord does only for the command.

    Raises `RefusalError` for somebody who may not use `/class`.
    """
    if not await may_teach(request):
        raise RefusalError("That is for teachers, and you may no longer use `/class` here.")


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


async def suggestions(
    interaction: Interaction,
    typed: str,
    load: Callable[[Database, int], Awaitable[Iterable[str]]],
    fallback: Iterable[str] = (),
) -> list[app_commands.Choice[str]]:
    """Those of a server's names that hold what is typed. `fallback` is for an outage."""
    names = fallback
    with suppress(RefusalError, TimeoutError):  # suggestions cannot be deferred
        async with asyncio.timeout(2):
            names = await load(services_of(interaction).database, interaction.guild_id or 0)
    part = typed.strip().lower()
    matching = [name for name in names if part in name.lower() and len(name) <= _LONGEST_CHOICE]
    return [app_commands.Choice(name=name, value=name) for name in matching[:MAX_CHOICES]]


async def challenge_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """For the option `name` of `/challenge`. Only a manager is offered a secret one."""

    async def load(database: Database, guild_id: int) -> list[str]:
        known = await catalogue.entries(database, guild_id)
        may_manage = interaction.permissions.manage_guild
        return [name for name, entry in known.items() if may_manage or not entry.is_secret]

    return await suggestions(interaction, typed, load, BUILT_IN)


async def all_challenge_names(
    interaction: Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """Suggest challenges for the option `name` of `/class`, the hidden ones too."""
    return await suggestions(interaction, typed, partial(catalogue.entries, hidden=True), BUILT_IN)


async def section_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggest the sections of the roster."""

    async def load(database: Database, guild_id: int) -> list[str]:
        return section_names(row.listing for row in await roster.rows(database, guild_id))

    return await suggestions(interaction, typed, load)
