"""The path of every interaction: run its handler in time, and turn errors into messages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.chat.incoming import custom_id, directory_of, form_fields, read_request
from bot.chat.network import DELIVERY_ERRORS, cause
from bot.chat.outbox import Outbox
from bot.chat.request import Answer, Directory, Request
from bot.core.controls import split_id
from bot.core.errors import FAULT, RefusalError
from bot.core.replies import File, Form, Reply, aside
from games.errors import InputError

log = logging.getLogger(__name__)

_GONE = {10015, 10062, 50027}  # Discord no longer takes answers to this interaction
_SOON_RETYPED = 40
_NOT_TAKEN = (
    "Discord did not take my answer. Please try again. A move or a hand-in is saved all the same: "
    "see `/games` or `/challenge status`."
)


async def respond(
    interaction: discord.Interaction,
    handler: Callable[[Request], Awaitable[Answer]],
    *,
    private: bool = False,
) -> None:
    """Run a handler and send its answer. `private` says who sees it thinking, if it is slow."""
    outbox = Outbox(interaction, private=private)
    watch = asyncio.create_task(_acknowledge_if_slow(outbox))
    try:
        request = read_request(interaction, outbox)
        with request.services.under_way.track(request.user_id):
            answer = await handler(request)
            if isinstance(answer, Form):
                await outbox.ask(answer)
            elif answer is not None:
                await outbox.show(answer)
    except Exception as error:  # noqa: BLE001 - the one handler for all errors
        await report_error(interaction, error, outbox)
    finally:
        watch.cancel()


async def report_error(interaction: discord.Interaction, error: Exception, outbox: Outbox) -> None:
    """Tell the caller privately what went wrong. A fault of ours also goes into the log."""
    name = interaction.command.qualified_name if interaction.command else ""
    where = name or split_id(custom_id(interaction))[0]
    if isinstance(error, InputError):
        example = _working_example(directory_of(interaction), name)
        text = f"{error}\nThis works: {example}" if example else str(error)
    elif isinstance(error, RefusalError):
        text = str(error)
    elif isinstance(error, DELIVERY_ERRORS):
        log.warning("Discord did not take the answer to %s: %s", where, cause(error))
        if getattr(error, "code", None) in _GONE:
            return
        text = _NOT_TAKEN
    else:
        log.error("%s failed", where, exc_info=error)
        text = FAULT
    try:
        await outbox.show(_with_typing(aside(text), form_fields(interaction)))
    except DELIVERY_ERRORS as failure:
        if not isinstance(error, DELIVERY_ERRORS):
            log.warning("Discord did not take the answer to %s: %s", where, cause(failure))


def _working_example(directory: Directory, command: str) -> str | None:
    for topic in directory.topics:
        for usage in topic.usages:
            if usage.command == command and usage.shown_after_mistakes:
                return usage.examples[0]
    return None


def _with_typing(reply: Reply, fields: dict[str, str]) -> Reply:
    """A form closes when it is sent, and may have held the only copy of what was typed."""
    typed = {
        name: text for name, text in fields.items() if len(text) > _SOON_RETYPED or "\n" in text
    }
    if not typed:
        return reply
    files = tuple(
        File(f"{name}.txt", text.encode(errors="replace")) for name, text in typed.items()
    )
    return replace(
        reply, text=f"{reply.text}\nHere is what you typed.", files=files, fallback=reply
    )


async def _acknowledge_if_slow(outbox: Outbox) -> None:
    try:
        await outbox.acknowledge_if_slow()
    except DELIVERY_ERRORS as error:
        log.debug("Could not acknowledge; the answer will try again: %s", cause(error))
