"""The messages in which a reader steps through a stored replay."""

from asyncio import to_thread
from dataclasses import replace

from bot.chat.request import Request
from bot.chat.views import command_view
from bot.core.replies import Button, Choice, Menu, Reply, Row, near
from bot.core.styles import Style, View, other_style
from bot.features.kinds.recording import typed_step
from bot.features.kinds.registry import KINDS
from bot.features.replay import store
from bot.features.replay.controls import (
    LAST_MOVE,
    OpenGoToForm,
    PickMove,
    ShareMove,
    ShowMove,
    StartReview,
)
from bot.features.replay.review.stored import stored_findings
from bot.features.replay.store import Replay
from games.errors import InputError, quote


async def summary_reply(request: Request, replay: Replay, summary: str) -> Reply:
    """The public message, from which every reader opens a private copy."""
    # Where Discord makes this message private too, a press goes on in its style.
    own = await command_view(request, None, "picture") if request.is_alone else View("picture")
    buttons = [
        Button("Start", ShowMove(replay.id, own.style, 1, 1), "primary"),
        Button("Go to…", OpenGoToForm(replay.id, own.style, 1)),
    ]
    if replay.games == 1 or not KINDS[replay.kind].is_reviewed_by_game:
        buttons.append(_review_button(replay, 1))
    return Reply(summary, rows=(tuple(buttons), *await _game_menu(request, replay, own.style, 1)))


async def move_reply(
    request: Request, key: str, view: View, number: int, move: int | str, *, is_public: bool = False
) -> Reply:
    """One move of the game with this `number`, with the controls that lead on from it.

    `move` is a button's step, or a reader's text. Raises `InputError` if there is no such game or
    move, and `RefusalError` once it has expired.
    """
    database, style = request.services.database, view.style
    replay = await store.load(database, key)
    if not 1 <= number <= replay.games:
        raise InputError(f"There is no game {quote(number)}: they run from 1 to {replay.games}.")
    stored = await store.column(database, key, "data", range(number, number + 1))
    frames = await to_thread(KINDS[replay.kind].frames, stored[number])
    if isinstance(move, str):
        move = typed_step(frames, move)
    at = len(frames) if move == LAST_MOVE else move
    if not 1 <= at <= len(frames):
        raise InputError(f"Game {number} has no such move. Press **Go to…** to choose one.")
    frame, found = frames[at - 1], await stored_findings(database, replay, number)
    place = f"Game {number} of {replay.games}, move {frame.number} of {frames[-1].number}"
    heading = "\n".join([*found.remarks(number, at), place])
    if is_public:
        buttons = (Button("Replay", ShowMove(key, style, number, at)), *frame.buttons())
        return await to_thread(frame.draw, heading, view, (buttons,))
    back = (number, at - 1) if at > 1 else (number - 1, LAST_MOVE)
    forward = (number, at + 1) if at < len(frames) else (number + 1, 1)
    label, other = other_style(style)
    steps = (
        Button("Back", ShowMove(key, style, *back), disabled=back[0] < 1),
        Button("Next", ShowMove(key, style, *forward), "primary", forward[0] > replay.games),
        Button("Go to…", OpenGoToForm(key, style, number)),
        Button(label, ShowMove(key, other, number, at)),
    )
    moves = tuple(
        Choice(found.listed(number, step, frames[step - 1]), f"{number} {step}")
        for step in near(at, len(frames))
    )
    share = Button("Share", ShareMove(key, style, number, at))
    rows: tuple[Row, ...] = (
        steps,
        Menu("Go to a move", PickMove(key, style, "move"), moves),
        *await _game_menu(request, replay, style, number),
        (share, *frame.buttons(), _review_button(replay, number)),
    )
    return replace(await to_thread(frame.draw, heading, view, rows), private=True, replaces=True)


async def _game_menu(request: Request, replay: Replay, style: Style, around: int) -> list[Menu]:
    if replay.games == 1:
        return []
    numbers = near(around, replay.games)
    titles = await store.column(request.services.database, replay.id, "title", numbers)
    choices = tuple(Choice(f"Game {n}", f"{n} 1", title) for n, title in titles.items())
    return [Menu("Go to a game", PickMove(replay.id, style, "game"), choices)]


def _review_button(replay: Replay, number: int) -> Button:
    game = number if KINDS[replay.kind].is_reviewed_by_game else None
    return Button("Review", StartReview(replay.id, game))
