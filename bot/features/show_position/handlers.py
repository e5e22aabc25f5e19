"""What "Show position" does: it tries a message's text, and then each of its files."""

from asyncio import to_thread
from collections.abc import Sequence

from bot.chat.request import Request, Upload
from bot.chat.views import command_view
from bot.core.replies import Reply
from bot.features.backgammon.files import position_in
from bot.features.backgammon.replies import private_reply
from bot.features.show_position.replies import found_position_reply
from games.errors import InputError, NoPositionError


async def show(request: Request, text: str, files: Sequence[Upload]) -> Reply:
    """The first position that can be read. Raises the `InputError` of the likeliest place."""
    view = await command_view(request, None)
    errors: list[InputError] = []
    try:
        return await to_thread(found_position_reply, text, view)
    except InputError as error:
        errors.append(error)
    # One image is enough to say why images do not work.
    for file in [file for file in files if not file.is_image] or files[:1]:
        try:
            saved = await position_in(request, file)
        except InputError as error:
            errors.append(error)
            continue
        if isinstance(saved, Reply):
            return saved
        if isinstance(saved, str):
            return await to_thread(found_position_reply, saved, view)
        return await to_thread(private_reply, saved.position, None, view)
    telling = [error for error in errors if not isinstance(error, NoPositionError)]
    raise (telling or errors)[0]
