"""Posts into a channel with no interaction to answer, where the bot's permissions count."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol

import discord

from bot.chat import payloads
from bot.chat.network import DELIVERY_ERRORS, cause, is_refusal
from bot.core.replies import Reply

log = logging.getLogger(__name__)

_FILE_LIMIT = 10 * 2**20
_GONE, _NO_ACCESS, _MISSING_PERMISSION = 10003, 50001, 50013
_NOT_NOW = {401, 408, 429}
_SECONDS = 40
_CLOCKS_DIFFER = 5 * 60
_MOST_SEARCHED = 500  # messages
_REFUSALS = {
    _GONE: "That channel is gone.",
    _NO_ACCESS: "I cannot see that channel. Give me the View Channel permission there.",
    _MISSING_PERMISSION: "I may not post in that channel. Give me the Send Messages permission "
    "there, or in a thread Send Messages in Threads.",
}


@dataclass(frozen=True)
class Posted:
    """Discord's last word on a post: the message that it became, or the code of a refusal."""

    message_id: int = 0
    code: int | None = None

    @property
    def refusal(self) -> str | None:
        """Why it was refused, for somebody who can change that."""
        if self.code is None:
            return None
        return _REFUSALS.get(self.code, f"Discord refuses my posts there, with error {self.code}.")


class Post(Protocol):
    """`post`, for a channel's ID."""

    async def __call__(
        self, channel_id: int, reply_to: int, reply: Reply, nonce: str, tried_at: int | None = None
    ) -> Posted | None:
        """`reply_to` is the message to quote, or 0. `None` means: try again later."""


async def post(
    channel: discord.PartialMessageable,
    reply_to: int,
    reply: Reply,
    *,
    nonce: str,
    tried_at: int | None = None,
) -> Posted | None:
    """`None` if it is worth another try.

    Discord posts a `nonce` only once, but forgets it within minutes. So with `tried_at`, the time
    of a try whose fate is unknown, the channel is first searched for the reply's buttons.
    """
    quoted = discord.MessageReference(
        message_id=reply_to, channel_id=channel.id, fail_if_not_exists=False
    )

    async def send(*, quoting: bool, can_attach: bool = True) -> Posted:
        form = payloads.fitted(reply, can_attach=can_attach, file_limit=_FILE_LIMIT)
        arguments = payloads.message(form, editing=False)
        arguments.update(nonce=nonce, reference=quoted if quoting else None)
        try:
            return Posted((await asyncio.wait_for(channel.send(**arguments), _SECONDS)).id)
        except discord.HTTPException as error:
            if not is_refusal(error) or error.status in _NOT_NOW:
                raise
            log.info("Discord refused a post in channel %d: %s", channel.id, error)
            return Posted(code=error.code)

    try:
        if tried_at and (
            found := await asyncio.wait_for(_find(channel, reply_to, reply, tried_at), _SECONDS)
        ):
            return found
        posted = await send(quoting=bool(reply_to))
        if reply_to and posted.code not in (None, _GONE, _NO_ACCESS):
            posted = await send(quoting=False)  # a quote needs Read Message History
        if posted.code == _MISSING_PERMISSION and reply.files:
            posted = await send(quoting=False, can_attach=False)
    except (*DELIVERY_ERRORS, TimeoutError) as error:
        log.warning("Could not post in channel %d: %s", channel.id, cause(error))
        return None
    return posted


async def _find(
    channel: discord.PartialMessageable, reply_to: int, reply: Reply, since: int
) -> Posted | None:
    """Without a privileged intent, Discord hands out the buttons of the bot's own messages only."""
    wanted = {button.control.id for row in reply.rows if isinstance(row, tuple) for button in row}
    after = datetime.fromtimestamp(since - _CLOCKS_DIFFER, UTC)
    with suppress(discord.Forbidden, discord.NotFound):
        async for message in channel.history(after=after, limit=_MOST_SEARCHED):
            quotes = message.reference.message_id if message.reference else 0
            ids = {button.custom_id for button in payloads.buttons_of(message)}
            if quotes == reply_to and ids & wanted:
                return Posted(message.id)
    return None
