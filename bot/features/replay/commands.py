"""`/replay`, and the controls that step through a replay and its review."""

from asyncio import to_thread
from dataclasses import replace

from discord import app_commands

from bot.chat.feature import Attached, Feature, Handlers
from bot.chat.request import Request, begin_progress, command_view, exact_view, pressed_view
from bot.core.errors import RefusalError
from bot.core.replies import (
    Field,
    Form,
    Progress,
    Reply,
    private_reply,
    privately,
    shared_by,
    with_lines,
)
from bot.core.topics import Topic, Usage
from bot.features.boards.backgammon import private_position_reply
from bot.features.boards.options import OpenReplay, download, held_file, hold_file, identified
from bot.features.kinds.recording import Part
from bot.features.kinds.registry import KINDS
from bot.features.replay import players, profile, store, zip_store, zips
from bot.features.replay.replies import (
    ExplainReview,
    GoToForm,
    OpenGoToForm,
    PickMove,
    ReviewAgain,
    ShareMistake,
    ShareMove,
    ShareReview,
    ShowMistake,
    ShowMove,
    StartReview,
    mistake_reply,
)
from bot.features.replay.viewer import (
    NOT_STORED,
    keep_file,
    move_reply,
    private_review,
    review_reply,
    stored_findings,
    stored_scenes,
    summary_reply,
)
from bot.workers.batches import do_nothing
from bot.workers.child import StepsDone
from games.backgammon.files.saved import SavedPosition
from games.errors import InputError
from games.names import read_game
from games.typed import read_number, tidy
from games.zips import has_zip_mark

handlers = Handlers()


@handlers.command("replay")
@app_commands.describe(
    file="A backgammon match as .xg, .sgf, .mat or .txt, a .zip of up to 50, or checkers as .pdn"
)
async def start_replay(request: Request, file: Attached) -> Reply | None:
    """Review a match or game for mistakes, and replay it move by move"""
    await request.conversation.think()
    return await _open(request, await download(request, file))


@handlers.control
async def open_offered(request: Request, pressed: OpenReplay) -> Reply | None:
    """Open a file that is held for this button. Raises `RefusalError` if it is gone."""
    await begin_progress(request)
    return await _open(request, await held_file(request, pressed.key))


async def _open(request: Request, content: bytes) -> Reply | None:
    resume: OpenReplay | None = None

    async def progress(text: str) -> None:
        nonlocal resume
        resume = resume or await hold_file(request, content)
        await request.conversation.progress(text, resume, private=False)

    try:
        if has_zip_mark(content):
            await zips.open_zip(request, content, progress)
            return None
        return await _open_file(request, content, progress)
    except (InputError, RefusalError):
        if resume:  # the reason is private, so it cannot replace the public progress message
            await request.conversation.show(Reply("I could not open this file.", replaces=True))
        raise


async def _open_file(request: Request, content: bytes, progress: Progress) -> Reply:
    found = await identified(request, content)
    if isinstance(found, SavedPosition):
        view = await command_view(request, None)
        board = await to_thread(private_position_reply, found.position, None, view)
        return with_lines(
            board, "That file has one position, not a match. Press **Share** to post it."
        )

    async def report(step: StepsDone) -> None:
        await progress(f"Reading game {step.done + 1:,} of {step.total:,}…")

    replay, read = await keep_file(request, content, found, str(request.user_id), report)
    if read.review:  # the file's own, so it needs no press of Review to count
        review = await to_thread(replay.reviewer.load, read.review)
        if figures := await to_thread(review.figures, [game.data for game in read.games]):
            await profile.count_reviewed(request.services, replay, figures)
    return await summary_reply(request, replay, read.summary)


@handlers.control
async def show_move(request: Request, pressed: ShowMove) -> Reply:
    """Show the move that the button names."""
    view = await pressed_view(request, pressed.style)
    return await move_reply(request, pressed.key, view, pressed.game, pressed.move)


@handlers.control
async def share_move(request: Request, pressed: ShareMove) -> Reply:
    """Post the move for everybody, with the presser's name under it."""
    view = await exact_view(request, pressed.style)
    reply = await move_reply(request, pressed.key, view, pressed.game, pressed.move, is_public=True)
    return shared_by(reply, request.user_name)


