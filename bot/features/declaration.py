"""What a feature consists of. Each one declares itself in its own `feature.py`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import app_commands
from sqlalchemy import Table

from bot.chat.posting import Post
from bot.chat.request import Answer, Request
from bot.chat.services import Services
from bot.core.controls import Control
from bot.core.topics import Topic
from bot.storage.schema import Expiry, Personal

C = TypeVar("C", bound=Control)

Chore = Callable[[Services, Post], Awaitable[None]]
"""Runs about twice a minute, in every process, and beside the other chores."""


@dataclass(frozen=True)
class Route:
    """A control and its handler. Make it with `route`, which has mypy check that they fit."""

    control: type[Control]
    handler: Callable[[Request, Any], Awaitable[Answer]]


def route(control: type[C], handler: Callable[[Request, C], Awaitable[Answer]]) -> Route:
    """Send every use of `control` to `handler`."""
    return Route(control, handler)


@dataclass(frozen=True, kw_only=True)
class Feature:
    """All that the rest of the bot knows of a feature."""

    name: str
    """That of its package."""
    commands: tuple[
        app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu, ...
    ]
    routes: tuple[Route, ...] = ()
    topics: tuple[Topic, ...] = ()
    personal: tuple[Personal, ...] = ()
    expiry: tuple[Expiry, ...] = ()
    anonymous: tuple[Table, ...] = ()
    """The tables that name nobody, but need `expiry`."""
    lasting: tuple[Table, ...] = ()
    """The tables that name nobody and never expire. Any other needs `personal` and `expiry`."""
    chores: tuple[Chore, ...] = ()
