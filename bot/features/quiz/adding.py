"""Many positions at once, typed or from a file, for a club's queue or a person's practice."""

from asyncio import to_thread
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

from bot.chat import held
from bot.chat.request import Request, Upload, begin_progress
from bot.core.controls import Control
from bot.core.errors import RefusalError
from bot.core.replies import Reply
from bot.features.boards.options import download_positions
from bot.features.boards.screenshot_replies import Asked
from bot.storage.serializer import from_json, to_json
from bot.workers.batches import progress_bar, run_batches
from bot.workers.job import Job
from bot.workers.pool import WorkerError
from games.backgammon.files.saved import SavedPosition
from games.collection import positions_in_file, split_positions
from games.counts import counted
from games.errors import InputError

Piece = str | SavedPosition

_POSITIONS_IN_FILE = Job(positions_in_file, seconds=20)
_FAULTS_EXPLAINED = 3


async def read_pieces(
    request: Request, text: str | None, file: Upload | None, asked: Asked
) -> Sequence[Piece] | Reply:
    """Cut a file, or else a text, into its positions. A screenshot must first be confirmed.

    Raises `InputError` if the positions are unclear, and as `download_positions` does.
    """
    if file:
        if isinstance(content := await download_positions(request, file, asked), Reply):
            return content
        return await request.services.file_pool.run(_POSITIONS_IN_FILE(content), request.user_id)
    return await to_thread(split_positions, text) if text else []


async def add_each(
    request: Request,
    pieces: Sequence[Piece],
    add: Callable[[Piece], Awaitable[None]],
    resume: Callable[[str], Control],
    note: str = "",
) -> list[str]:
    """Add each position, and return the lines that say how it went. One that fails costs no other.

    `resume` makes the button whose key `held_pieces` takes. A lone position's error is raised.
    """
    waiting, faults = deque(enumerate(pieces, 1)), dict[int, str]()

    async def add_one(numbered: tuple[int, Piece]) -> None:
        number, piece = numbered
        try:
            await add(piece)
        except (InputError, RefusalError) as error:
            if len(pieces) == 1 or isinstance(error, WorkerError):  # which is tried once more
                raise
            faults[number] = str(error)

    async def report() -> None:
        key = await held.hold(request, to_json(([piece for _, piece in waiting], note)), days=1)
        bar = progress_bar("Adding", 1 - len(waiting) / len(pieces))
        await request.conversation.progress(bar, resume(key))

    await run_batches(waiting, add_one, report=report)
    faults |= {number: "I could not finish it. Please send it again." for number, _ in waiting}
    return [f"Added {counted(len(pieces) - len(faults), 'position')}.", *_left_out(faults)]


async def held_pieces(request: Request, key: str) -> tuple[list[str], str]:
    """Load the positions that were left, and their note. Raises `RefusalError` if they are gone."""
    await begin_progress(request)
    if (data := await held.load(request, key)) is None:
        raise RefusalError("Those positions have expired. Please send the rest again.")
    return from_json(data, tuple[list[str], str])


def _left_out(faults: dict[int, str]) -> list[str]:
    numbers = list(faults)
    explained, others = numbers[:_FAULTS_EXPLAINED], numbers[_FAULTS_EXPLAINED:]
    lines = [f"**I did not add your position {number}.** {faults[number]}" for number in explained]
    if others:
        lines.append(f"**I did not add these either:** {', '.join(map(str, others))}.")
    return lines
