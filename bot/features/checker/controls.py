"""The buttons on a shared checkerboard or checkers position."""

from bot.chat.request import Request
from bot.core.replies import Reply
from bot.core.sharing import board_controls
from bot.features.checker.packing import pack, unpack
from bot.features.checker.replies import plain_reply, position_reply
from games.checkers.position import Position

CONTROLS = {
    **board_controls("ck", lambda style, packed: position_reply(*unpack(packed), style)),
    **board_controls("ck.plain", lambda style, size: plain_reply(int(size), style)),
}


async def show_privately(request: Request, position: Position) -> Reply:
    return await CONTROLS["ck"](request, "classic", pack(position, None, False))
