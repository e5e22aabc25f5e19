"""Shows the queue, and takes positions out of it. All raise `RefusalError` for a non-organiser."""

from asyncio import to_thread
from collections.abc import Sequence

from bot.chat.request import Request
from bot.chat.views import command_view
from bot.core.replies import Button, Reply
from bot.features.club import clubs, queue, replies
from bot.features.club.controls import AskToClear, ClearQueue, OpenEntry, RemoveEntry, ShowQueue
from bot.features.club.organiser import check_organiser

_GONE = "That position has been posted or removed."


async def listing(request: Request, page: int = 0, news: Sequence[str] = ()) -> Reply:
    """The queue as it is now."""
    check_organiser(request)
    club = await clubs.load(request.services.database, request.guild_id)
    queued = await queue.entries(request.services.database, request.guild_id)
    return await to_thread(replies.queue_reply, club, queued, page, news)


async def turn_page(request: Request, pressed: ShowQueue) -> Reply:
    """Earlier, Later or Back."""
    return await listing(request, pressed.page)


async def open_entry(request: Request, _: OpenEntry) -> Reply:
    """The chosen position, with its answer."""
    if not (found := await _find(request, request.chosen)):
        return await listing(request, news=[_GONE])
    view = await command_view(request, None, "picture")
    return await to_thread(replies.entry_reply, *found, view)


async def remove(request: Request, pressed: RemoveEntry) -> Reply:
    """Take it out, and show the page that it was on."""
    if not (found := await _find(request, pressed.key)):
        return await listing(request, news=[_GONE])
    await queue.remove(request.services.database, request.guild_id, pressed.key)
    return await listing(request, (found[1] - 1) // replies.PAGE, ["Removed."])


async def ask_to_clear(request: Request, _: AskToClear) -> Reply:
    """Ask again, since it cannot be undone."""
    check_organiser(request)
    buttons = (
        Button("Keep them", ShowQueue(0), "primary"),
        Button("Remove all", ClearQueue(), "danger"),
    )
    text = "Remove every position from the queue?"
    return Reply(text, rows=(buttons,), private=True, replaces=True)


async def clear(request: Request, _: ClearQueue) -> Reply:
    """Empty the queue."""
    check_organiser(request)
    await queue.remove(request.services.database, request.guild_id, None)
    return await listing(request, news=["Removed."])


async def _find(request: Request, key: str) -> tuple[queue.Queued, int] | None:
    check_organiser(request)
    queued = await queue.entries(request.services.database, request.guild_id)
    return next(((entry, place) for place, entry in enumerate(queued, 1) if entry.key == key), None)
