"""Opens a stored replay at a move, or its review. Finished games open here too."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.chat.request import Request, command_view
from bot.core.errors import RefusalError
from bot.core.replies import Button, Choice, Menu, Reply, Row, near, privately
from bot.core.styles import Style, View, other_style
from bot.features.kinds.recording import typed_step
from bot.features.kinds.registry import KINDS, Kind
from bot.features.replay import backgammon_review, checkers_review, store
from bot.features.replay.backgammon_review import (
    Review,
    review_match,
    review_reply,
    with_match_chances,
)
from bot.features.replay.checkers_review import GameReview, game_review_reply, review_game
from bot.features.replay.reading import read_upload
from bot.features.replay.replies import (
    LAST_MOVE,
    Finding,
    Findings,
    OpenGoToForm,
    PickMove,
    ReviewAgain,
    Scene,
    ShareMove,
    ShareReview,
    ShowMove,
    StartReview,
    review_rows,
)
from bot.features.replay.store import Replay
from bot.storage.database import Database
from bot.workers.child import StepsDone
from bot.workers.job import ReportingJob
from bot.workers.pool import ConcurrencyLimit
from games.errors import InputError, quote
from games.records import Format

_READ = ReportingJob(read_upload, seconds=60)
NOT_STORED = "The stored review differs from this message. Press **Review** to see it."
_REVIEWS = ConcurrencyLimit("reviews", per_person=1, in_all=3)


async def keep_file(
    request: Request, content: bytes, record_format: Format, origin: str
) -> tuple[Replay, str]:
    """Read and store a file that comes from a person or a game. Gives the replay and a summary.

    Raises `InputError` for a file that cannot be read, and `RefusalError` past a limit.
    """

    async def show(step: StepsDone) -> None:
        await request.conversation.progress(f"Reading game {step.done + 1:,} of {step.total:,}…")

    call = _READ(content, record_format)
    recording, review = await request.services.file_pool.run(call, request.user_id, on_step=show)
    async with request.services.one_at_a_time(origin):  # both players may press at once
        return await store.keep(request, recording, origin, review), recording.summary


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


async def stored_findings(database: Database, replay: Replay, game: int | None) -> Findings:
    """From the review that covers this game. Empty if there is none yet."""
    if game and KINDS[replay.kind].is_reviewed_by_game:
        _, review = await store.game_with_review(database, replay.id, game)
        return checkers_review.findings(GameReview.load(review), game) if review else Findings()
    return await to_thread(_in_match, replay.review) if replay.review else Findings()


def _in_match(review: str) -> Findings:
    return backgammon_review.findings(Review.load(review))


async def stored_scenes(
    database: Database, replay: Replay, found: Sequence[Finding]
) -> list[Scene]:
    """One for each of `found`, in their order."""
    numbers = [finding.game for finding in found]
    games = await store.column(database, replay.id, "data", range(min(numbers), max(numbers) + 1))
    return await to_thread(scenes, KINDS[replay.kind], games, found)


def scenes(kind: Kind, games: dict[int, str], found: Sequence[Finding]) -> list[Scene]:
    """The same, from the games' `data` by number."""
    in_game = checkers_review.scenes if kind.is_reviewed_by_game else backgammon_review.scenes
    by_finding: dict[Finding, Scene] = {}
    for number in {finding.game for finding in found}:
        own = [finding for finding in found if finding.game == number]
        by_finding.update(zip(own, in_game(games[number], own), strict=True))
    return [by_finding[finding] for finding in found]


async def private_review(
    request: Request, key: str, game: int | None, *, afresh: bool = False
) -> Reply:
    """In a message of its own, with Share once it is whole. Raises as `stored_review_reply`."""
    await request.conversation.progress()
    reply, is_whole = await stored_review_reply(request, key, game, afresh=afresh)
    reply = privately(reply, ShareReview(key, game)) if is_whole else reply
    return replace(reply, private=True, replaces=False)


async def stored_review_reply(
    request: Request, key: str, game: int | None, *, afresh: bool = False
) -> tuple[Reply, bool]:
    """The review of a match, or of one `game` of checkers, and whether it got to the end.

    `afresh` replaces one that is outdated. Raises `RefusalError` if the replay has expired or too
    many reviews are under way, and whatever `review_match` or `review_game` does.
    """
    # A second presser gets the first one's work.
    async with request.services.one_at_a_time(f"{key} {game}"):
        if game:
            of_game = await _game_review(request, key, game)
            rows = review_rows(key, game, checkers_review.findings(of_game, game))
            return _with_rows(game_review_reply(of_game), rows), of_game.is_whole
        of_match = await _match_review(request, key, afresh)
        return await to_thread(_match_reply, key, of_match), of_match.is_whole


def _match_reply(key: str, review: Review) -> Reply:
    rows = review_rows(key, None, backgammon_review.findings(review))
    if review.source == "outdated":
        rows += ((Button("Review again", ReviewAgain(key)),),)
    return _with_rows(review_reply(review), rows)


def _with_rows(reply: Reply, rows: tuple[Row, ...]) -> Reply:
    return replace(reply, rows=rows, fallback=Reply(reply.text, rows=rows))


async def _game_review(request: Request, key: str, game: int) -> GameReview:
    services, user_id = request.services, request.user_id
    stored, review = await store.game_with_review(services.database, key, game)
    if review and (earlier := GameReview.load(review)).is_whole:
        return earlier
    with _REVIEWS.hold(user_id):
        waited, progress = services.now() - request.received_at, request.conversation.progress
        found = await review_game(services.engine.pool, user_id, stored, progress, waited=waited)
    with suppress(RefusalError):  # with the database away, the review can still be shown
        await store.save_game_review(services.database, key, game, found.dump())
    return found


async def _match_review(request: Request, key: str, afresh: bool) -> Review:
    services, database, user_id = request.services, request.services.database, request.user_id
    replay = await store.load(database, key)
    earlier = await to_thread(Review.load, replay.review) if replay.review else None
    if afresh and earlier and earlier.source == "outdated":
        earlier = None
    if earlier and earlier.is_whole and earlier.has_match_chances:
        return earlier

    async def save(found: Review) -> None:
        with suppress(RefusalError):  # with the database away, the review can still be shown
            await store.save_review(database, key, await to_thread(found.dump))

    games = list((await store.column(database, key, "data", range(1, replay.games + 1))).values())
    if earlier and earlier.is_whole:
        completed = await with_match_chances(services.engine, user_id, earlier, games)
        if completed.has_match_chances:
            await save(completed)
        return completed
    with _REVIEWS.hold(user_id):
        return await review_match(
            services.engine,
            user_id,
            games,
            request.conversation.progress,
            earlier=earlier,
            save=save,
            waited=services.now() - request.received_at,
        )
