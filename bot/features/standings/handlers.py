"""What `/standings` and its controls do."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request
from bot.core.allowance import Allowance
from bot.core.replies import Reply
from bot.features.standings import replies, tables
from bot.features.standings.controls import DownloadStandings, OpenMonth, OpenTable
from bot.features.standings.months import month_at, read_month
from bot.features.zones.store import club_zone

_TABLE_ROWS = 25
_DOWNLOADS = Allowance("downloads", per_person=1, in_all=4)


async def show(request: Request, typed: str | None) -> Reply:
    """This month's, or the typed one's. Raises `InputError` if that is no month so far."""
    database, guild_id, user_id = request.services.database, request.guild_id, request.user_id
    async with database.read() as connection:
        present = month_at(request.services.now(), await club_zone(connection, guild_id))
    month = read_month(typed, present) if typed else present
    top, keys = replies.OVERVIEW_ROWS, list(tables.TITLES)
    found = await tables.leaders(database, guild_id, month, top, user_id, keys)
    return replies.overview_reply(month, found, user_id)


async def open_month(request: Request, pressed: OpenMonth) -> Reply:
    """`show`, in private."""
    return replace(await show(request, pressed.month), private=True, replaces=True)


async def open_table(request: Request, pressed: OpenTable) -> Reply:
    """The chosen table as it stands now, with the presser's own place."""
    database, month, user_id = request.services.database, pressed.month, request.user_id
    keys = [key for key in tables.TITLES if key == request.chosen]
    found = await tables.leaders(database, request.guild_id, month, _TABLE_ROWS, user_id, keys)
    if not found:
        return replies.overview_reply(month, found, user_id)
    return replies.table_reply(month, found[0], _TABLE_ROWS, user_id)


async def download(request: Request, pressed: DownloadStandings) -> Reply:
    """The month's CSV file. Raises `RefusalError` while others are being made."""
    with _DOWNLOADS.hold(request.user_id):
        found = await tables.everybody(request.services.database, request.guild_id, pressed.month)
        file = await to_thread(replies.spreadsheet, pressed.month, found)
    return Reply("Here is everybody's place.", (file,), private=True)
