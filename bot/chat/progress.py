"""Progress messages with a Resume button, so that none is a dead end after a crash."""

from contextlib import suppress

from bot.chat.network import DELIVERY_ERRORS
from bot.chat.request import Conversation, Request
from bot.core.controls import Control
from bot.core.replies import Button, Reply

RESUME = "Resume"


async def begin_progress(request: Request) -> None:
    """Start a new message for slow work. After a press of Resume, the pressed one is used."""
    if not (request.pressed and request.pressed.label == RESUME):
        await request.conversation.think()


async def show_progress(
    conversation: Conversation,
    text: str,
    resume: Control,
    *buttons: Button,
    label: str = RESUME,
    private: bool = True,
) -> None:
    """Show `text` in place of the message before. The result should replace it in turn."""
    text = f"{text}\n-# If this stops moving, press {label}."
    rows = ((*buttons, Button(label, resume)),)
    with suppress(*DELIVERY_ERRORS):  # a lost message must not stop the work
        await conversation.show(Reply(text, rows=rows, private=private, replaces=True))
