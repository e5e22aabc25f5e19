"""Turns what the organiser pastes or attaches into entries of the queue."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.request import Request, Upload
from bot.core.errors import RefusalError
from bot.core.replies import Field, Form, Reply
from bot.features.backgammon.files import check_one_source, download
from bot.features.club import clubs, queue, replies
from bot.features.club.controls import OpenQueueForm, QueueForm
from bot.features.club.handlers.trimming import listing
from bot.features.club.organiser import check_organiser
from bot.features.kinds.registry import Kind
from bot.features.quiz.asking import engines_question, files_question, typed_question
from bot.features.quiz.question import Question
from bot.workers.job import Job
from games.backgammon.files.saved import SavedPosition
from games.checkers.inference import likely_variants
from games.checkers.pasted import holds_checkers, pasted_game
from games.checkers.tags import stated_variant
from games.collection import positions_in_file, split_positions
from games.counting import counted
from games.errors import InputError
from games.typed import tidy

_POSITIONS_IN_FILE = Job(positions_in_file, seconds=20)
_FAULTS_EXPLAINED = 3
_REPORT_EVERY = 5  # positions


async def add(request: Request, position: str | None, file: Upload | None) -> Reply:
    """Takes the options of `/club queue`. With neither, it only shows the queue.

    Raises `InputError` if they hold no position to ask about, or more than there is room for.
    """
    check_organiser(request)
    check_one_source(position, file)
    if file:
        await request.conversation.progress()
        call = _POSITIONS_IN_FILE(await download(request, file))
        return await _add_all(request, await request.services.file_pool.run(call, request.user_id))
    if position:
        return await _add_all(request, await to_thread(split_positions, position))
    return await listing(request)


async def open_form(request: Request, _: OpenQueueForm) -> Form:
    """Raises `RefusalError` for somebody who may not see the queue."""
    check_organiser(request)
    hint = "IDs or FENs, one on a line, or whole analyses"
    fields = (
        Field("positions", "Positions", "", hint, "paragraph", required=True),
        Field("note", "Note", "", "Shown with each of their answers", "paragraph"),
    )
    return Form("Add to the queue", QueueForm(), fields)


async def add_pasted(request: Request, _: QueueForm) -> Reply:
    """`add`, for the form. Raises as that does."""
    check_organiser(request)
    pieces = await to_thread(split_positions, request.fields["positions"])
    return await _add_all(request, pieces, request.fields.get("note", ""))


async def _add_all(
    request: Request, pieces: Sequence[str | SavedPosition], note: str = ""
) -> Reply:
    """Each is stored as soon as it has its answer, and one that fails costs no other."""
    database, guild_id = request.services.database, request.guild_id
    queued = len(await queue.entries(database, guild_id))
    queue.check_room(queued, len(pieces))
    club = await clubs.load(database, guild_id)
    faults: dict[int, str] = {}
    for number, piece in enumerate(pieces, 1):
        if number % _REPORT_EVERY == 0:
            await request.conversation.progress(f"Position {number} of {len(pieces)}…")
        try:
            question = await _question(request, piece, club.kind if club else None)
            question = replace(question, note=f"{question.note}\n{note}".strip())
            await queue.add(request.services, guild_id, question)
        except (InputError, RefusalError) as error:
            if len(pieces) == 1:
                raise
            faults[number] = str(error)
    news = [f"Added {counted(len(pieces) - len(faults), 'position')}.", *_left_out(faults)]
    return await listing(request, queued // replies.PAGE, news)


def _left_out(faults: dict[int, str]) -> list[str]:
    numbers = list(faults)
    explained, others = numbers[:_FAULTS_EXPLAINED], numbers[_FAULTS_EXPLAINED:]
    lines = [f"**Left out, your number {number}:** {faults[number]}" for number in explained]
    return [*lines, f"**Also left out:** {', '.join(map(str, others))}."] if others else lines


async def _question(request: Request, piece: str | SavedPosition, kind: Kind | None) -> Question:
    if isinstance(piece, str):
        return await typed_question(request, piece, await to_thread(_assumed, piece, kind))
    found = await files_question(request, piece)
    return found or await engines_question(request, piece.position, piece.comment)


def _assumed(text: str, kind: Kind | None) -> Kind | None:
    """Russian and Brazilian FENs look alike, so one that names no variant is the club's."""
    if not (kind and kind.variant and kind.variant.is_algebraic and holds_checkers(text)):
        return None
    game, _ = pasted_game(tidy(text))
    fits = stated_variant(game.tags) is None and kind.variant in likely_variants(game)
    return kind if fits else None
