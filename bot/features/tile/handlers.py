"""What the controls on tiles do. All that they need is in their `custom_id`."""

from asyncio import to_thread

from bot.chat.request import Request
from bot.core.replies import Reply
from bot.core.sharing import privately, shared_by
from bot.features.tile.controls import ShareTiles, ShowTiles
from bot.features.tile.packing import unpack
from bot.features.tile.replies import layout_reply


async def show(_: Request, pressed: ShowTiles) -> Reply:
    """The tiles in the style that the button names."""
    reply = await to_thread(layout_reply, unpack(pressed.packed), pressed.style)
    return privately(reply, ShareTiles(pressed.style, pressed.packed))


async def share(request: Request, pressed: ShareTiles) -> Reply:
    """The tiles for everybody, with the presser's name under them."""
    reply = await to_thread(layout_reply, unpack(pressed.packed), pressed.style)
    return shared_by(reply, request.user_name)
