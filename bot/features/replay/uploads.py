"""Turns a file into a stored replay."""

from bot.chat.request import Request
from bot.features.replay import store
from bot.features.replay.reading import read_upload
from bot.features.replay.store import Replay
from bot.workers.child import StepsDone
from bot.workers.job import ReportingJob
from games.records import Format

_READ = ReportingJob(read_upload, seconds=60)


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
