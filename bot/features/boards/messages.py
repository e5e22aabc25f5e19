"""Show position: the position in anybody's message, its files or its screenshots."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress

from discord import Message

from bot.chat.feature import Handlers
from bot.chat.request import Request, Upload, command_view
from bot.chat.respond import upload
from bot.core.errors import RefusalError
from bot.core.replies import Reply, with_lines
from bot.core.styles import View
from bot.features.boards.backgammon import private_position_reply, read_options
from bot.features.boards.checkers import private_checkers_reply, with_remarks
from bot.features.boards.options import position_in
from bot.features.boards.screenshot_replies import Asked
from games.backgammon.board import OPENING
from games.backgammon.reader import NO_POSITION, first_id, is_only_a_turn
from games.backgammon.sequence import split_position
from games.checkers.pasted import contains_checkers, plain_words
from games.checkers.reader import read_line
from games.errors import InputError, NoPositionError
from games.typed import MAX_TYPED, tidy

handlers = Handlers()

_MOST_IMAGES = 4  # each gets a message, and a user's own install may send only five more


@handlers.menu("Show position")
async def show_from_message(request: Request, message: Message) -> Reply:
    """Draw the first position in a message or its attachments, for the caller alone."""
    text = _all_text(message)[:MAX_TYPED]
    forwarded = (file for snapshot in message.message_snapshots for file in snapshot.attachments)
    files = [upload(file) for file in (*message.attachments, *forwarded)]
    images = [file for file in files if file.is_image]
    view = await command_view(request, None)
    errors: list[InputError] = []
    from_text = None
    try:
        from_text = await to_thread(_found_position_reply, text, view)
    except InputError as error:
        errors.append(error)
    may_be_talk = bool(images) and await to_thread(_may_be_talk, text)
    if from_text and not may_be_talk:
        return from_text
    for file in (file for file in files if not file.is_image):
        try:
            return await _file_reply(request, file, view)
        except InputError as error:
            errors.append(error)
    try:
        return await _images_reply(request, images, view)
    except InputError as error:
        errors.append(error)
    except RefusalError:  # the image could not be had, but the text's board still can
        if not from_text:
            raise
    if from_text:
        return from_text
    telling = [error for error in errors if not isinstance(error, NoPositionError)]
    raise (telling or errors)[0]


def _all_text(message: Message) -> str:
    """Collect a message's text, also from forwarded messages and from other bots' embeds."""
    forwarded = message.message_snapshots
    parts: list[str | None] = [message.content, *(snapshot.content for snapshot in forwarded)]
    for embed in (*message.embeds, *(embed for snapshot in forwarded for embed in snapshot.embeds)):
        parts += [embed.title, embed.description, *(field.value for field in embed.fields)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))


def _found_position_reply(text: str, view: View) -> Reply:
    """Draw a private board with Share. Raises `InputError` if the text has no position."""
    words = plain_words(tidy(text))
    # As an option these name a start, but as a message they are only talk.
    if is_only_a_turn(text) or (words and any(words) and not words.lists):
        raise NoPositionError(NO_POSITION)
    if contains_checkers(text):
        line = read_line(text, None)
        reply = private_checkers_reply(line.positions[-1], None, False, view.style)
        return with_remarks(reply, line.remarks.values())
    position, moves = split_position(text, needs_roll=True)
    end, turns, *_ = read_options(position, moves, None)
    return private_position_reply(end, turns[-1][1] if turns else None, view)


def _may_be_talk(text: str) -> bool:
    """Tell whether a text names no board, like `52: 13/8 13/11?`, which may be about an image."""
    with suppress(InputError):
        return not first_id(tidy(text)) and split_position(text)[0].board == OPENING
    return False


async def _file_reply(
    request: Request, file: Upload, view: View, image: int | None = None
) -> Reply:
    saved = await position_in(request, file, Asked("show", image=image))
    if isinstance(saved, Reply):
        return saved
    if isinstance(saved, str):
        return await to_thread(_found_position_reply, saved, view)
    return await to_thread(private_position_reply, saved.position, None, view)


async def _images_reply(request: Request, images: Sequence[Upload], view: View) -> Reply:
    """Give each board a message, and return the last. With none, raises the first `InputError`."""
    replies, errors, left_out = [], [], []
    for number, image in enumerate(images[:_MOST_IMAGES], 1):
        try:
            replies.append(await _file_reply(request, image, view, number if images[1:] else None))
        except InputError as error:
            errors.append(error)
            left_out.append(f"-# I could not read a board in image {number}.")
    if images[_MOST_IMAGES:]:
        left_out.append(f"-# I look only at the first {_MOST_IMAGES} images of a message.")
    if not replies:
        raise errors[0] if errors else NoPositionError(NO_POSITION)
    for reply in replies[:-1]:
        await request.conversation.show(reply)
    return with_lines(replies[-1], *left_out)
