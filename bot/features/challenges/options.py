"""The suggestions for the options that `/challenge` and `/class` share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from discord import Interaction, app_commands

from bot.chat.incoming import services_of
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES
from bot.features.challenges import catalogue
from bot.storage.database import Database
from classroom.challenges import BUILT_IN

NAME_HELP = "The challenge's name"
_LONGEST_CHOICE = 100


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
