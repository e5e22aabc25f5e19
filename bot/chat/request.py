"""What a handler knows of its caller, with nothing of Discord's library in it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from bot.core.replies import Form, Reply
from games.typed import check_size

if TYPE_CHECKING:
    from bot.chat.services import Services


class Conversation(Protocol):
    async def show(self, reply: Reply) -> int | None:
        """Send a reply before the handler has ended. Returns the message's id."""

    async def progress(self, text: str = "") -> None:
        """Say that slow work is under way. The next reply takes this notice's place."""

    def expect_form(self) -> None:
        """Hold back the "thinking" notice, after which Discord would refuse a form."""


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    download: Callable[[], Awaitable[bytes]]

    async def read(self, limit: int) -> bytes:
        check_size(self.size, limit)
        return await self.download()


@dataclass(frozen=True)
class Request:
    services: "Services"
    conversation: Conversation
    received_at: int
    user_id: int
    user_name: str
    guild_id: int
    """0 outside a server."""
    channel_id: int
    is_alone: bool
    """Whether nobody else can see any reply: in a DM with the bot, or where Discord hides them."""
    fields: Mapping[str, str]
    """What a form holds, by field name."""
    chosen: str
    """The value picked from a menu."""


Progress = Callable[[str], Awaitable[None]]
Answer = Reply | Form | None
Work = Callable[[Request], Awaitable[Answer]]
Control = Callable[..., Awaitable[Answer]]
"""Handles a press. It takes the request, then the arguments of `bot.core.replies.action`."""
