"""The buttons on a shared checkerboard or checkers position."""

from bot.checker.packing import pack, unpack
from bot.checker.replies import plain_reply, position_reply
from bot.replies import Reply
from bot.request import Request
from bot.sharing import board_controls
from games.checkers.position import Position

CONTROLS = {
    **board_controls("ck", lambda style, packed: position_reply(*unpack(packed), style)),
    **board_controls("ck.plain", lambda style, size: plain_reply(int(size), style)),
}


async def show_privately(request: Request, position: Position) -> Reply:
    return await CONTROLS["ck"](request, "classic", pack(position, None, False))
