"""The views of a stored replay: a move, and the review. Finished games open here too."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.chat.request import Request, begin_progress, command_view
from bot.chat.services import Services
from bot.core.errors import RefusalError
from bot.core.markdown import escape
from bot.core.replies import (
    RESUME,
    Button,
    Choice,
    Menu,
    Progress,
    Reply,
    Row,
    near,
    privately,
    with_lines,
    with_row,
)
from bot.core.styles import Style, View, other_style
from bot.features.kinds.recording import (
    Finding,
    Findings,
    Frame,
    Recording,
    Review,
    Scene,
    typed_step,
    written_step,
)
from bot.features.kinds.registry import KINDS, read_recording
from bot.features.replay import profile, store
from bot.features.replay.profile import Side
from bot.features.replay.replies import (
    LAST_MOVE,
    OpenGoToForm,
    PickMove,
    ReviewAgain,
    ShareMove,
    ShareReview,
    ShowMove,
    StartReview,
    review_rows,
)
from bot.features.replay.store import Replay
from bot.storage.database import Database
from bot.workers import batches
from bot.workers.job import ReportingJob
from bot.workers.pool import OnStep, Priority
from games.backgammon.match.performance import MatchFigures
from games.counts import counted
from games.errors import InputError, quote
from games.records import Format

_READ = ReportingJob(read_recording, seconds=60)
NOT_STORED = "This message is out of date. Press **Review** to see the current review."


async def keep_file(
    request: Request,
    content: bytes,
    record_format: Format,
    origin: str,
    on_step: OnStep | None = None,
) -> tuple[Replay, Recording]:
    """Read and store a file that comes from a person or a game. Returns what was read too.

    Raises `InputError` for a file that cannot be read, and `RefusalError` past a limit.
    """
    call = _READ(content, record_format)
    recording = await request.services.file_pool.run(call, request.user_id, on_step=on_step)
    async with request.services.one_at_a_time(origin):  # both players may press at once
        return await store.keep(request, recording, origin), recording


async def summary_reply(request: Request, replay: Replay, summary: str) -> Reply:
    """Make the public message, from which every reader opens a private copy."""
    # Where Discord makes this message private too, a press goes on in its style.
    own = await command_view(request, None, "picture") if request.is_alone else View("picture")
    buttons = [
        Button("Start", ShowMove(replay.id, own.style, 1, 1), "primary"),
        Button("Go to…", OpenGoToForm(replay.id, own.style, 1)),
    ]
    if replay.games == 1 or not replay.reviewer.is_by_game:
        buttons.append(_review_button(replay, 1))
    rows: tuple[Row, ...] = (tuple(buttons), *await _game_menu(request, replay, own.style, 1))
    return Reply(summary, rows=rows, replaces=True)


async def move_reply(
    request: Request, key: str, view: View, number: int, move: int | str, *, is_public: bool = False
) -> Reply:
    """Show one move of the game with this `number`, and the controls that lead on from it.

    `move` is a button's step, or a reader's text. Raises `InputError` if there is no such game or
    move, and `RefusalError` once it has expired.
    """
    database, style = request.database, view.style
    replay = await store.load(database, key)
    if not 1 <= number <= replay.games:
        raise InputError(
            f"There is no game {quote(number)}. This replay has {counted(replay.games, 'game')}."
        )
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
        Button("Go to…", OpenGoToForm(key, style, number, written_step(frames, at))),
        Button(label, ShowMove(key, other, number, at)),
    )
    moves = tuple(
        _move_choice(found, number, step, frames[step - 1], is_shown=step == at)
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


def _move_choice(found: Findings, game: int, step: int, frame: Frame, *, is_shown: bool) -> Choice:
    words = filter(None, [f"{frame.number}.", frame.player, found.marked(game, step, frame)])
    return Choice(" ".join(words), f"{game} {step}", "You are here" if is_shown else None)


async def _game_menu(request: Request, replay: Replay, style: Style, around: int) -> list[Menu]:
    if replay.games == 1:
        return []
    numbers = near(around, replay.games)
    titles = await store.column(request.database, replay.id, "title", numbers)
    choices = tuple(Choice(f"Game {n}", f"{n} 1", title) for n, title in titles.items())
    return [Menu("Go to a game", PickMove(replay.id, style, "game"), choices)]


def _review_button(replay: Replay, game: int) -> Button:
    return Button("Review", StartReview(replay.id, replay.reviewer.key_of(game)))


async def stored_findings(database: Database, replay: Replay, game: int | None) -> Findings:
    """List the mistakes in the review that covers this game. There are none before a review."""
    stored = await store.load_review(database, replay, game or 1)
    return await to_thread(replay.reviewer.findings, stored, game or 1)


async def stored_scenes(
    database: Database, replay: Replay, found: Sequence[Finding]
) -> list[Scene]:
    """Set up the position of each mistake, in the order of `found`."""
    numbers = [finding.game for finding in found]
    games = await store.column(database, replay.id, "data", range(min(numbers), max(numbers) + 1))
    return await to_thread(replay.reviewer.scenes, games, found)


async def private_review(
    request: Request, key: str, game: int | None, *, redo: bool = False
) -> Reply:
    """Show a review in a private message: with Share if it is whole, or else with Resume."""
    await begin_progress(request)
    resume = StartReview(key, game)
    progress = partial(request.conversation.progress, resume=resume)
    reply, done = await review_reply(request, key, game, progress, redo=redo)
    if not done.review.is_whole:
        resumable = with_row(reply, (Button(RESUME, resume, "primary"),))
        return replace(resumable, private=True, replaces=True)
    sides = [Side.of(done.replay, done.figures, seat) for seat in (0, 1)] if done.figures else []
    with suppress(RefusalError):  # without the database, the review can still be shown
        for own in await profile.counted_among(request.database, request.user_id, sides):
            reply = with_lines(reply, f"-# ✅ It counts for your PR, as {escape(own.name)}.")
    return privately(reply, ShareReview(key, game))


class Reviewed(NamedTuple):
    """A review as far as it has got. It has `warnings` unless it is whole."""

    replay: Replay
    review: Review
    warnings: list[str]
    figures: MatchFigures | None


async def review_reply(
    request: Request, key: str, game: int | None, progress: Progress, *, redo: bool = False
) -> tuple[Reply, Reviewed]:
    """Finish, count and show the review that covers a game. Raises as `finish_review` does."""
    services = request.services
    ends_at = request.received_at + batches.TIME_LIMIT
    done = await finish_review(services, request.user_id, key, game, progress, ends_at, redo=redo)
    replay, review = done.replay, done.review
    if done.figures:
        with suppress(RefusalError):  # as for saving it
            await profile.count_reviewed(services, replay, done.figures)
    rows = review_rows(key, replay.kind, game, await to_thread(review.findings, game or 1))
    if review.is_outdated:
        rows += ((Button("Review again", ReviewAgain(key)),),)
    reply = replace(await to_thread(review.reply), rows=rows)
    reply = replace(reply, fallback=Reply(reply.text, rows=rows))
    offered = "mistakes, practice and **This is me**" if done.figures else "mistakes and practice"
    return with_lines(reply, f"-# Press a name for {offered}.", *done.warnings), done


async def finish_review(
    services: Services,
    user_id: int,
    key: str,
    game: int | None,
    progress: Progress,
    ends_at: int,
    priority: Priority = Priority.BACKGROUND,
    *,
    redo: bool = False,
) -> Reviewed:
    """Work on the review that covers a game until `ends_at`.

    `redo` replaces an outdated one. Raises `ExpiredError` if the replay is gone, and as
    `Reviewer.run` does.
    """
    database, number = services.database, game or 1

    async def save(review: Review) -> None:
        with suppress(RefusalError):  # without the database, the review can still be shown
            await store.save_review(database, replay, number, await to_thread(review.dump))

    async with services.one_at_a_time(f"{key} {game}"):  # a second presser gets the first's work
        replay = await store.load(database, key)
        reviewer, stored = replay.reviewer, await store.load_review(database, replay, number)
        if redo and stored and (await to_thread(reviewer.load, stored)).is_outdated:
            stored = None
        games, seconds = await store.games_with(database, replay, game), ends_at - services.now()
        review, warnings = await reviewer.run(
            services.engine, user_id, games, stored, progress, save, seconds, priority
        )
    return Reviewed(replay, review, warnings, await to_thread(review.figures, games))
