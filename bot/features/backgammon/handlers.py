"""What `/backgammon` does, and the controls on a position, which need only their `custom_id`."""

from asyncio import to_thread

from bot.chat.request import Request, Upload
from bot.chat.views import command_view, exact_view, pressed_view, switched_view
from bot.core.replies import Form, Reply
from bot.core.sharing import shared_by
from bot.core.styles import Style
from bot.features.backgammon.controls import Edit, Flip, ListIds, SaveEdit, ShareBoard, ShowBoard
from bot.features.backgammon.editing import edit_form, edited
from bot.features.backgammon.files import typed_or_attached
from bot.features.backgammon.packing import unpack
from bot.features.backgammon.replies import (
    backgammon_reply,
    ids_reply,
    position_reply,
    private_reply,
)
from bot.features.held.offers import with_play_through
from games.backgammon.files.saved import bare


async def start(
    request: Request,
    position: str | None,
    file: Upload | None,
    moves: str | None,
    dice: str | None,
    style: Style | None,
) -> Reply:
    """Takes the options of `/backgammon`. Raises `InputError` for one that is wrong."""
    given = await typed_or_attached(request, position, file)
    if isinstance(given, Reply):
        return given
    view = await command_view(request, style)
    reply, played = await to_thread(backgammon_reply, bare(given), moves, dice, view)
    return await with_play_through(request, reply, played)


async def show(request: Request, pressed: ShowBoard) -> Reply:
    """The board in the style that the button names."""
    view = await switched_view(request, pressed.style)
    return await to_thread(private_reply, *unpack(pressed.packed), view)


async def share(request: Request, pressed: ShareBoard) -> Reply:
    """The board for everybody, with the presser's name under it."""
    view = await exact_view(request, pressed.style)
    reply = await to_thread(position_reply, *unpack(pressed.packed), view)
    return shared_by(reply, request.user_name)


async def flip(request: Request, pressed: Flip) -> Reply:
    """The board turned round, with the colours swapped."""
    position, last = unpack(pressed.packed)
    view = await pressed_view(request, pressed.style)
    return await to_thread(private_reply, position.flipped(), last, view)


async def list_ids(_: Request, pressed: ListIds) -> Reply:
    """The IDs, to copy."""
    return ids_reply(unpack(pressed.packed)[0])


async def edit(_: Request, pressed: Edit) -> Form:
    """The form for all but the checkers."""
    return edit_form(unpack(pressed.packed)[0], SaveEdit(pressed.style, pressed.packed))


async def save_edit(request: Request, sent: SaveEdit) -> Reply:
    """The edited position, with its roller as White. Raises `InputError` for a wrong field."""
    position = edited(unpack(sent.packed)[0], request.fields).for_roller()
    return await to_thread(private_reply, position, None, await pressed_view(request, sent.style))
