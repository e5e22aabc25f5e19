"""Posts into a channel with no interaction to answer, where the bot's permissions count."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.chat import payloads
from bot.chat.network import DELIVERY_ERRORS, cause, is_refusal
from bot.core.replies import Reply

log = logging.getLogger(__name__)

Post = Callable[[int, int, Reply, str], Awaitable[bool]]
"""Takes a channel, the message to quote, a reply and a nonce. False means: try again later."""

_FILE_LIMIT = 10 * 2**20
_OUT_OF_REACH = {10003, 50001}  # the channel is gone, or the bot is no member there
_MISSING_PERMISSION = 50013
_NOT_NOW = {401, 408, 429}
_SECONDS = 40


async def post(
    channel: discord.PartialMessageable, reply_to: int, reply: Reply, *, nonce: str
) -> bool:
    """False if it is worth another try. For some minutes, Discord posts a `nonce` only once."""
    quoted = discord.MessageReference(
        message_id=reply_to, channel_id=channel.id, fail_if_not_exists=False
    )

    async def send(*, quoting: bool, can_attach: bool = True) -> int | None:
        """The code of Discord's refusal, if there is one."""
        form = payloads.fitted(reply, can_attach=can_attach, file_limit=_FILE_LIMIT)
        arguments = payloads.message(form, editing=False)
        arguments.update(nonce=nonce, reference=quoted if quoting else None)
        try:
            await asyncio.wait_for(channel.send(**arguments), _SECONDS)
        except discord.HTTPException as error:
            if not is_refusal(error) or error.status in _NOT_NOW:
                raise
            log.info("Discord refused a post in channel %d: %s", channel.id, error)
            return error.code
        return None

    try:
        refusal = await send(quoting=bool(reply_to))
        if reply_to and refusal not in (None, *_OUT_OF_REACH):  # a quote needs Read Message History
            refusal = await send(quoting=False)
        if refusal == _MISSING_PERMISSION and reply.files:
            await send(quoting=False, can_attach=False)
    except (*DELIVERY_ERRORS, TimeoutError) as error:
        log.warning(
            "Could not post in channel %d, and will try again: %s", channel.id, cause(error)
        )
        return False
    return True
