"""Registers the commands with Discord, but only when they changed."""

import logging
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

_COMPARED = {
    "autocomplete",
    "choices",
    "default_member_permissions",
    "description",
    "max_length",
    "max_value",
    "min_length",
    "min_value",
    "name",
    "options",
    "required",
    "type",
    "value",
}
_COMPARED_GLOBALLY = {"contexts", "integration_types"}


async def register(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    client = tree.client
    application = client.application
    if application.guild_integration_config and not application.user_integration_config:
        log.info("User Install is off in the Developer Portal, so commands are for servers only.")
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
        registered = await client.http.get_guild_commands(application.id, guild.id)
    else:
        registered = await client.http.get_global_commands(application.id)
    keys = _COMPARED if guild else _COMPARED | _COMPARED_GLOBALLY
    wanted = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    if _by_name(wanted, keys) != _by_name(registered, keys):
        await tree.sync(guild=guild)
        log.info("Registered %d commands.", len(wanted))


def _by_name(commands: list[Any], keys: set[str]) -> dict[str, object]:
    return {command["name"]: _essence(command, keys) for command in commands}


def _essence(value: Any, keys: set[str]) -> object:
    """Discord adds ids, leaves out defaults, and returns some numbers as strings."""
    if isinstance(value, dict):
        return {
            key: _essence(item, keys)
            for key, item in value.items()
            if key in keys and item is not False and item not in (None, "", [])
        }
    if isinstance(value, list):
        return [_essence(item, keys) for item in value]
    return str(value)
