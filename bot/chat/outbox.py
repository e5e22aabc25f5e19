"""Sends the replies to one interaction, whatever state that interaction is in."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord

from bot.chat import payloads
from bot.chat.network import (
    DELIVERY_ERRORS,
    NO_PERMISSION,
    TOO_MANY_EDITS,
    is_refusal,
    with_retries,
)
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.replies import RESUME, Button, Form, Reply

log = logging.getLogger(__name__)

T = TypeVar("T")

_SILENT_SECONDS = 0.05  # before the bot says that it is thinking; a busy event loop adds to it
_FORM_SECONDS = 2
_STALLED = 8  # seconds after which the answer to an acknowledgement counts as lost
_SLOWEST_UPLINK = 15_000  # bytes a second
_LIGHT_BYTES = 50_000  # more than this may not cross a slow uplink in Discord's three seconds
_ACKNOWLEDGED = 40060
_CANNOT_FOLLOW_UP = {10008, 50027}  # the "thinking" message is deleted, or 15 minutes are over
_CANNOT_EDIT = {TOO_MANY_EDITS, *_CANNOT_FOLLOW_UP, *NO_PERMISSION}


@dataclass(frozen=True)
class _Shown:
    """A message that later replies to the same interaction can edit."""

    private: bool
    is_notice: bool = False
    message: discord.Message | None = None
    """Empty for the first answer, and for the message that was pressed."""


class Outbox:
    """The `Conversation` with Discord. It decides whether a reply is sent, or edits another."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        """Make an outbox. `private` says who sees a "thinking" notice before any reply."""
        self._interaction = interaction
        self._private = private
        self._expects_form = False
        self._lock = asyncio.Lock()
        pressed = interaction.message
        self._shown = _Shown(pressed.flags.ephemeral) if pressed else None
        self._is_acknowledged = False
        self._can_attach = True  # until Discord refuses: `app_permissions` does not bind replies

    def expect_form(self) -> None:
        """Wait longer before the "thinking" notice, after which Discord would refuse a form."""
        self._expects_form = True

    async def acknowledge_if_slow(self) -> None:
        """Meet Discord's three-second deadline, if nothing else does."""
        await asyncio.sleep(_SILENT_SECONDS)
        if self._expects_form:
            await asyncio.sleep(_FORM_SECONDS)
        async with self._lock:
            if self._is_acknowledged:
                return
            if self._interaction.message:
                await self._acknowledge(self._interaction.response.defer, self._shown)
            else:
                await self._think(self._private)

    async def think(self) -> None:
        """Show a notice that work is under way. A lost notice raises nothing."""
        async with self._lock:
            with suppress(*DELIVERY_ERRORS):  # a lost notice must not stop the work
                if not self._is_acknowledged:
                    await self._think(self._private)
                elif not (self._shown and self._shown.is_notice):  # a press, with no sign so far
                    await self._deliver(Reply("Working on it…", private=self._private))
                    self._shown = self._shown and replace(self._shown, is_notice=True)

    async def progress(
        self, text: str, resume: Control, *more: Button, label: str = RESUME, private: bool = True
    ) -> None:
        """Show how far slow work has got, with a button that goes on. A lost one raises nothing."""
        text = f"{text}\n-# If nothing changes for a while, press {label}."
        rows = ((*more, Button(label, resume)),)
        with suppress(*DELIVERY_ERRORS):
            await self.show(Reply(text, rows=rows, private=private, replaces=True))

    async def ask(self, form: Form) -> None:
        """Open a form. Raises `RefusalError` if anything has been sent before."""
        async with self._lock:
            if self._is_acknowledged:
                raise RefusalError("I was too slow to open the form. Please try again.")
            modal = payloads.modal(form)
            await self._acknowledge(lambda: self._interaction.response.send_modal(modal), None)

    async def show(self, reply: Reply) -> int | None:
        """Send a reply, and return its id if that is known. Raises one of `DELIVERY_ERRORS`."""
        async with self._lock:
            try:
                return await self._deliver(self._fitted(reply))
            except discord.HTTPException as error:
                if error.code not in NO_PERMISSION or not self._fitted(reply).files:
                    raise
                log.warning("Discord refused an attachment, so the reply goes as text: %s", error)
                self._can_attach = False
                return await self._deliver(self._fitted(reply))

    def _fitted(self, reply: Reply) -> Reply:
        limit = self._interaction.filesize_limit
        return payloads.fitted(reply, can_attach=self._can_attach, file_limit=limit)

    async def _acknowledge(
        self, callback: Callable[[], Awaitable[T]], shown: _Shown | None
    ) -> T | None:
        """Send the one first answer, which leaves `shown`. `None` if its receipt was lost."""
        before = self._shown
        self._is_acknowledged, self._shown = True, shown  # unless Discord refuses it outright
        try:
            return await with_retries(callback, _STALLED)
        except discord.HTTPException as error:
            if error.code == _ACKNOWLEDGED:  # by an earlier try, whose answer never came
                return None
            if is_refusal(error):
                self._is_acknowledged, self._shown = False, before
            raise

    async def _think(self, private: bool) -> None:
        await self._acknowledge(
            lambda: self._interaction.response.defer(ephemeral=private, thinking=True),
            _Shown(private, is_notice=True),
        )

    async def _deliver(self, reply: Reply) -> int | None:
        shown = self._shown
        if shown and shown.is_notice:
            if shown.private != reply.private or reply.pings:  # an edit notifies nobody
                return await self._send_in_place_of(shown, reply)
        elif not (shown and reply.replaces and (shown.private or not reply.private)):
            return await self._send(reply)
        try:
            return await self._edit(shown, reply)
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            log.warning("Discord refused an edit, so a new message is sent: %s", error)
        return await self._send(reply)

    async def _send(self, reply: Reply) -> int | None:
        interaction = self._interaction

        def arguments() -> dict[str, Any]:  # anew for each try, since sending uses a file up
            return payloads.message(reply, editing=False) | {"ephemeral": reply.private}

        async def follow_up() -> discord.Message:
            try:
                return await interaction.followup.send(wait=True, **arguments())
            except discord.HTTPException as error:
                if reply.private or error.code not in _CANNOT_FOLLOW_UP:
                    raise
            channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
            return await channel.send(**payloads.message(reply, editing=False))

        if self._is_acknowledged:
            message = await with_retries(follow_up, _seconds_for(reply))
            self._shown = _Shown(reply.private, message=message)
            return message.id
        if _size(reply) > _LIGHT_BYTES:
            await self._think(reply.private)
            return await self._deliver(reply)
        if sent := await self._acknowledge(
            lambda: interaction.response.send_message(**arguments()), _Shown(reply.private)
        ):
            return sent.message_id
        with suppress(*DELIVERY_ERRORS):  # the reply itself has arrived
            return (await with_retries(interaction.original_response, _STALLED)).id
        return None

    async def _edit(self, shown: _Shown, reply: Reply) -> int | None:
        interaction = self._interaction

        def arguments() -> dict[str, Any]:
            return payloads.message(reply, editing=True)

        async def edit() -> discord.Message:
            if shown.message:
                return await shown.message.edit(**arguments())
            return await interaction.edit_original_response(**arguments())

        if not self._is_acknowledged:
            if _size(reply) <= _LIGHT_BYTES:
                response = interaction.response
                await self._acknowledge(lambda: response.edit_message(**arguments()), shown)
                return interaction.message.id if interaction.message else None
            await self._acknowledge(interaction.response.defer, shown)
        edited = await with_retries(edit, _seconds_for(reply))
        self._shown = replace(shown, is_notice=False)
        return edited.id

    async def _send_in_place_of(self, notice: _Shown, reply: Reply) -> int | None:
        """Send another message and remove the notice, which cannot change who sees it."""
        # Without this edit Discord would put the follow-up into the "thinking" message.
        with suppress(discord.NotFound):
            await self._edit(notice, Reply("…"))
        self._shown = notice  # if the reply is refused, the next one must clear this away
        message_id = await self._send(reply)
        with suppress(*DELIVERY_ERRORS):  # the reply itself has arrived
            if notice.message:
                await notice.message.delete()
            else:
                await self._interaction.delete_original_response()
        return message_id


def _size(reply: Reply) -> int:
    return sum(len(file.content) for file in reply.files)


def _seconds_for(reply: Reply) -> float:
    return 2 * _STALLED + _size(reply) / _SLOWEST_UPLINK
