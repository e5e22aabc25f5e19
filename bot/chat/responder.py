"""Sends the replies to one interaction, whatever state that interaction is in."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, replace

import aiohttp
import discord

from bot.chat import payloads
from bot.errors import RefusalError
from bot.replies import Form, Reply

log = logging.getLogger(__name__)

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, ConnectionError)

_PATIENCE = 0.1  # seconds of silence before the bot says that it is thinking
_PATIENCE_FOR_A_FORM = 2
_NO_PERMISSION = {50001, 50013}
_CANNOT_EDIT = {10008, 30046, *_NO_PERMISSION}  # deleted, edited too often, or out of reach


@dataclass(frozen=True)
class _Shown:
    """A message that later replies to the same interaction can edit."""

    private: bool
    is_notice: bool = False
    followup_id: int | None = None


class Responder:
    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        """`private` is the guess for a "thinking" notice, which must choose before the reply."""
        self._interaction = interaction
        self._private = private
        self._expects_form = False
        self._turn = asyncio.Lock()
        pressed = interaction.message
        self._shown = _Shown(pressed.flags.ephemeral) if pressed else None
        # Discord reports no useful permissions in a DM, where files always work.
        self._can_attach = interaction.guild_id is None or interaction.app_permissions.attach_files

    def expect_form(self) -> None:
        self._expects_form = True

    async def acknowledge_if_slow(self) -> None:
        """Meet Discord's three-second deadline, if nothing else does."""
        await asyncio.sleep(_PATIENCE)
        if self._expects_form:
            await asyncio.sleep(_PATIENCE_FOR_A_FORM)
        async with self._turn:
            if self._interaction.response.is_done():
                return
            if self._interaction.message:
                await self._interaction.response.defer()
            else:
                await self._think()

    async def progress(self, text: str = "") -> None:
        async with self._turn:
            if not self._interaction.response.is_done():
                await self._think()
            if text:
                with suppress(*DELIVERY_ERRORS):  # a lost notice must not stop the work
                    await self._deliver(Reply(text, private=self._private))
                    self._shown = self._shown and replace(self._shown, is_notice=True)

    async def ask(self, form: Form) -> None:
        async with self._turn:
            if self._interaction.response.is_done():
                raise RefusalError("I was too slow to open the form. Please try again.")
            await self._interaction.response.send_modal(payloads.modal(form))

    async def show(self, reply: Reply) -> int | None:
        async with self._turn:
            try:
                return await self._deliver(self._fitted(reply))
            except discord.HTTPException as error:
                if error.code not in _NO_PERMISSION or not reply.files or not self._can_attach:
                    raise
                log.warning("Discord refused an attachment, so the reply goes as text: %s", error)
                self._can_attach = False
                return await self._deliver(self._fitted(reply))

    def _fitted(self, reply: Reply) -> Reply:
        limit = self._interaction.filesize_limit
        return payloads.fitted(reply, can_attach=self._can_attach, file_limit=limit)

    async def _think(self) -> None:
        await self._interaction.response.defer(ephemeral=self._private, thinking=True)
        self._shown = _Shown(self._private, is_notice=True)

    async def _deliver(self, reply: Reply) -> int | None:
        shown = self._shown
        if shown and shown.is_notice:
            if shown.private == reply.private and not reply.ping:  # an edit notifies nobody
                return await self._edit(shown, reply)
            return await self._send_in_place_of(shown, reply)
        if shown and reply.replaces and (shown.private or not reply.private):
            try:
                return await self._edit(shown, reply)
            except discord.HTTPException as error:
                if error.code not in _CANNOT_EDIT or (reply.files and error.code in _NO_PERMISSION):
                    raise
                log.warning("Discord refused an edit, so the message is posted afresh: %s", error)
        return await self._send(reply)

    async def _send(self, reply: Reply) -> int | None:
        arguments = payloads.message(reply, editing=False)
        arguments["ephemeral"] = reply.private
        if not self._interaction.response.is_done():
            sent = await self._interaction.response.send_message(**arguments)
            self._shown = _Shown(reply.private)
            return sent.message_id
        followup: discord.WebhookMessage = await self._interaction.followup.send(
            wait=True, **arguments
        )
        self._shown = _Shown(reply.private, followup_id=followup.id)
        return followup.id

    async def _edit(self, shown: _Shown, reply: Reply) -> int | None:
        interaction = self._interaction
        arguments = payloads.message(reply, editing=True)
        if not interaction.response.is_done():
            await interaction.response.edit_message(**arguments)
            return interaction.message.id if interaction.message else None
        edited: discord.Message
        if shown.followup_id:
            edited = await interaction.followup.edit_message(shown.followup_id, **arguments)
        else:
            edited = await interaction.edit_original_response(**arguments)
        self._shown = replace(shown, is_notice=False)
        return edited.id

    async def _send_in_place_of(self, notice: _Shown, reply: Reply) -> int | None:
        """A message cannot change who sees it, so send another and remove the notice."""
        # Without this edit Discord would put the follow-up into the "thinking" message.
        await self._edit(notice, Reply("…"))
        message_id = await self._send(reply)
        with suppress(*DELIVERY_ERRORS):  # the reply itself has arrived
            if notice.followup_id:
                await self._interaction.followup.delete_message(notice.followup_id)
            else:
                await self._interaction.delete_original_response()
        return message_id
