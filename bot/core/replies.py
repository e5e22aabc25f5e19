"""Replies as plain data, so that Discord and the terminal show the same thing."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.controls import Control
from bot.core.markdown import code_block, escape, printable

MAX_MESSAGE = 2000  # Discord's limit for one message, fences included
MAX_CHOICES = 25
MAX_BUTTONS = 5  # in one row
MAX_FIELD = 4000
RESUME = "Resume"
PHONE_COLUMNS = 30  # after which a code block wraps on a phone

Progress = Callable[[str], Awaitable[None]]
"""Shows a line on how slow work is getting on."""
_ROOM = 60  # for the line that says why a fallback is text


@dataclass(frozen=True)
class File:
    """An attachment. `alt` describes a picture to those who cannot see it."""

    name: str
    content: bytes
    alt: str | None = None

    @property
    def is_picture(self) -> bool:
        """Whether Discord shows it in place, and the terminal needs `--output` for it."""
        return self.name.endswith((".png", ".gif"))


@dataclass(frozen=True)
class Button:
    """A button. A press sends `control` to that control's handler."""

    label: str
    control: Control
    tone: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


@dataclass(frozen=True)
class Choice:
    """A line of a menu, whose `value` becomes `Request.chosen`, or of a form's field."""

    label: str
    value: str
    detail: str | None = None


@dataclass(frozen=True)
class Menu:
    """A list of up to `MAX_CHOICES`, which takes a row of its own."""

    prompt: str
    control: Control
    choices: tuple[Choice, ...]


Row = tuple[Button, ...] | Menu


@dataclass(frozen=True)
class Reply:
    """One message: text, files, and up to five rows of controls."""

    text: str
    files: tuple[File, ...] = ()
    rows: tuple[Row, ...] = ()
    private: bool = False
    replaces: bool = False
    """Take the place of the pressed message. A private reply never replaces a public one."""
    pings: tuple[int, ...] = ()
    """The users, 100 at most, whom a mention in the text may notify."""
    fallback: "Reply | None" = None
    """What to show where the bot may not attach files."""


@dataclass(frozen=True)
class Field:
    """A box of a form. Its `name` is the key in `Request.fields`, or in `Request.uploads`."""

    name: str
    label: str
    value: str = ""
    hint: str | None = None
    kind: Literal["line", "paragraph", "file"] = "line"
    required: bool = False
    choices: tuple[Choice, ...] = ()
    """From 2 to 10 to pick one of, in place of typing."""


@dataclass(frozen=True)
class Form:
    """A dialog of up to five fields. It can only be the first answer to an interaction."""

    title: str
    control: Control
    fields: tuple[Field, ...]


def private_reply(text: str, *rows: Row | Button) -> Reply:
    """Make a reply that only the caller sees. A button alone gets a row of its own."""
    whole = tuple((row,) if isinstance(row, Button) else row for row in rows)
    return Reply(text, rows=whole, private=True)


def private_update(text: str, *rows: Row | Button) -> Reply:
    """Make a `private_reply` that takes the place of the pressed message."""
    return replace(private_reply(text, *rows), replaces=True)


def with_lines(reply: Reply, *lines: str) -> Reply:
    """Add lines below the text, and below its fallback's."""
    return replace(
        reply,
        text="\n".join([reply.text, *lines]),
        fallback=reply.fallback and with_lines(reply.fallback, *lines),
    )


def with_row(reply: Reply, row: Row) -> Reply:
    """Add a row of controls below the others, and below its fallback's."""
    fallback = reply.fallback and with_row(reply.fallback, row)
    return replace(reply, rows=(*reply.rows, row), fallback=fallback)


def near(number: int, count: int) -> range:
    """Pick as many of the numbers from 1 to `count` around this one as a menu can show."""
    first = max(1, min(number - MAX_CHOICES // 2, count - MAX_CHOICES + 1))
    return range(first, min(first + MAX_CHOICES, count + 1))


def privately(reply: Reply, share: Control) -> Reply:
    """Make a reply private, with a Share button. The public message stays as it is."""
    return replace(
        reply,
        rows=(*reply.rows, (Button("Share", share, "primary"),)),
        private=True,
        replaces=True,
        fallback=reply.fallback and privately(reply.fallback, share),
    )


def shared_by(reply: Reply, name: str) -> Reply:
    """Add the line that says who shared a reply."""
    return with_lines(reply, f"-# Shared by {escape(name)}")


def with_note(reply: Reply, note: str, file_name: str) -> Reply:
    """Add a note in a code block, where it stays text, or as a file if it is too long."""
    note = printable(note.expandtabs(4))
    noted = with_lines(reply, code_block(note)) if note else reply
    if note and len(noted.text) > MAX_MESSAGE:
        files = (*reply.files, File(file_name, note.encode()))
        return replace(reply, files=files, fallback=reply.fallback or reply)
    if noted.fallback and len(noted.fallback.text) > MAX_MESSAGE - _ROOM:
        return replace(noted, fallback=Reply(noted.text, rows=noted.rows))  # without the board
    return noted
