"""Replies as plain data, so that Discord and the terminal show the same thing."""

from dataclasses import dataclass, replace
from typing import Literal

MAX_MESSAGE = 2000  # Discord's limit for one message, fences included
MAX_CHOICES = 25
MAX_FIELD = 4000


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    alt: str | None = None

    @property
    def is_picture(self) -> bool:
        return self.name.endswith(".png")


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    tone: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    detail: str | None = None


@dataclass(frozen=True)
class Menu:
    prompt: str
    action: str
    choices: tuple[Choice, ...]


Row = tuple[Button, ...] | Menu


@dataclass(frozen=True)
class Reply:
    text: str
    files: tuple[File, ...] = ()
    rows: tuple[Row, ...] = ()
    private: bool = False
    replaces: bool = False
    """Take the place of the pressed message. A private reply never replaces a public one."""
    ping: int | None = None
    """The one user whom a mention in the text may notify."""
    fallback: "Reply | None" = None
    """What to show where the bot may not attach files."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str = ""
    hint: str | None = None
    kind: Literal["line", "paragraph"] = "line"
    required: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    action: str
    fields: tuple[Field, ...]


def action(name: str, *arguments: object) -> str:
    """The `custom_id` that makes a control call the handler `name` with these arguments."""
    return "|".join([name, *map(str, arguments)])


def aside(text: str) -> Reply:
    """A few words that only the caller sees."""
    return Reply(text, private=True)


def with_lines(reply: Reply, *lines: str) -> Reply:
    """Add lines below the text, and below its fallback's."""
    return replace(
        reply,
        text="\n".join([reply.text, *lines]),
        fallback=reply.fallback and with_lines(reply.fallback, *lines),
    )
