"""What the controls on a position do. All that they need is in their `custom_id`."""

from asyncio import to_thread

from bot.chat.request import Request
from bot.core.replies import Form, Reply
from bot.core.sharing import shared_by
from bot.features.backgammon.controls import Edit, Flip, ListIds, SaveEdit, ShareBoard, ShowBoard
from bot.features.backgammon.editing import edit_form, edited
from bot.features.backgammon.packing import unpack
from bot.features.backgammon.replies import ids_reply, position_reply, private_reply


async def show(_: Request, pressed: ShowBoard) -> Reply:
    """The board in the style that the button names."""
    return await to_thread(private_reply, *unpack(pressed.packed), pressed.style)


async def share(request: Request, pressed: ShareBoard) -> Reply:
    """The board for everybody, with the presser's name under it."""
    reply = await to_thread(position_reply, *unpack(pressed.packed), pressed.style)
    return shared_by(reply, request.user_name)


async def flip(_: Request, pressed: Flip) -> Reply:
    """The board turned round, with the colours swapped."""
    position, last = unpack(pressed.packed)
    return await to_thread(private_reply, position.flipped(), last, pressed.style)


async def list_ids(_: Request, pressed: ListIds) -> Reply:
    """The IDs, to copy."""
    return ids_reply(unpack(pressed.packed)[0])


async def edit(_: Request, pressed: Edit) -> Form:
    """The form for all but the checkers."""
    return edit_form(unpack(pressed.packed)[0], SaveEdit(pressed.style, pressed.packed))


async def save_edit(request: Request, sent: SaveEdit) -> Reply:
    """The edited position, with its roller as White. Raises `InputError` for a wrong field."""
    position = edited(unpack(sent.packed)[0], request.fields).for_roller()
    return await to_thread(private_reply, position, None, sent.style)
