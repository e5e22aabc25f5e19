"""The options `position`, `file`, `game` and `variant`, which several commands take."""

from asyncio import to_thread
from collections.abc import Mapping
from typing import Any

from discord import Interaction, app_commands

from bot.chat import held
from bot.chat.held import FILE_DAYS
from bot.chat.request import Request, Upload
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.replies import Button, Reply
from bot.features.boards.screenshot_replies import Asked
from bot.features.boards.screenshots import ask_to_confirm
from bot.storage.serializer import from_json, to_json
from bot.workers.job import Job
from games.backgammon.files.detection import MAX_FILE, in_unicode
from games.backgammon.files.saved import SavedPosition
from games.backgammon.reader import STARTS
from games.errors import InputError
from games.names import CHECKERS_NAMES, GAMES, games_like
from games.records import NOT_A_POSITION, Format, checkers_position, identify
from games.typed import MAX_BYTES, code_page
from games.unsupported import IMAGE, is_screenshot
from games.zips import has_zip_mark
from screenshots import reading

VARIANT_HELP = f"{CHECKERS_NAMES}. Usually not needed"
_IDENTIFY = Job(identify, seconds=20)
_CHECKERS_POSITION = Job(checkers_position, seconds=20)


class OpenReplay(Control):
    """The button that opens a held file of games. The replay feature answers it."""

    NAME = "replay.open"
    key: str


async def suggest_starts(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggest the named starting positions that fit what is typed so far."""
    names = (name for name in STARTS if typed.strip().lower() in name.lower())
    return [app_commands.Choice(name=name, value=name) for name in names]


async def suggest_games(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggest the games. With fixed choices, Discord would refuse their other names."""
    return [app_commands.Choice(name=name, value=name) for name in games_like(typed)]


async def suggest_variants(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggest the kinds of checkers, under the names that `game` has for them."""
    return [app_commands.Choice(name=name, value=name) for name in games_like(typed) if GAMES[name]]


def has_image(options: Mapping[str, Any]) -> bool:
    """Tell whether a command's `file` looks like an image, whose reply is always private."""
    return bool(options["file"] and options["file"].is_image)


async def download(request: Request, upload: Upload) -> bytes:
    """Download a file of games, with any text as UTF-8. A zip stays as it is.

    Raises `InputError` if it is too large or unreadable, and `RefusalError` if the download fails.
    """
    if upload.is_image and upload.size > MAX_BYTES:  # a smaller photo would do no better
        raise InputError(IMAGE)
    content = await upload.read(MAX_FILE)
    return content if has_zip_mark(content) else await _in_unicode(request, content)


async def download_positions(request: Request, upload: Upload, asked: Asked) -> bytes | Reply:
    """Download a file of positions. For a screenshot, ask to confirm what was read from it.

    Raises as `download` and `ask_to_confirm` do.
    """
    await request.conversation.think()
    content = await upload.read(reading.MAX_BYTES if upload.is_image else MAX_FILE)
    if is_screenshot(content):
        return await ask_to_confirm(request, content, asked)
    return await _in_unicode(request, content)


async def _in_unicode(request: Request, content: bytes) -> bytes:
    return await to_thread(in_unicode, content, code_page(request.locale))


async def identified(request: Request, content: bytes) -> Format | SavedPosition:
    """Identify a file in a worker. Raises as `identify` and `Pool.run` do."""
    return await request.services.file_pool.run(_IDENTIFY(content), request.user_id)


async def position_in(
    request: Request, upload: Upload, asked: Asked
) -> SavedPosition | str | Reply:
    """Read a file's position, as text for checkers. A screenshot or a file of games gets a reply.

    Raises as `download_positions` and `identified` do.
    """
    if isinstance(content := await download_positions(request, upload, asked), Reply):
        return content
    found = await identified(request, content)
    if not isinstance(found, Format):
        return found
    pool, user_id = request.services.file_pool, request.user_id
    if found is Format.PDN and (text := await pool.run(_CHECKERS_POSITION(content), user_id)):
        return text
    button = Button("Replay", await hold_file(request, content), "primary")
    offer = f"{NOT_A_POSITION[found]} **Replay** posts it here, so that you can see each move."
    return Reply(offer, rows=((button,),), private=True)


def check_one_source(position: str | None, file: Upload | None) -> None:
    """Check that at most one of the two options is given, or raise `InputError`."""
    if position and file:
        raise InputError("Give either `position` or `file`, not both.")


async def typed_or_attached(
    request: Request, position: str | None, file: Upload | None, asked: Asked
) -> SavedPosition | str | Reply | None:
    """Read whichever of the two options is given. A file is read as by `position_in`.

    Raises as `check_one_source` and `position_in` do.
    """
    check_one_source(position, file)
    return await position_in(request, file, asked) if file else position


async def hold_file(request: Request, content: bytes) -> OpenReplay:
    """Keep a file of games for a day, and return the control that opens it."""
    return OpenReplay(await held.hold(request, await to_thread(to_json, content), FILE_DAYS))


async def held_file(request: Request, key: str) -> bytes:
    """Load what `hold_file` has kept. Raises `RefusalError` if it is gone."""
    if (data := await held.load(request, key)) is None:
        raise RefusalError(
            "That file has expired, or could not be stored. I keep it for a day. "
            "Send it to `/replay`."
        )
    return await to_thread(from_json, data, bytes)
