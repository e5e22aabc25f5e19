"""What `/tile` does, and the controls on tiles, which need only their `custom_id`."""

from asyncio import to_thread

from bot.chat.request import Request
from bot.chat.views import command_view, pressed_view
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.core.styles import Style
from bot.features.tile.controls import ShareTiles, ShowTiles
from bot.features.tile.packing import unpack
from bot.features.tile.replies import layout_reply, tile_reply


async def start(request: Request, numbers: str, north: int | None, style: Style | None) -> Reply:
    """Takes the options of `/tile`. Raises `InputError` for one that is wrong."""
    view = await command_view(request, style)
    return await to_thread(tile_reply, numbers, north, view.style)


async def show(request: Request, pressed: ShowTiles) -> Reply:
    """The tiles that the button holds."""
    style = (await pressed_view(request, pressed.style)).style
    reply = await to_thread(layout_reply, unpack(pressed.packed), style)
    return privately(reply, ShareTiles(style, pressed.packed))


async def share(request: Request, pressed: ShareTiles) -> Reply:
    """The tiles for everybody, with the presser's name under them."""
    reply = await to_thread(layout_reply, unpack(pressed.packed), pressed.style)
    return shared_by(reply, request.user_name)
