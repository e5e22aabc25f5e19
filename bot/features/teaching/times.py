"""A command's times, read in its server's time zone."""

from asyncio import to_thread
from collections.abc import Sequence

from bot.chat.request import Request
from bot.core.controls import Control
from bot.core.replies import Button, Reply
from bot.features.teaching.deadline import AmbiguousError, read_time
from bot.features.zones.store import zone_of


async def typed_time(
    request: Request, typed: str, *, is_start: bool = False, since: int = 0
) -> int | None:
    """`None` for `none`, and for a start of `now`. Raises as `read_time` does."""
    if typed.strip().lower() in ("none", "now" if is_start else "never"):
        return None
    services = request.services
    zone = await zone_of(services.database, request.guild_id)
    async with services.one_at_a_time("dateparser"):  # its caches are not safe for threads
        return await to_thread(
            read_time, typed, services.now(), zone, is_start=is_start, since=since
        )


def question(error: AmbiguousError, controls: Sequence[Control]) -> Reply:
    """A button for each reading, in a row of its own to fit a phone."""
    rows = tuple((Button(*pair),) for pair in zip(error.readings, controls, strict=True))
    text = f"{error} No date has changed yet."
    return Reply(text, rows=rows, private=True, replaces=True)
