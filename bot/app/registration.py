"""The commands at Discord: registered in one place and only when changed, and who may use them."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat.network import DELIVERY_ERRORS, cause
from bot.core.errors import RefusalError, SettingsError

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
_ENTRY_POINT = 4
_SERVERS_CHECKED = 25  # at each start; in any other, the first use of an old command clears them


async def register(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    """Register the commands in the server `guild_id`, or else everywhere.

    Raises `SettingsError` for a wrong server.
    """
    client = tree.client
    application = client.application
    if application.guild_integration_config and not application.user_integration_config:
        log.info("User Install is off in the Developer Portal, so commands are for servers only.")
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    wanted = [command.to_dict(tree) for command in tree.get_commands()]
    if guild_id:
        await _register_in_server(client, guild_id, wanted)
    await _register_globally(client, [] if guild_id else wanted)
    # Discord shows a server's own commands beside the global ones, so each would be there twice.
    try:
        servers = [int(server["id"]) for server in await client.http.get_guilds(_SERVERS_CHECKED)]
    except DELIVERY_ERRORS as error:
        log.info("Could not list my servers to look for old commands: %s", cause(error))
        return
    await asyncio.gather(*(clear_server(client, other) for other in servers if other != guild_id))


async def command_ids(client: discord.Client, guild_id: int | None) -> dict[str, int]:
    """Fetch the IDs that make commands tappable in a message, by name. Empty if Discord fails."""
    http, application_id = client.http, client.application_id or 0
    try:
        if guild_id:
            registered = await http.get_guild_commands(application_id, guild_id)
        else:
            registered = await http.get_global_commands(application_id)
    except DELIVERY_ERRORS as error:
        log.info("Could not list my commands, so /help shows them as text: %s", cause(error))
        return {}
    return {command["name"]: int(command["id"]) for command in registered}


async def is_delegate(interaction: discord.Interaction, command_id: int | None) -> bool:
    """Ask whether the server's settings give a command to the caller, whatever their permissions.

    Raises `RefusalError` if Discord does not say.
    """
    member, guild_id = interaction.user, interaction.guild_id
    if not (guild_id and isinstance(member, discord.Member)):
        return False
    unknown = RefusalError("Discord did not tell me whether you may do that. Please try again.")
    if command_id is None:
        raise unknown
    try:
        found = await interaction.client.http.get_application_command_permissions(
            interaction.application_id, guild_id, command_id
        )
    except discord.NotFound:  # the server has left this command as it was
        return False
    except DELIVERY_ERRORS as error:
        log.warning("Could not read a command's permissions: %s", cause(error))
        raise unknown from error
    allowed = {int(each["id"]): each["permission"] for each in found["permissions"]}
    # The member's own entry counts first, then their roles', then @everyone's. Only `_roles` is
    # filled where the server is not cached.
    for ids in ([member.id], member._roles, [guild_id]):
        if entries := [allowed[each] for each in ids if each in allowed]:
            return any(entries)
    return False


async def clear_server(client: discord.Client, guild_id: int) -> None:
    """Remove the commands that an earlier run with `DISCORD_GUILD_ID` left there."""
    application_id = client.application_id or 0
    try:
        if await client.http.get_guild_commands(application_id, guild_id):
            await client.http.bulk_upsert_guild_commands(application_id, guild_id, [])
            log.info("Removed the commands that were registered in server %d alone.", guild_id)
    except DELIVERY_ERRORS as error:
        log.info("Could not look for old commands in server %d: %s", guild_id, cause(error))


async def _register_in_server(client: discord.Client, guild_id: int, wanted: list[Any]) -> None:
    application_id = client.application_id or 0
    try:
        registered = await client.http.get_guild_commands(application_id, guild_id)
        if _by_name(wanted, _COMPARED) != _by_name(registered, _COMPARED):
            await client.http.bulk_upsert_guild_commands(application_id, guild_id, wanted)
            log.info("Registered %d commands in server %d.", len(wanted), guild_id)
    except (discord.Forbidden, discord.NotFound) as error:
        raise SettingsError(
            f"Discord refused to register the commands in server {guild_id}. Check "
            "DISCORD_GUILD_ID, and invite the bot to that server with the link above."
        ) from error


async def _register_globally(client: discord.Client, wanted: list[Any]) -> None:
    application_id, keys = client.application_id or 0, _COMPARED | _COMPARED_GLOBALLY
    registered: list[Any] = await client.http.get_global_commands(application_id)
    # An app with Activities has this command, and Discord refuses a list that drops it.
    kept = [command for command in registered if command.get("type") == _ENTRY_POINT]
    if _by_name(wanted + kept, keys) != _by_name(registered, keys):
        await client.http.bulk_upsert_global_commands(application_id, wanted + kept)
        if wanted:
            log.info("Registered %d global commands.", len(wanted))
        else:
            log.warning("DISCORD_GUILD_ID is set, so DMs and other servers lose the commands.")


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
