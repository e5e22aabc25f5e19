"""An interaction turned into a plain request."""

import logging
from collections.abc import Iterator
from typing import Any

import discord

from bot.chat.network import DELIVERY_ERRORS, cause, is_refusal, patiently
from bot.chat.payloads import OPENING_MARK, buttons_of
from bot.chat.request import Conversation, Directory, Pressed, Request, Upload
from bot.chat.services import Services
from bot.core.errors import RefusalError

log = logging.getLogger(__name__)

_DOWNLOAD_SECONDS = 30


def read_request(interaction: discord.Interaction[Any], conversation: Conversation) -> Request:
    """All that a handler may know of an interaction."""
    data: dict[str, Any] = dict(interaction.data or {})
    return Request(
        services=services_of(interaction),
        directory=directory_of(interaction),
        conversation=conversation,
        post=interaction.client.post,
        is_delegate=lambda command: interaction.client.is_delegate(interaction, command),
        received_at=services_of(interaction).now(),
        user_id=interaction.user.id,
        user_name=interaction.user.display_name,
        user_handle=interaction.user.name,
        guild_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        is_alone=_is_alone(interaction),
        fields=form_fields(interaction),
        chosen=next(iter(data.get("values", [])), ""),
        pressed=_pressed(interaction),
        uploads=_form_uploads(interaction),
        may_manage=interaction.permissions.manage_guild or interaction.permissions.administrator,
        locale=interaction.locale.value,
    )


def services_of(interaction: discord.Interaction[Any]) -> Services:
    """The services of the bot that got this interaction."""
    services: Services = interaction.client.services
    return services


def directory_of(interaction: discord.Interaction[Any]) -> Directory:
    """The directory of the bot that got this interaction."""
    directory: Directory = interaction.client.directory
    return directory


def upload(attachment: discord.Attachment) -> Upload:
    """An attachment, to be downloaded once its handler has checked the size.

    The download tries again after a `ConnectionError`, and raises `RefusalError` in the end.
    """

    async def read() -> bytes:
        try:
            return await attachment.read()
        except discord.HTTPException as error:
            if is_refusal(error):
                raise
            raise ConnectionError(cause(error)) from error  # here discord.py repeats no 5xx

    async def download() -> bytes:
        try:
            return await patiently(read, _DOWNLOAD_SECONDS)
        except DELIVERY_ERRORS as error:
            log.warning("An attachment did not download: %s", cause(error))
            raise RefusalError(
                "I could not get your file from Discord. Please send it again."
            ) from error

    is_image = (attachment.content_type or "").startswith("image/")
    return Upload(attachment.filename, attachment.size, download, is_image)


def form_fields(interaction: discord.Interaction) -> dict[str, str]:
    """What a submitted form holds, by field name. Empty for any other interaction."""
    data: dict[str, Any] = dict(interaction.data or {})
    return {
        item["custom_id"]: item.get("value") or "" for item in _inputs(data.get("components", []))
    }


def custom_id(interaction: discord.Interaction) -> str:
    """The id of the control that was used, or nothing for a command."""
    return str(dict(interaction.data or {}).get("custom_id", "")).partition(OPENING_MARK)[0]


def _form_uploads(interaction: discord.Interaction) -> dict[str, Upload]:
    data: dict[str, Any] = dict(interaction.data or {})
    sent = data.get("resolved", {}).get("attachments", {})
    # discord.py builds these only for a dialog that it has kept in memory.
    return {
        item["custom_id"]: upload(discord.Attachment(data=sent[key], state=interaction._state))
        for item in _inputs(data.get("components", []))
        for key in item.get("values") or ()
        if key in sent
    }


def _pressed(interaction: discord.Interaction) -> Pressed | None:
    if not (message := interaction.message):
        return None
    buttons, used = buttons_of(message), custom_id(interaction)
    label = next((button.label for button in buttons if button.custom_id == used), None)
    return Pressed(message.flags.ephemeral, label or "")


def _is_alone(interaction: discord.Interaction) -> bool:
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    is_guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    return is_guest and not interaction.permissions.use_external_apps


def _inputs(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for component in components:
        if "custom_id" in component:
            yield component
        elif "component" in component:
            yield component["component"]
        else:
            yield from _inputs(component.get("components", []))
