"""What a handler knows of its caller, and how that caller's boards are drawn."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from bot.chat.services import Services
from bot.core.controls import Control
from bot.core.replies import RESUME, Button, Form, Reply
from bot.core.styles import TO_PICTURE, TO_TEXT, Preferences, Style, View
from bot.core.topics import Topic
from bot.storage.database import Database
from bot.storage.schema import Personal
from games.typed import check_size

Answer = Reply | Form | None
"""`None` where the handler has shown its replies through the conversation."""


class Conversation(Protocol):
    """The means for a handler to say more than the one reply that it returns."""

    async def show(self, reply: Reply) -> int | None:
        """Send a reply before the handler has ended. Returns the message's id."""

    async def think(self) -> None:
        """Show that the bot is thinking. The next reply takes this notice's place."""

    async def progress(
        self, text: str, resume: Control, *more: Button, label: str = RESUME, private: bool = True
    ) -> None:
        """Show `text` in place of the message before. The result should replace it in turn.

        The button `resume` keeps it from being a dead end after a crash.
        """

    def expect_form(self) -> None:
        """Hold back the "thinking" notice, after which Discord would refuse a form."""


@dataclass(frozen=True)
class Upload:
    """An attachment that has not been downloaded yet."""

    name: str
    size: int
    download: Callable[[], Awaitable[bytes]]
    is_image: bool = False
    """As Discord takes it."""

    async def read(self, limit: int) -> bytes:
        """Download the file.

        Raises `InputError` for over `limit` bytes, and `RefusalError` if the download fails.
        """
        check_size(self.size, limit)
        return await self.download()


@dataclass(frozen=True)
class Directory:
    """The help and the personal data of all features, so that none has to import the others."""

    topics: Sequence[Topic]
    personal: Sequence[Personal]
    command_ids: Mapping[str, int] = field(default_factory=dict)
    """Discord's ID for each command that is registered, by name."""
    contact: str = ""
    """How to reach whoever runs the bot, as markdown."""
    policy_url: str | None = None
    """The operator's own privacy policy."""


@dataclass(frozen=True)
class Pressed:
    """The message that a control was used on, and the button's label if it was one."""

    is_private: bool
    label: str


@dataclass(frozen=True)
class Request:
    """A command, press or form: who sent it, from where, and the means to answer."""

    services: Services
    directory: Directory
    conversation: Conversation
    is_delegate: Callable[[str], Awaitable[bool]]
    """Asks Discord whether the server has given that command to the caller or one of their roles.

    Raises `RefusalError` if Discord does not answer.
    """
    received_at: int
    bot_id: int
    user_id: int
    user_name: str
    user_handle: str
    """Unlike the display name, no two people have the same."""
    guild_id: int
    """0 outside a server."""
    channel_id: int
    is_alone: bool
    """Whether nobody else can see any reply: in a DM with the bot, or where Discord hides them."""
    fields: Mapping[str, str]
    """What a form holds, by field name."""
    chosen: str
    """The value picked from a menu."""
    pressed: Pressed | None = None
    uploads: Mapping[str, Upload] = field(default_factory=dict)
    """The files that were put into a form, by field name."""
    may_manage: bool = False
    """Whether the caller has Manage Server."""
    is_installed: bool = False
    """Whether this is a server that has installed the bot, and not only its caller."""
    why_no_posts: str = ""
    """Why the bot could not post here later by itself. Empty if it could."""
    locale: str = ""
    """The language of the caller's Discord, such as `en-US` or `ru`."""

    @property
    def database(self) -> Database:
        """The services' database."""
        return self.services.database


async def begin_progress(request: Request) -> None:
    """Start a new message for slow work. After a press of Resume, the pressed one is used."""
    if not (request.pressed and request.pressed.label == RESUME):
        await request.conversation.think()


async def settings_of(request: Request) -> Preferences:
    """Get the caller's settings, with the server's style. In an outage, give the last ones read."""
    return await request.services.preferences.of(request.user_id, request.guild_id)


async def command_view(request: Request, asked: Style | None, default: Style = "classic") -> View:
    """Choose the view: the option `style`, or the caller's setting, the server's, or `default`."""
    if asked:
        return await exact_view(request, asked)
    return (await settings_of(request)).view(default)


async def exact_view(request: Request, style: Style) -> View:
    """Keep this style, as when Share posts what its presser sees, with the caller's home side."""
    if style != "picture":
        return View(style)
    return View(style, (await settings_of(request)).home)


async def switched_view(request: Request, style: Style) -> View:
    """Choose the view for Picture or Text. Text is compact if the settings say so."""
    usual = await command_view(request, None)
    return usual if style != "picture" and usual.style == "compact" else replace(usual, style=style)


async def pressed_view(request: Request, style: Style) -> View:
    """Choose the view for a control that carries its message's style.

    A private message goes on as it is. A public one was drawn for somebody else.
    """
    pressed = request.pressed
    if pressed and pressed.label in (TO_PICTURE, TO_TEXT):
        return await switched_view(request, style)
    if pressed and pressed.is_private:
        return await exact_view(request, style)
    return await command_view(request, None, style)
