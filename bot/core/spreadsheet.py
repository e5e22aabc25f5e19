"""Files to download: CSV in which users' text stays text, and zips."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping

from bot.core.markdown import printable


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Write rows in UTF-8 with a byte order mark. Without it, Excel assumes a local script."""
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue().encode("utf-8-sig")


def zip_bytes(files: Mapping[str, str | bytes]) -> bytes:
    """Pack files, which are given by their paths, into a zip."""
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return output.getvalue()


def as_text(name: str) -> str:
    """Keep Excel from reading a formula, a number or a date, even where it splits at `;`."""
    return _guarded(name, "=+-@0123456789")


def as_id(text: str) -> str:
    """Keep Excel from reading a formula. Numbers stay, since a gradebook must find its own."""
    return _guarded(text, "=+-@")


def as_discord_id(user_id: int) -> str:
    """Write a Discord ID as text, since Excel would round a number of 18 digits."""
    return f"id{user_id}"


def _guarded(text: str, starts: str) -> str:
    def guarded(part: str) -> str:
        start = unicodedata.normalize("NFKC", part).lstrip(' "')[:1]
        return f"'{part}" if start and start in starts else part

    return ";".join(map(guarded, printable(text).replace("\n", " ").split(";")))
