"""What `/checker` does, and the controls on a board, which need only their `custom_id`."""

from asyncio import to_thread

from bot.chat.request import Request
from bot.chat.views import command_view, pressed_view
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.core.styles import Style
from bot.features.checker.controls import (
    SharePlainBoard,
    SharePosition,
    ShowPlainBoard,
    ShowPosition,
)
from bot.features.checker.packing import unpack
from bot.features.checker.replies import (
    MAX_PICTURE_SIZE,
    checker_reply,
    plain_reply,
    position_reply,
    private_reply,
)
from bot.features.held.offers import with_play_through


async def start(
    request: Request,
    size: int | None,
    position: str | None,
    moves: str | None,
    variant: str | None,
    style: Style | None,
) -> Reply:
    """Takes the options of `/checker`. Raises `InputError` for one that is wrong."""
    if (size or 0) > MAX_PICTURE_SIZE:  # a setting must not turn a board into a refusal
        style = style or "classic"
    style = style or (await command_view(request, None)).style
    reply, played = await to_thread(checker_reply, size, position, moves, variant, style)
    return await with_play_through(request, reply, played)


async def show_position(request: Request, pressed: ShowPosition) -> Reply:
    """The position from the side that the button names."""
    view = await pressed_view(request, pressed.style)
    return await to_thread(private_reply, *unpack(pressed.packed), view.style)


async def share_position(request: Request, pressed: SharePosition) -> Reply:
    """The position for everybody, with the presser's name under it."""
    reply = await to_thread(position_reply, *unpack(pressed.packed), pressed.style)
    return shared_by(reply, request.user_name)


async def show_plain_board(_: Request, pressed: ShowPlainBoard) -> Reply:
    """The plain board in the style that the button names."""
    reply = await to_thread(plain_reply, pressed.size, pressed.style)
    return privately(reply, SharePlainBoard(pressed.style, pressed.size))


async def share_plain_board(request: Request, pressed: SharePlainBoard) -> Reply:
    """The plain board for everybody, with the presser's name under it."""
    return shared_by(await to_thread(plain_reply, pressed.size, pressed.style), request.user_name)