@handlers.control
async def pick_move(request: Request, used: PickMove) -> Reply:
    """Show the move or the mistake that was chosen from a menu."""
    game, move = map(int, request.chosen.split()[:2])
    if used.menu == "mistake":
        part: Part = "cube" if request.chosen.endswith("cube") else "play"
        reply = await private_mistake(request, ShowMistake(used.key, game, move, part))
        return replace(reply, replaces=False)  # the list stays, to pick from again
    return await move_reply(request, used.key, await pressed_view(request, used.style), game, move)


@handlers.control
async def open_go_to_form(_: Request, pressed: OpenGoToForm) -> Form:
    """Ask for a game and a move, which the menus may not reach."""
    fields = (
        Field("game", "Game", str(pressed.game), required=True),
        Field("move", "Move", pressed.move or "1", 'For example, "12", "12 white" or "end".'),
    )
    return Form("Go to", GoToForm(pressed.key, pressed.style), fields)


@handlers.control
async def go_to(request: Request, sent: GoToForm) -> Reply:
    """Show the move that was typed. Raises `InputError` if there is no such move."""
    game = read_number(tidy(request.fields["game"]), "The game")
    move = request.fields.get("move", "")
    return await move_reply(request, sent.key, await pressed_view(request, sent.style), game, move)


@handlers.control
async def start_review(request: Request, pressed: StartReview) -> Reply:
    """Start or resume a review, for the presser alone."""
    return await private_review(request, pressed.key, pressed.game)


@handlers.control
async def explain_review(_: Request, pressed: ExplainReview) -> Reply:
    """Explain a review's words and figures, for the presser alone."""
    return private_reply(KINDS[read_game(pressed.kind)].reviewer.terms)


@handlers.control
async def review_again(request: Request, pressed: ReviewAgain) -> Reply:
    """Make a new review in place of an outdated one."""
    return await private_review(request, pressed.key, None, redo=True)


@handlers.control
async def share_review(request: Request, pressed: ShareReview) -> Reply:
    """Post the review for everybody, with the presser's name under it."""
    reply, _ = await review_reply(request, pressed.key, pressed.game, do_nothing)
    return shared_by(reply, request.user_name)


@handlers.control
async def private_mistake(request: Request, at: ShowMistake) -> Reply:
    """Show one mistake on the board, with Share. Raises `RefusalError` if it is gone."""
    return privately(await _mistake(request, at), ShareMistake(at.key, at.game, at.move, at.part))


@handlers.control
async def share_mistake(request: Request, pressed: ShareMistake) -> Reply:
    """Post the mistake for everybody, with the presser's name under it."""
    return shared_by(await _mistake(request, pressed), request.user_name)


async def _mistake(request: Request, at: ShowMistake | ShareMistake) -> Reply:
    database = request.database
    replay = await store.load(database, at.key)
    found = await stored_findings(database, replay, at.game)
    if not (in_turn := found.at(at.game, at.move)):
        raise RefusalError(NOT_STORED)
    # Menus from earlier releases name no part.
    shown = next((each for each in in_turn if each.part == at.part), in_turn[0])
    (scene,) = await stored_scenes(database, replay, [shown])
    view = await command_view(request, None, "picture")
    return await to_thread(mistake_reply, at.key, found, shown, scene, view)


_HELP = Topic(
    "replay",
    "Replays and reviews",
    "Review a match",
    (
        Usage(
            "replay",
            "Review and replay an `.xg`, `.sgf`, `.mat` or `.pdn` file that you attach. "
            "A `.zip` may hold up to 50 backgammon matches",
            ("file:",),
        ),
    ),
    note="Press **Review** to find both players' mistakes. In backgammon, it also shows who played "
    "better and who had luckier dice.",
)


FEATURE = Feature(
    name="replay",
    handlers=(handlers, players.handlers, zips.handlers),
    topics=(_HELP,),
    personal=(*store.PERSONAL, *zip_store.PERSONAL, *profile.PERSONAL),
    expiry=(*store.EXPIRY, *zip_store.EXPIRY, *profile.EXPIRY),
)
