"""Who teaches in a server, and the command `/class`, whose subcommands are in several files."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial, wraps
from inspect import signature

from discord import Interaction, app_commands
from sqlalchemy import select

from bot.chat import held
from bot.chat.feature import H, Handlers, organisers_group, zone_names
from bot.chat.request import Answer, Request
from bot.chat.respond import services_of
from bot.chat.services import Services
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES
from bot.features.course import catalogue, roster
from bot.features.course.roster_file import section_names
from bot.features.course.tables import teachers
from bot.storage.database import Database
from bot.storage.schema import DAY
from classroom.challenges import BUILT_IN

NAME_HELP = "The challenge's name"
ONLY_HELP = "Only this challenge"
_Choices = list[app_commands.Choice[str]]
_LONGEST_CHOICE = 100
_TERM = 180 * DAY
_CLASS = organisers_group("class", "Assign coding challenges and see the marks")


async def may_teach(request: Request) -> bool:
    """Check whether the caller may use `/class`. Raises `RefusalError` if Discord does not say."""
    if request.may_manage:
        return True
    request.conversation.expect_form()  # a form may follow, however long Discord takes
    return await request.is_delegate("class")


async def check_teacher(request: Request) -> None:
    """Check who presses a button, which Discord does only for the command.

    Raises `RefusalError` for somebody who may not use `/class`.
    """
    if not await may_teach(request):
        raise RefusalError(
            "That is only for teachers. You are no longer allowed to use `/class` here."
        )


def class_command(handlers: Handlers, name: str, *, private: bool = True) -> Callable[[H], H]:
    """Make a subcommand of `/class`, with suggestions for its options.

    Its caller is remembered as a teacher. Outside a server, it raises `RefusalError`.
    """

    def register(handler: H) -> H:
        @wraps(handler)
        async def as_teacher(request: Request, **options: object) -> Answer:
            if not request.guild_id:
                raise RefusalError("`/class` works only in a server.")
            request.services.sandbox.start()  # so that the first student does not wait
            await note_teacher(request)
            return await handler(request, **options)

        known = {"name": _all_names, "section": _section_names, "timezone": zone_names}
        suggested = {key: known[key] for key in signature(handler).parameters if key in known}
        app_commands.autocomplete(**suggested)(as_teacher)
        handlers.command(name, _CLASS, private=private)(as_teacher)
        return handler

    return register


async def held_for(request: Request, key: str, command: str) -> str:
    """Load what a question of that subcommand holds. Raises `RefusalError` if it has expired."""
    if (data := await held.load(request, key)) is None:
        raise RefusalError(f"That question has expired. Please use `/class {command}` again.")
    return data


async def note_teacher(request: Request) -> None:
    """Remember that the caller teaches here."""
    database = request.database
    row = {"guild_id": request.guild_id, "user_id": request.user_id}
    async with database.begin() as connection:
        await connection.execute(database.upsert(teachers), row | {"seen_at": request.received_at})


async def build_for_classes(services: Services) -> None:
    """Build the sandbox for the classes that are under way, since an upgrade can outdate it."""
    lately = select(teachers.c.guild_id).where(teachers.c.seen_at > services.now() - _TERM)
    if not services.sandbox.is_started and await services.database.scalar(lately.limit(1)):
        services.sandbox.start()


async def _suggest(
    interaction: Interaction,
    typed: str,
    load: Callable[[Database, int], Awaitable[Iterable[str]]],
    fallback: Iterable[str] = (),
) -> _Choices:
    """Suggest those of a server's names that contain the text. `fallback` is for an outage."""
    names = fallback
    with suppress(RefusalError, TimeoutError):  # suggestions cannot be deferred
        async with asyncio.timeout(2):
            names = await load(services_of(interaction).database, interaction.guild_id or 0)
    part = typed.strip().lower()
    matching = [name for name in names if part in name.lower() and len(name) <= _LONGEST_CHOICE]
    return [app_commands.Choice(name=name, value=name) for name in matching[:MAX_CHOICES]]


async def challenge_names(interaction: Interaction, typed: str) -> _Choices:
    """Suggest challenges for `/challenge`. Only a manager is offered a secret one."""

    async def load(database: Database, guild_id: int) -> list[str]:
        known = await catalogue.entries(database, guild_id)
        may_manage = interaction.permissions.manage_guild
        return [name for name, entry in known.items() if may_manage or not entry.is_secret]

    return await _suggest(interaction, typed, load, BUILT_IN)


async def _all_names(interaction: Interaction, typed: str) -> _Choices:
    """Suggest challenges for the option `name` of `/class`, the hidden ones too."""
    return await _suggest(interaction, typed, partial(catalogue.entries, hidden=True), BUILT_IN)


async def _section_names(interaction: Interaction, typed: str) -> _Choices:
    """Suggest the sections of the roster."""

    async def load(database: Database, guild_id: int) -> list[str]:
        return section_names(row.listing for row in await roster.rows(database, guild_id))

    return await _suggest(interaction, typed, load)
