"""The Discord client: its commands, its controls and its invitation."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.app.features import FEATURES, directory, routes_by_name
from bot.app.registration import clear_server, command_ids, is_delegate, register
from bot.chat.feature import Feature
from bot.chat.network import edit_limit_check
from bot.chat.outbox import Outbox
from bot.chat.posting import Channels
from bot.chat.request import Answer, Request
from bot.chat.respond import custom_id, report_error, respond
from bot.chat.services import Services, Shards
from bot.core.controls import UNKNOWN, split_id
from bot.core.errors import RefusalError
from bot.core.settings import Settings
from bot.core.styles import View
from bot.core.times import load_zones
from bot.features.account.removal import Removals
from bot.features.boards.backgammon import backgammon_reply

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,  # a quiz's answer quotes its question
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Report an error that comes before a handler runs."""
        cause: Exception = error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = RefusalError("That command has changed. Reload Discord and try again.")
        await report_error(interaction, cause, Outbox(interaction, private=True))


class BoardBot(discord.AutoShardedClient):
    """The client, which offers the features' commands and routes their controls."""

    # Interactions arrive without any intent, and with none there is no cache to grow.
    INTENTS = discord.Intents.none()

    def __init__(
        self, settings: Settings, services: Services, features: Sequence[Feature] = FEATURES
    ) -> None:
        super().__init__(
            intents=self.INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0,
            http_trace=edit_limit_check(),
            shard_count=settings.shard_count,
        )
        self.shard_ids = list(settings.shard_ids) if settings.shard_ids else None
        services.shards = Shards(settings.shard_count or 1, tuple(self.shard_ids or ()))
        services.channels = Channels(self)
        self._settings = settings
        self._routes = routes_by_name(features)
        self.features = features
        self.services = services
        self.directory = directory(features)
        self.removals = Removals(self, services, features)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in dict.fromkeys(each for feature in features for each in feature.commands):
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        """Print the invitation and register the commands, after the login."""
        # The first picture loads Pillow and the sprites, and no user should wait for that.
        await asyncio.to_thread(backgammon_reply, view=View("picture"))
        await asyncio.to_thread(load_zones)
        self.print_invitation()
        if not self.shard_ids or 0 in self.shard_ids:  # of several processes, one registers
            await register(self.tree, self._settings.guild_id)
        ids = await command_ids(self, self._settings.guild_id)
        application = self.application
        assert application  # the login has fetched it
        contact = discord.utils.escape_markdown(self._settings.privacy_contact)
        self.directory = replace(
            self.directory,
            command_ids=ids,
            contact=contact or _owner(application),
            policy_url=self._settings.privacy_policy_url or application.privacy_policy_url,
        )

    def print_invitation(self) -> None:
        """Print the link that adds the bot to a server."""
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite the bot to a server: {link}", flush=True)

    async def answer(
        self,
        interaction: discord.Interaction,
        handler: Callable[[Request], Awaitable[Answer]],
        *,
        private: bool,
    ) -> None:
        """Answer a command or a press. The demo runs each one in a task of its own."""
        await respond(interaction, handler, private=private)

    async def is_delegate(self, interaction: discord.Interaction, command: str) -> bool:
        """Ask Discord whether the server has given that command to the caller."""
        ids = self.directory.command_ids or await command_ids(self, self._settings.guild_id)
        return await is_delegate(interaction, ids.get(command))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Note that a shard is away, since its players cannot move until it is back."""
        self.services.shards.away.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        """Note that a shard is back, with a new session or its old one."""
        self.services.shards.away.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Send a press or a form to its handler. One that has none ends in a `RefusalError`."""
        self.removals.hear(interaction)
        # Only a command that is registered in one server names it.
        server = int(str(dict(interaction.data or {}).get("guild_id", 0)))
        if server and server != self._settings.guild_id:
            await clear_server(self, server)
        if interaction.type not in _PRESSES:
            return
        name, arguments = split_id(custom_id(interaction))

        async def press(request: Request) -> Answer:
            if (route := self._routes.get(name)) is None:
                raise RefusalError(UNKNOWN)
            return await route.handler(request, route.control.read(arguments))

        await self.answer(interaction, press, private=True)


def _owner(application: discord.AppInfo) -> str:
    """Link to the owner's profile. A team's application has a made-up user as its `owner`."""
    owner = (application.team and application.team.owner) or application.owner
    return f"[`@{owner.name}`](<https://discord.com/users/{owner.id}>)"
