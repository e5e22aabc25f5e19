"""The Discord client: its commands, its controls and its invitation."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.backgammon.replies import backgammon_reply
from bot.chat import payloads
from bot.chat.incoming import custom_id
from bot.chat.registration import register
from bot.chat.respond import report, respond
from bot.chat.responder import DELIVERY_ERRORS, Responder
from bot.errors import RefusalError, SettingsError
from bot.features import COMMANDS, CONTROLS
from bot.replies import Reply
from bot.request import Answer, Request
from bot.services import Services
from bot.settings import Settings

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_FILE_LIMIT = 10 * 2**20
_CANNOT_POST = {10003, 50001}  # any other refusal may be about the picture or the quote
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Takes what fails before a handler runs."""
        cause: Exception = error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = RefusalError("That command has changed. Reload Discord and try again.")
        await report(interaction, cause, Responder(interaction, private=True))


class BoardBot(discord.AutoShardedClient):
    def __init__(self, settings: Settings, services: Services) -> None:
        # Interactions arrive without any intent, and with none there is no cache to grow.
        super().__init__(
            intents=discord.Intents.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0,
            shard_count=settings.shard_count,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        self._settings = settings
        self.services = services
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(backgammon_reply, style="picture")  # loads Pillow and the sprites
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite the bot to a server: {link}", flush=True)
        if self.shard_ids and 0 not in self.shard_ids:
            return  # of several processes, one registers the commands
        try:
            await register(self.tree, self._settings.guild_id)
        except discord.Forbidden as error:
            raise SettingsError(
                "Discord refused to register the commands. Check DISCORD_GUILD_ID, and invite "
                "the bot to that server with the link above."
            ) from error

    async def post(self, channel_id: int, reply_to: int, reply: Reply) -> None:
        """Post without an interaction. That fails wherever the bot is not a member."""
        channel = self.get_partial_messageable(channel_id)
        quoted = discord.MessageReference(
            message_id=reply_to, channel_id=channel_id, fail_if_not_exists=False
        )
        for can_attach, reference in ((True, quoted), (False, None)):
            form = payloads.fitted(reply, can_attach=can_attach, file_limit=_FILE_LIMIT)
            arguments = payloads.message(form, editing=False)
            arguments["reference"] = reference
            try:
                await channel.send(**arguments)
            except DELIVERY_ERRORS as error:
                log.info("Could not post in channel %d: %s", channel_id, error)
                if getattr(error, "code", None) in _CANNOT_POST:
                    return
            else:
                return

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _PRESSES:
            return
        name, *arguments = custom_id(interaction).split("|")

        async def press(request: Request) -> Answer:
            if name not in CONTROLS:
                raise RefusalError("I do not know this button. Please run the command again.")
            return await CONTROLS[name](request, *arguments)

        await respond(interaction, press, private=True)
