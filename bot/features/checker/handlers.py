"""What the controls on a board do. All that they need is in their `custom_id`."""

from asyncio import to_thread

from bot.chat.request import Request
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.features.checker.controls import (
    SharePlainBoard,
    SharePosition,
    ShowPlainBoard,
    ShowPosition,
)
from bot.features.checker.packing import unpack
from bot.features.checker.replies import plain_reply, position_reply, private_reply


async def show_position(_: Request, pressed: ShowPosition) -> Reply:
    """The position in the style, and from the side, that the button names."""
    return await to_thread(private_reply, *unpack(pressed.packed), pressed.style)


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
