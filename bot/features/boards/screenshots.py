"""A screenshot's way from its upload to That's right, for every command that takes a position."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat import held
from bot.chat.feature import Handlers
from bot.chat.held import FILE_DAYS
from bot.chat.request import Request
from bot.core.errors import RefusalError
from bot.core.replies import Form, Reply, with_lines
from bot.features.boards.screenshot_replies import (
    Asked,
    Confirm,
    EditReading,
    Reorient,
    SaveReading,
    Screenshot,
    confirmation,
    listed,
    missing_form,
    reading_form,
)
from bot.features.boards.unconfirmed import Unconfirmed
from bot.storage.schema import key_for, new_key
from bot.storage.serializer import from_json, to_json
from bot.workers.screenshots import READ_SCREENSHOT
from games.backgammon.formats.xgid import write_xgid
from games.backgammon.position import Position
from games.errors import InputError
from games.names import NAME_OF
from games.unsupported import CHECKERS_IMAGE

handlers = Handlers()


async def ask_to_confirm(request: Request, image: bytes, asked: Asked) -> Reply:
    """Read an image in a worker, and show the reading privately. The image is not kept.

    Raises `InputError` if it has no whole board or an option is wrong, and as `Pool.run` does.
    """
    if asked.game in NAME_OF.values():
        raise InputError(CHECKERS_IMAGE)
    reading = await request.services.file_pool.run(READ_SCREENSHOT(image), request.user_id)
    read = Unconfirmed.of(reading, asked.dice, asked.moves)
    return await _shown(request, Screenshot(new_key(), asked, read))


async def _shown(request: Request, shot: Screenshot) -> Reply:
    key = await held.hold(request, to_json(shot), FILE_DAYS)
    return await to_thread(confirmation, shot, key)


async def _load(request: Request, key: str) -> Screenshot:
    if (data := await held.load(request, key)) is None:
        raise RefusalError(
            "What I read from that image has expired, or could not be stored. I keep it for a "
            "day. Send the image again."
        )
    return from_json(data, Screenshot)


@handlers.control
async def reorient(request: Request, pressed: Reorient) -> Reply:
    """Show the same checkers with another direction of play."""
    shot = await _load(request, pressed.key)
    reading = shot.read.reading
    reading = reading.swapped() if pressed.how == "swap" else reading.mirrored()
    read = replace(shot.read, reading=reading)
    try:
        reply = await _shown(request, replace(shot, read=read))
    except InputError:  # the cube has gone to the other side, so the typed double is asked again
        reply = await _shown(request, replace(shot, read=replace(read, turn=None, roll=None)))
    return replace(reply, replaces=True)


@handlers.control
async def open_reading_form(request: Request, pressed: EditReading) -> Form:
    """Open the form that corrects the reading."""
    request.conversation.expect_form()
    return reading_form((await _load(request, pressed.key)).read, SaveReading(pressed.key))


@handlers.control
async def save_reading(request: Request, sent: SaveReading) -> Reply:
    """Show the corrected reading, still to be confirmed. Raises `InputError` for a wrong field."""
    shot = await _load(request, sent.key)
    shot = replace(shot, read=shot.read.edited(request.fields))
    return replace(await _shown(request, shot), replaces=True)


async def confirm(
    request: Request, used: Confirm, answer: Callable[[Position, Asked], Awaitable[Reply | None]]
) -> Form | None:
    """Answer That's right: ask for what is missing, and then show the `answer` to the position.

    Raises `RefusalError` if the reading has expired or this position has had its answer, and as
    `answer` does. After any error, the reading can be corrected and confirmed again.
    """
    if not request.fields:
        request.conversation.expect_form()
    shot = await _load(request, used.key)
    read, mistakes = shot.read, []
    if read.missing and not request.fields:
        return missing_form(read, used)
    for name, text in request.fields.items():  # one by one, so that a slip loses no other answer
        try:
            read = read.answered({name: text})
        except InputError as error:
            mistakes.append(str(error))
    if mistakes or read.missing:
        advice = mistakes[0] if mistakes else f"I still need {listed(read.missing)}."
        again = replace(await _shown(request, replace(shot, read=read)), replaces=True)
        await request.conversation.show(
            with_lines(again, f"{advice} Press **That's right** again.")
        )
        return None
    position = read.for_roller()
    done = key_for(shot.id, write_xgid(position))
    async with request.services.one_at_a_time(done):
        if await held.load(request, done):
            raise RefusalError("You have already confirmed this position.")
        if reply := await answer(position, shot.asked):
            await request.conversation.show(reply)
        await held.keep(request, done, "true", FILE_DAYS)
    return None
