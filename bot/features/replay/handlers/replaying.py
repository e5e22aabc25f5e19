"""Opening a file, and stepping through it."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request, Upload
from bot.chat.views import command_view, exact_view, pressed_view
from bot.core.replies import Field, Form, Reply, with_lines
from bot.core.sharing import shared_by
from bot.features.backgammon.files import download, identified
from bot.features.backgammon.replies import private_reply
from bot.features.held.controls import OpenReplay
from bot.features.held.offers import held_file
from bot.features.replay.controls import (
    GoToForm,
    OpenGoToForm,
    Part,
    PickMove,
    ShareMove,
    ShowMistake,
    ShowMove,
)
from bot.features.replay.handlers.reviewing import private_mistake
from bot.features.replay.stepping import move_reply, summary_reply
from bot.features.replay.uploads import keep_file
from games.backgammon.files.saved import SavedPosition
from games.typed import read_number, tidy


async def start(request: Request, upload: Upload) -> Reply:
    """Store the attached file and sum it up. Raises as `download` and `keep_file` do."""
    await request.conversation.progress()
    return await _open(request, await download(request, upload))


async def open_offered(request: Request, pressed: OpenReplay) -> Reply:
    """`start`, for a file that another command was given. Raises `RefusalError` if it is gone."""
    await request.conversation.progress()
    return await _open(request, await held_file(request, pressed.key))


async def _open(request: Request, content: bytes) -> Reply:
    found = await identified(request, content)
    if isinstance(found, SavedPosition):
        view = await command_view(request, None)
        board = await to_thread(private_reply, found.position, None, view)
        return with_lines(board, "That file is one position, not a match. **Share** posts it.")
    replay, summary = await keep_file(request, content, found, str(request.user_id))
    return await summary_reply(request, replay, summary)


async def show_move(request: Request, pressed: ShowMove) -> Reply:
    """The move that the button names."""
    view = await pressed_view(request, pressed.style)
    return await move_reply(request, pressed.key, view, pressed.game, pressed.move)


async def share_move(request: Request, pressed: ShareMove) -> Reply:
    """The move for everybody, with the presser's name under it."""
    view = await exact_view(request, pressed.style)
    reply = await move_reply(request, pressed.key, view, pressed.game, pressed.move, is_public=True)
    return shared_by(reply, request.user_name)


async def pick_move(request: Request, used: PickMove) -> Reply:
    """The move that was chosen from a menu."""
    game, move = map(int, request.chosen.split()[:2])
    if used.menu == "mistake":
        part: Part = "cube" if request.chosen.endswith("cube") else "play"
        reply = await private_mistake(request, ShowMistake(used.key, game, move, part))
        return replace(reply, replaces=False)  # the list stays, to pick from again
    return await move_reply(request, used.key, await pressed_view(request, used.style), game, move)


async def open_go_to_form(_: Request, pressed: OpenGoToForm) -> Form:
    """For a game or a move that the menus do not reach."""
    fields = (Field("game", "Game", str(pressed.game), required=True), Field("move", "Move", "1"))
    return Form("Go to", GoToForm(pressed.key, pressed.style), fields)


async def go_to(request: Request, sent: GoToForm) -> Reply:
    """The move that was typed. Raises `InputError` if there is none such."""
    game = read_number(tidy(request.fields["game"]), "The game")
    move = request.fields.get("move", "")
    return await move_reply(request, sent.key, await pressed_view(request, sent.style), game, move)
