"""What a feature consists of, and how its handlers are registered where they are defined."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from inspect import signature
from typing import Annotated, Any, TypeVar

from discord import AppCommandOptionType, Attachment, Interaction, Permissions, app_commands
from sqlalchemy import Table, UpdateBase

from bot.chat.request import Answer, Request, Upload
from bot.chat.respond import upload
from bot.chat.services import Services
from bot.chat.timers import TimerHandler
from bot.core.controls import Control, without_none
from bot.core.times import suggest_zones
from bot.core.topics import Topic
from bot.storage.schema import Expiry, Personal

H = TypeVar("H", bound=Callable[..., Awaitable[Answer]])
P = TypeVar("P", bound=Callable[[Request, Any], Awaitable[Answer]])

Command = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
Privacy = bool | Callable[[Mapping[str, Any]], bool]
"""Whether only the caller sees a slow command thinking. A function decides that by the options."""

Task = Callable[[Services], Awaitable[None]]
"""Work that runs about twice a minute, in every process."""
ZONE_HELP = "Your time zone. I remember it for next time"


class _Uploads(app_commands.Transformer):
    type = AppCommandOptionType.attachment

    async def transform(self, _: Interaction, value: Attachment, /) -> Upload:
        return upload(value)


Attached = Annotated[Upload, _Uploads]
"""The type of an option that takes a file."""


@dataclass(frozen=True)
class Route:
    """A control and its handler."""

    control: type[Control]
    handler: Callable[[Request, Any], Awaitable[Answer]]


class Handlers:
    """The commands, controls and timers that one file answers. Its methods are decorators."""

    def __init__(self, check: Callable[[Request], Awaitable[None]] | None = None) -> None:
        """Start with none. `check` runs before each control's handler, and raises to refuse."""
        self._check = check
        self.commands: list[Command] = []
        self.routes: list[Route] = []
        self.timers: dict[str, TimerHandler] = {}

    def command(
        self, name: str, group: app_commands.Group | None = None, *, private: Privacy = False
    ) -> Callable[[H], H]:
        """Make a slash command. Its parameters are its options, its docstring its description."""

        def register(handler: H) -> H:
            make = group.command if group else app_commands.command
            command: Command = make(name=name)(_callback(handler, private))
            self.commands.append(group or command)
            return handler

        return register

    def menu(self, name: str) -> Callable[[H], H]:
        """Make a private command in a message's Apps menu. Its second parameter is the message."""

        def register(handler: H) -> H:
            self.commands.append(app_commands.context_menu(name=name)(_callback(handler, True)))
            return handler

        return register

    def control(self, handler: P) -> P:
        """Answer the control that is the type of the handler's second parameter."""

        async def checked(request: Request, control: Control) -> Answer:
            if self._check:
                await self._check(request)
            return await handler(request, control)

        _, pressed, *_ = signature(handler).parameters.values()
        self.routes.append(Route(without_none(pressed.annotation), checked))
        return handler

    def timer(self, kind: str) -> Callable[[TimerHandler], TimerHandler]:
        """Run the timers of a kind. Stored rows hold its name, so that never changes."""
        return lambda handler: self.timers.setdefault(kind, handler)


def _callback(handler: Callable[..., Awaitable[Answer]], private: Privacy) -> Any:
    @wraps(handler)  # discord.py reads the options from the handler's signature
    async def callback(interaction: Interaction[Any], *target: object, **options: object) -> None:
        is_private = private(options) if callable(private) else private
        await interaction.client.answer(
            interaction, lambda request: handler(request, *target, **options), private=is_private
        )

    return callback


def organisers_group(name: str, description: str) -> app_commands.Group:
    """Make a command for servers only, and by default for those who have Manage Server."""
    return app_commands.Group(
        name=name,
        description=description,
        default_permissions=Permissions(manage_guild=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A feature as the rest of the bot knows it."""

    name: str
    handlers: tuple[Handlers, ...]
    topics: tuple[Topic, ...] = ()
    personal: tuple[Personal, ...] = ()
    expiry: tuple[Expiry, ...] = ()
    anonymous: tuple[Table, ...] = ()
    """The tables that name nobody, but need `expiry`."""
    lasting: tuple[Table, ...] = ()
    """The tables that name nobody and never expire. Any other needs `personal` and `expiry`."""
    on_removal: Callable[[int], Iterable[UpdateBase]] = lambda _: ()
    """From a server's ID, the changes to make before all rows with that `guild_id` are deleted."""
    tasks: tuple[Task, ...] = ()

    @property
    def commands(self) -> list[Command]:
        """The top-level commands. A group is there once for each of its commands."""
        return [each for file in self.handlers for each in file.commands]

    @property
    def routes(self) -> list[Route]:
        """The controls that the feature answers."""
        return [route for file in self.handlers for route in file.routes]

    @property
    def timers(self) -> list[tuple[str, TimerHandler]]:
        """The kinds of timer that the feature runs, each with its handler."""
        return [each for file in self.handlers for each in file.timers.items()]


async def zone_names(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggest time zones as the option is typed."""
    names = await to_thread(suggest_zones, typed)
    return [app_commands.Choice(name=name, value=name) for name in names]
