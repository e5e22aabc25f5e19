"""What `/replay` and its controls do. Every reader steps through a private copy."""

from asyncio import to_thread
from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Control, Request, Upload
from bot.core.errors import RefusalError
from bot.core.replies import MAX_CHOICES, Button, Choice, Field, Form, Menu, Reply, Row, action
from bot.core.sharing import privately, shared_by
from bot.core.styles import Style, other_style
from bot.features.kinds import backgammon_replay as backgammon
from bot.features.replay import store
from bot.features.replay.kinds import FRAMES, MAX_BYTES, read_recording
from bot.features.replay.review import Review, place, review_match, review_reply
from bot.features.replay.store import Replay
from games.backgammon.board import Side
from games.errors import InputError, quote
from games.typed import read_number, tidy

_LAST = -1


async def start(request: Request, upload: Upload) -> Reply:
    await request.conversation.progress()
    replay, summary = await keep(request, await upload.read(MAX_BYTES), str(request.user_id))
    buttons = (
        Button("Start", action("replay", replay.id, "picture", 1, 1), "primary"),
        Button("Go to…", action("replay.ask", replay.id, "picture", 1)),
        *_review_button(replay),
    )
    return Reply(summary, rows=(buttons, *await _game_menu(request, replay, "picture", 1)))


async def keep(request: Request, content: bytes, origin: str) -> tuple[Replay, str]:
    """Read and store a file that comes from a person or a game. Gives the replay and a summary."""
    reader = request.services.reader
    recording = await reader.run(read_recording, content, user_id=request.user_id, seconds=60)
    async with request.services.one_at_a_time(origin):  # both players may press at once
        return await store.keep(request, recording, origin), recording.summary


async def show(request: Request, key: str, style: Style, game: str, move: str) -> Reply:
    database, number = request.services.database, int(game)
    replay = await store.load(database, key)
    if not 1 <= number <= replay.games:
        raise InputError(f"There is no game {quote(number)}: they run from 1 to {replay.games}.")
    stored = await store.column(database, key, "data", range(number, number + 1))
    frames = await to_thread(FRAMES[replay.kind], stored[number])
    at = len(frames) if int(move) == _LAST else int(move)
    if not 1 <= at <= len(frames):
        raise InputError(
            f"There is no move {quote(at)}: game {number} runs from 1 to {len(frames)}."
        )
    back = (number, at - 1) if at > 1 else (number - 1, _LAST)
    forward = (number, at + 1) if at < len(frames) else (number + 1, 1)
    label, other = other_style(style)
    steps = (
        Button("Back", action("replay", key, style, *back), disabled=back[0] < 1),
        Button(
            "Next", action("replay", key, style, *forward), "primary", forward[0] > replay.games
        ),
        Button("Go to…", action("replay.ask", key, style, number)),
        Button(label, action("replay", key, other, number, at)),
    )
    moves = tuple(
        Choice(f"{n}. {frames[n - 1].label}", f"{number} {n}") for n in _near(at, len(frames))
    )
    rows: tuple[Row, ...] = (
        steps,
        Menu("Go to a move", action("replay.pick", key, style, "move"), moves),
        *await _game_menu(request, replay, style, number),
        (*frames[at - 1].buttons(style), *_review_button(replay)),
    )
    heading = f"Game {number} of {replay.games}, move {at} of {len(frames)}"
    reply = await to_thread(frames[at - 1].draw, heading, style, rows)
    return replace(reply, private=True, replaces=True)


async def _pick(request: Request, key: str, style: Style, menu: str) -> Reply:
    reply = await show(request, key, style, *request.chosen.split())
    return replace(reply, replaces=menu != "mistake")  # a review stays, to pick from again


async def _ask(_: Request, key: str, style: Style, game: str) -> Form:
    fields = (Field("game", "Game", game, required=True), Field("move", "Move", "1"))
    return Form("Go to", action("replay.go", key, style), fields)


async def _go(request: Request, key: str, style: Style) -> Reply:
    game = read_number(tidy(request.fields["game"]), "The game")
    move = read_number(tidy(request.fields.get("move", "")) or "1", "The move")
    return await show(request, key, style, str(game), str(move))


async def review(request: Request, key: str) -> Reply:
    await request.conversation.progress()
    reply, is_whole = await _reviewed(request, key)
    reply = privately(reply, action("replay.share", key)) if is_whole else reply
    return replace(reply, private=True, replaces=False)


async def _share_review(request: Request, key: str) -> Reply:
    return shared_by((await _reviewed(request, key))[0], request.user_name)


async def _reviewed(request: Request, key: str) -> tuple[Reply, bool]:
    """The review, and whether it got through the whole match."""
    async with request.services.one_at_a_time(key):  # a second presser gets the first one's work
        found = await _review_what_is_left(request, key)
    mistakes = {
        f"{verdict.game} {verdict.move}": f"{place(verdict)}: {name} {verdict.made}"
        for side, name in zip(Side, found.players, strict=True)
        for verdict in found.worst(side)
    }
    choices = tuple(Choice(label, value) for value, label in mistakes.items())
    menu = Menu("Show a mistake", action("replay.pick", key, "picture", "mistake"), choices)
    reply, rows = await to_thread(review_reply, found), (menu,) if choices else ()
    return replace(reply, rows=rows, fallback=Reply(reply.text, rows=rows)), found.is_whole


async def _review_what_is_left(request: Request, key: str) -> Review:
    services, database = request.services, request.services.database
    replay = await store.load(database, key)
    earlier = await to_thread(Review.from_json, replay.review) if replay.review else None
    if earlier and earlier.is_whole:
        return earlier

    async def save(found: Review) -> None:
        with suppress(RefusalError):  # with the database away, the review can still be shown
            await store.save_review(database, replay.id, await to_thread(found.to_json))

    games = await store.column(database, replay.id, "data", range(1, replay.games + 1))
    with services.reviews.hold(request.user_id):
        return await review_match(
            services.engine,
            request.user_id,
            list(games.values()),
            request.conversation.progress,
            earlier=earlier,
            save=save,
            waited=services.now() - request.received_at,
        )


async def _game_menu(request: Request, replay: Replay, style: Style, near: int) -> list[Menu]:
    if replay.games == 1:
        return []
    numbers = _near(near, replay.games)
    titles = await store.column(request.services.database, replay.id, "title", numbers)
    choices = tuple(Choice(f"Game {n}", f"{n} 1", title) for n, title in titles.items())
    return [Menu("Go to a game", action("replay.pick", replay.id, style, "game"), choices)]


def _review_button(replay: Replay) -> list[Button]:
    button = Button("Review", action("replay.review", replay.id))
    return [button] if replay.kind == backgammon.KIND else []


def _near(number: int, count: int) -> range:
    """As many numbers round this one as a menu can hold."""
    first = max(1, min(number - MAX_CHOICES // 2, count - MAX_CHOICES + 1))
    return range(first, min(first + MAX_CHOICES, count + 1))


CONTROLS: dict[str, Control] = {
    "replay": show,
    "replay.pick": _pick,
    "replay.ask": _ask,
    "replay.go": _go,
    "replay.review": review,
    "replay.share": _share_review,
}
