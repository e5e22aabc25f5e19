"""A button on a shared message answers its presser privately, and offers Share."""

from dataclasses import replace

from bot.core.controls import Control
from bot.core.markdown import escape
from bot.core.replies import Button, Reply, with_lines


def privately(reply: Reply, share: Control) -> Reply:
    """For the presser alone, who may then share it. Other readers' message stays as it is."""
    return replace(
        reply,
        rows=(*reply.rows, (Button("Share", share, "primary"),)),
        private=True,
        replaces=True,
        fallback=reply.fallback and privately(reply.fallback, share),
    )


def shared_by(reply: Reply, name: str) -> Reply:
    """What Share posts: the reply, credited to a display name."""
    return with_lines(reply, f"-# Shared by {escape(name)}")
