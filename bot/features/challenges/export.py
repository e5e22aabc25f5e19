"""A class's marks as a spreadsheet, and its latest code as a zip."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from bot.core.markdown import printable
from bot.features.challenges.catalogue import Entry
from bot.features.challenges.standings import Standing

_HEADINGS = [
    "student",
    "discord id",
    "challenge",
    "passed",
    "cases passed",
    "cases",
    "cost",
    "attempts",
    "handed in as",
    "handed in (UTC)",
    "late",
    "best on time",
    "latest attempt (UTC)",
    "latest failure",
]


def marks_csv(standings: Sequence[Standing], entries: Mapping[str, Entry]) -> bytes:
    """A row for each standing. Teachers' sheets rely on these columns and their order."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_HEADINGS)
    for standing in standings:
        best, latest = standing.marked, standing.latest
        writer.writerow(
            [
                _as_text(latest.user_name),
                f"id{latest.user_id}",  # Excel would round a bare number of 18 digits
                best.challenge,
                "not graded" if best.total is None else "yes" if best.is_pass else "no",
                best.passed,
                best.total,
                best.cost,
                standing.attempts,
                best.way,
                _time(best.submitted_at),
                "yes" if entries[best.challenge].is_late(best.submitted_at) else "no",
                standing.on_time.result if standing.on_time else "",
                _time(latest.submitted_at),
                latest.failure,
            ]
        )
    return output.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a local script


def code_zip(standings: Sequence[Standing], code: Mapping[int, str]) -> bytes:
    """Each standing's latest attempt, in a folder for its challenge. `code` is by attempt id."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for latest in (standing.latest for standing in standings):
            name = re.sub(r"\W+", "-", latest.user_name).strip("-") or "student"
            ending = "py" if latest.way == "python" else "json"
            if latest.id in code:  # its author may have deleted it a moment ago
                path = f"{latest.challenge}/{name}-{latest.user_id}.{ending}"
                archive.writestr(path, code[latest.id])
    return output.getvalue()


def _as_text(name: str) -> str:
    """Keep Excel from reading a formula, a number or a date, even where it splits at `;`."""

    def guarded(part: str) -> str:
        start = unicodedata.normalize("NFKC", part).lstrip(' "')[:1]
        return f"'{part}" if start and start in "=+-@0123456789" else part

    return ";".join(map(guarded, printable(name).replace("\n", " ").split(";")))


def _time(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}"
