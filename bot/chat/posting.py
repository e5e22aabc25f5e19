"""Posts into a channel with no interaction to answer, where the bot's own permissions count."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

import discord

from bot.chat import payloads
from bot.chat.network import DELIVERY_ERRORS, cause, is_refusal
from bot.core.errors import RefusalError
from bot.core.replies import Reply
from bot.storage.schema import key_for

_FILE_LIMIT = 10 * 2**20
_GONE, _NO_ACCESS, _MISSING_PERMISSION = 10003, 50001, 50013
_NOT_NOW = {401, 408, 429}
_SECONDS = 40
_CLOCKS_DIFFER = 5 * 60
_MOST_SEARCHED = 500  # messages
_REFUSALS = {
    _GONE: "That channel no longer exists.",
    _NO_ACCESS: "I cannot see that channel. Give me the View Channel permission there.",
    _MISSING_PERMISSION: "I am not allowed to post in that channel. Give me the Send Messages "
    "permission there. In a thread, I need Send Messages in Threads.",
}


class PostRefusedError(RefusalError):
    """Discord said no, so nothing was posted. The message is for somebody who can change that."""

    def __init__(self, code: int = 0, why: str = "") -> None:
        unusual = f"Discord refuses my posts there, with error {code}."
        super().__init__(why or _REFUSALS.get(code, unusual))
        self.code, self.is_gone = code, code == _GONE


class Channels:
    """The bot's own access to Discord.

    Each method raises `PostRefusedError` if Discord says no, and `ConnectionError` after any other
    failure, when the request may have been applied.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def post(self, channel_id: int, reply: Reply, nonce: str, reply_to: int = 0) -> int:
        """Post a message and give its ID. Discord takes a `nonce` once, but soon forgets it."""
        channel = self._client.get_partial_messageable(channel_id)
        quoted = discord.MessageReference(
            message_id=reply_to, channel_id=channel_id, fail_if_not_exists=False
        )

        async def send(*, quotes: bool = False, can_attach: bool = True) -> int:
            arguments = payloads.message(_fitted(reply, can_attach), editing=False)
            arguments.update(nonce=nonce, reference=quoted if quotes else None)
            async with _request():
                return (await channel.send(**arguments)).id

        if reply_to:
            with suppress(PostRefusedError):  # a quote needs Read Message History
                return await send(quotes=True)
        try:
            return await send()
        except PostRefusedError as error:
            if error.code != _MISSING_PERMISSION or not reply.files:
                raise
        return await send(can_attach=False)

    async def edit(self, channel_id: int, message_id: int, reply: Reply) -> None:
        """Change one of the bot's own public messages."""
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def edit(can_attach: bool) -> None:
            async with _request():
                await message.edit(**payloads.message(_fitted(reply, can_attach), editing=True))

        try:
            await edit(can_attach=True)
        except PostRefusedError as error:
            if error.code != _MISSING_PERMISSION or not reply.fallback:
                raise
            await edit(can_attach=False)

    async def send_direct(self, user_id: int, reply: Reply, nonce: str) -> None:
        """Send somebody a direct message."""
        async with _request():
            channel = await self._client.http.start_private_message(user_id)
        await self.post(int(channel["id"]), reply, nonce)

    async def find(self, channel_id: int, wanted: Collection[str], since: int) -> int | None:
        """Look for the bot's own message with one of these `fingerprints`, and give its ID.

        Raises `PostRefusedError` also where the bot may not read what was posted since then.
        """
        channel = self._client.get_partial_messageable(channel_id)
        after = datetime.fromtimestamp(since - _CLOCKS_DIFFER, UTC)
        async with _request():
            recent = [each async for each in channel.history(after=after, limit=_MOST_SEARCHED)]
            # An empty list is also Discord's answer to a bot that may not read the channel.
            if not (recent or [each async for each in channel.history(limit=1)]):
                details = dict(await self._client.http.get_channel(channel_id))
                latest = int(str(details.get("last_message_id") or 0))
                if latest > discord.utils.time_snowflake(after):
                    raise PostRefusedError(_MISSING_PERMISSION)
        for message in recent:
            quoted = message.reference and message.reference.message_id
            is_own = message.author == self._client.user
            if is_own and _fingerprint(message.content, quoted or 0) in wanted:
                return message.id
        return None


def fingerprints(reply: Reply, reply_to: int) -> set[str]:
    """Work out what `Channels.find` knows a post by, in each form in which it can go out."""
    texts = (_fitted(reply, can_attach).text for can_attach in (True, False))
    return {_fingerprint(text, quoted) for text in texts for quoted in (reply_to, 0)}


def why_no_posts(interaction: discord.Interaction) -> str:
    """Say why the bot could not post in this channel later. Empty if it could."""
    if interaction.guild_id is None and not interaction.context.private_channel:
        return ""  # a direct message with the bot
    if interaction.guild_id is None or (
        interaction.is_user_integration() and not interaction.is_guild_integration()
    ):
        return "I am not a member here, so I can only answer commands and buttons."
    may = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    if not may.view_channel:
        return _REFUSALS[_NO_ACCESS]
    may_send = may.send_messages_in_threads if in_thread else may.send_messages
    return "" if may_send else _REFUSALS[_MISSING_PERMISSION]


def _fingerprint(text: str, reply_to: int) -> str:
    return key_for(text.strip(), str(reply_to))


def _fitted(reply: Reply, can_attach: bool) -> Reply:
    return payloads.fitted(reply, can_attach=can_attach, file_limit=_FILE_LIMIT)


@asynccontextmanager
async def _request() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_SECONDS):
            yield
    except discord.HTTPException as error:
        if is_refusal(error) and error.status not in _NOT_NOW:
            raise PostRefusedError(error.code) from error
        raise ConnectionError(cause(error)) from error
    except (*DELIVERY_ERRORS, OSError) as error:
        raise ConnectionError(cause(error)) from error
