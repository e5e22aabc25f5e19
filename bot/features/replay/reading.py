"""Reads a file of games. It runs in a worker, so it imports nothing of Discord or the database."""

from dataclasses import replace

from bot.features.kinds.recording import Recording
from bot.features.kinds.registry import read_recording
from bot.features.replay.backgammon_review import announcement, files_review
from bot.workers.job import Report
from games.records import Format


def read_upload(
    report: Report, content: bytes, record_format: Format
) -> tuple[Recording, str | None]:
    """The games, and the JSON of any review that the file carries. Raises `InputError`."""
    recording = read_recording(report, content, record_format)
    if not (review := files_review(content)):
        return recording, None
    return replace(recording, summary=f"{recording.summary}\n{announcement(review)}"), review.dump()
