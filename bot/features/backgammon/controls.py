"""The buttons on a shared position. All that they need is in their `custom_id`."""

from bot.chat.request import Control, Request
from bot.core.replies import Form, Reply, action
from bot.core.sharing import board_controls
from bot.core.styles import Style
from bot.features.backgammon.editing import edit_form, edited
from bot.features.backgammon.packing import pack, unpack
from bot.features.backgammon.replies import ids_reply, position_reply
from games.backgammon.position import Position
from games.backgammon.rules import Play

_BOARD = board_controls("bg", lambda style, packed: position_reply(*unpack(packed), style))


async def show_privately(
    request: Request, position: Position, last: Play | None, style: Style
) -> Reply:
    return await _BOARD["bg"](request, style, pack(position, last))


async def _flip(request: Request, style: Style, packed: str) -> Reply:
    position, last = unpack(packed)
    return await show_privately(request, position.flipped(), last, style)


async def _ids(_: Request, packed: str) -> Reply:
    return ids_reply(unpack(packed)[0])


async def _edit(_: Request, style: Style, packed: str) -> Form:
    return edit_form(unpack(packed)[0], action("bg.save", style, packed))


async def _save(request: Request, style: Style, packed: str) -> Reply:
    position = edited(unpack(packed)[0], request.fields).for_roller()
    return await show_privately(request, position, None, style)


CONTROLS: dict[str, Control] = {
    **_BOARD,
    "bg.flip": _flip,
    "bg.ids": _ids,
    "bg.edit": _edit,
    "bg.save": _save,
}
