"""What the buttons on every kind of shared board have in common."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.request import Request
from bot.core.markdown import escape
from bot.core.replies import Button, Reply, action, with_lines
from bot.core.styles import Style


def board_controls(
    name: str, build: Callable[[Style, str], Reply]
) -> dict[str, Callable[[Request, Style, str], Awaitable[Reply]]]:
    """`name` shows the presser a packed board in some style, and `name.share` posts it."""

    async def show(_: Request, style: Style, packed: str) -> Reply:
        reply = await to_thread(build, style, packed)
        return privately(reply, action(f"{name}.share", style, packed))

    async def share(request: Request, style: Style, packed: str) -> Reply:
        return shared_by(await to_thread(build, style, packed), request.user_name)

    return {name: show, f"{name}.share": share}


def privately(reply: Reply, share_action: str) -> Reply:
    """For the presser alone, who may then share it. Other readers' message stays as it is."""
    return replace(
        reply,
        rows=(*reply.rows, (Button("Share", share_action, "primary"),)),
        private=True,
        replaces=True,
        fallback=reply.fallback and privately(reply.fallback, share_action),
    )


def shared_by(reply: Reply, name: str) -> Reply:
    return with_lines(reply, f"-# Shared by {escape(name)}")
