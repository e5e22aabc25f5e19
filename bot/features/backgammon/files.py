"""An attached file where a position is wanted. `/replay` starts from here too."""

from asyncio import to_thread

from bot.chat.request import Request, Upload
from bot.core.replies import Reply
from bot.features.held.offers import replay_offer
from bot.workers.job import Job
from games.backgammon.files.opening import MAX_FILE, in_unicode
from games.backgammon.files.saved import SavedPosition
from games.errors import InputError
from games.foreign import IMAGE
from games.records import Format, checkers_position, identify
from games.typed import MAX_BYTES, code_page

_IDENTIFY = Job(identify, seconds=20)
_CHECKERS_POSITION = Job(checkers_position, seconds=20)


async def download(request: Request, upload: Upload) -> bytes:
    """A file's content, with any text in UTF-8.

    Raises `InputError` if it is too large or `in_unicode` does, and `RefusalError` if it does not
    come.
    """
    if upload.is_image and upload.size > MAX_BYTES:  # a smaller photo would do no better
        raise InputError(IMAGE)
    return await to_thread(in_unicode, await upload.read(MAX_FILE), code_page(request.locale))


async def identified(request: Request, content: bytes) -> Format | SavedPosition:
    """`identify`, in a worker. Raises `InputError` as that does, and `RefusalError` if busy."""
    return await request.services.file_pool.run(_IDENTIFY(content), request.user_id)


async def position_in(request: Request, upload: Upload) -> SavedPosition | str | Reply:
    """The file's position, as text for checkers, or for a file of games the offer of its replay.

    Raises as `download` and `identified` do.
    """
    await request.conversation.progress()
    content = await download(request, upload)
    found = await identified(request, content)
    if not isinstance(found, Format):
        return found
    pool, user_id = request.services.file_pool, request.user_id
    text = await pool.run(_CHECKERS_POSITION(content), user_id) if found is Format.PDN else None
    return text or await replay_offer(request, content, found)


def check_one_source(position: str | None, file: Upload | None) -> None:
    """Raises `InputError` if a command is given both."""
    if position and file:
        raise InputError("Give either `position` or `file`, not both.")


async def typed_or_attached(
    request: Request, position: str | None, file: Upload | None
) -> SavedPosition | str | Reply | None:
    """Whichever of the two options was given. A file of games gives the offer of its replay.

    Raises as `check_one_source` and `position_in` do.
    """
    check_one_source(position, file)
    return await position_in(request, file) if file else position
