"""The buttons under a picture that make pictures the default."""

from dataclasses import replace

from bot.chat.request import Request, settings_of
from bot.core.controls import Control
from bot.core.replies import Button, Reply
from bot.core.styles import TO_PICTURE


class UsePictures(Control):
    """The button that sets the presser's `style`. The account feature answers it."""

    NAME = "settings.pictures"


class UsePicturesInServer(Control):
    """The button that sets the server's style. The account feature answers it."""

    NAME = "settings.server.pictures"


async def with_picture_offers(request: Request, reply: Reply) -> Reply:
    """Add the buttons that would change something, if this reply answers a press of Picture."""
    if not (request.pressed and request.pressed.label == TO_PICTURE):
        return reply
    settings, buttons = await settings_of(request), []
    if settings.view("classic").style != "picture":
        buttons.append(Button("Always use pictures", UsePictures()))
    if request.may_manage and request.is_installed and settings.server_style != "picture":
        buttons.append(Button("Use pictures in this server", UsePicturesInServer()))
    # The fallback gets none, since it is shown where the bot may not send pictures.
    return replace(reply, rows=(*reply.rows, tuple(buttons))) if buttons else reply
