"""Turns a file into a stored replay."""

from dataclasses import replace

from bot.chat.request import Request
from bot.features.kinds.recording import Recording
from bot.features.kinds.registry import read_recording
from bot.features.replay import store
from bot.features.replay.review.backgammon.from_file import announcement, files_review
from bot.features.replay.store import Replay
from bot.workers.child import StepsDone
from bot.workers.job import Report, ReportingJob
from games.records import Format


def read_upload(
    report: Report, content: bytes, record_format: Format
) -> tuple[Recording, str | None]:
    """The games, and the JSON of any review that the file carries. Raises `InputError`."""
    recording = read_recording(report, content, record_format)
    if not (review := files_review(content)):
        return recording, None
    return replace(recording, summary=f"{recording.summary}\n{announcement(review)}"), review.dump()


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
