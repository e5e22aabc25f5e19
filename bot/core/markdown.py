"""Small helpers for writing Discord's markdown."""

import re
import unicodedata

_UNSAFE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(
    r"""
    [\\*_~|`<\[\]\#:]               # *bold*, <@1> or :die:
    | ^ [->+] | (?<= ^ \d ) \.      # - a list, > a quote or 1. an item
    """,
    re.VERBOSE,
)


def printable(text: str) -> str:
    """Show control characters as escapes, since they can break a message or a terminal."""

    def shown(character: str) -> str:
        unsafe = character != "\n" and unicodedata.category(character) in _UNSAFE
        return ascii(character)[1:-1] if unsafe else character

    return _DIRECTION_MARKS.sub("", "".join(map(shown, text)))


def escape(text: str) -> str:
    """Put a user's text on one line, where it becomes no markdown, link, emoji or mention."""
    line = printable(" ".join(text.split()))
    line = _MARKUP.sub(r"\\\g<0>", line)
    return line.replace("@", "@\u200b")


def unescape(text: str) -> str:
    """Remove the escapes, for a plain text file.

    Code blocks have none, so they stay as they are.
    """
    parts = text.split("```")
    parts[::2] = [re.sub(r"\\([^\w\s]|_)", r"\1", part) for part in parts[::2]]
    return "```".join(parts)


def moment(seconds: int) -> str:
    """Write a time that each reader sees in their own time zone."""
    return f"<t:{seconds}:f> (<t:{seconds}:R>)"


def code_block(text: str, language: str = "") -> str:
    """Fence text, each fence on its own line. Backticks inside cannot close it."""
    body = text.removesuffix("\n").replace("``", "`\u200b`\u200b")
    return f"```{language}\n{body}\n```"


def mention(user_id: int) -> str:
    """Write a ping. Where it notifies nobody, many readers see only a raw ID."""
    return f"<@{user_id}>"


def person(user_id: int, name: str | None) -> str:
    """Write somebody's display name, or a mention if no name was stored."""
    return escape(name) if name else mention(user_id)
