"""The files in a zip or a folder. Nothing is ever unpacked to the disk."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Collection
from pathlib import Path

from classroom import limits
from games.errors import InputError, quote
from games.zips import CLUTTER, DAMAGED, ZIP_ERRORS, has_zip_mark, path_of, unpacked

Files = dict[str, bytes]
"""The contents by path, with `/` between a path's parts."""

_ODD_PATH = re.compile(
    r"""
    ^ / | ^ [A-Za-z] :          # /etc/passwd or C:/Users
    | (?: ^ | / ) \.\. (?: / | $ )   # ../up
    | [\x00-\x0c\x0e-\x1f]       # macOS keeps a folder's picture in "Icon\r"
    | ^ .{400}
    """,
    re.VERBOSE,
)


def is_zip(content: bytes, file_name: str) -> bool:
    """Check whether a file is a zip, or is named like one."""
    return has_zip_mark(content) or file_name.lower().endswith(".zip")


def read_zip(content: bytes) -> Files:
    """Read a zip's files. Raises `InputError` if it is damaged, too large or has odd paths."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _entries(archive)
            _check_size([entry.file_size for entry in entries.values()])
            return {path: unpacked(archive, entry) for path, entry in entries.items()}
    except InputError:
        raise
    except ZIP_ERRORS:
        raise InputError(DAMAGED) from None


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    entries: dict[str, zipfile.ZipInfo] = {}
    for entry in archive.infolist():
        path = path_of(entry)
        if _ODD_PATH.search(path) or path in entries:
            raise InputError(
                f"That zip has a path that is repeated or not allowed: {quote(path, 60)}."
            )
        is_link = stat.S_ISLNK(entry.external_attr >> 16)
        if path.endswith("/") or not path or is_link or CLUTTER.search(path):
            continue
        entries[path] = entry
    return entries


def read_folder(folder: Path) -> Files:
    """Read a folder's files. Raises `InputError` if it is too large or cannot be read."""
    sizes: dict[str, int] = {}
    try:
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not CLUTTER.search(name)]
            for path in (Path(parent, name) for name in names if not CLUTTER.search(name)):
                if path.is_file():
                    sizes[path.relative_to(folder).as_posix()] = path.stat().st_size
            _check_size(sizes.values())
        return {path: (folder / path).read_bytes() for path in sizes}
    except OSError as error:
        raise InputError(f"Could not read {error.filename}: {error.strerror}.") from error


def _check_size(sizes: Collection[int]) -> None:
    if len(sizes) > limits.FILES:
        raise InputError(f"That has too many files: the limit is {limits.FILES:,}.")
    if sum(sizes) > limits.UNPACKED_BYTES:
        megabytes = limits.UNPACKED_BYTES // 10**6
        raise InputError(f"The unpacked files are too large: the limit is {megabytes} MB.")
