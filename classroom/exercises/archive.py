"""The files in a zip or a folder. Nothing is ever unpacked to the disk."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path

from classroom import limits
from games.errors import InputError, quote

Files = dict[str, bytes]
"""The contents by path, with `/` between a path's parts."""

_CLUTTER = re.compile(
    r"""
    (?: ^ | / )
    (?: __MACOSX | __pycache__ | node_modules | \.?venv | site-packages     # folders
    | \.(?: git | ipynb_checkpoints | idea | vscode | \w+_cache )
    | \._[^/]* | \.DS_Store | Thumbs\.db )                                 # and files
    (?: / | $ )
    """,
    re.VERBOSE,
)
_ODD_PATH = re.compile(
    r"""
    ^ / | ^ [A-Za-z] :          # /etc/passwd or C:/Users
    | (?: ^ | / ) \.\. (?: / | $ )   # ../up
    | [\x00-\x0c\x0e-\x1f]       # macOS keeps a folder's picture in "Icon\r"
    | ^ .{400}
    """,
    re.VERBOSE,
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_MADE_ON_UNIX = 3


def is_zip(content: bytes, file_name: str) -> bool:
    """Check whether a file is a zip, or is named like one."""
    return content.startswith(b"PK\x03\x04") or file_name.lower().endswith(".zip")


def read_zip(content: bytes) -> Files:
    """Read a zip's files. Raises `InputError` if it is damaged, too large or has odd paths."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _entries(archive)
            _check_size([entry.file_size for entry in entries.values()])
            # With a size, no more is unpacked than the entry claims to have.
            return {path: archive.open(e).read(e.file_size + 1) for path, e in entries.items()}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise InputError("That zip is damaged, or is not a zip file. Make it again.") from None


def _entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    entries: dict[str, zipfile.ZipInfo] = {}
    for entry in archive.infolist():
        path = _path(entry)
        if _ODD_PATH.search(path) or path in entries:
            raise InputError(
                f"That zip has a path that is repeated or not allowed: {quote(path, 60)}."
            )
        is_link = stat.S_ISLNK(entry.external_attr >> 16)
        if path.endswith("/") or not path or is_link or _CLUTTER.search(path):
            continue
        if entry.flag_bits & _ENCRYPTED:
            raise InputError("That zip has a password. Make it again without one.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("That zip is compressed in an unusual way. Make it with Deflate.")
        entries[path] = entry
    return entries


def _path(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if entry.create_system == _MADE_ON_UNIX and not entry.flag_bits & _UTF8_NAME:
        name = name.encode("cp437", "replace").decode(errors="replace")  # macOS omits the flag
    return name.replace("\\", "/").removeprefix("./")  # PowerShell writes backslashes


def read_folder(folder: Path) -> Files:
    """Read a folder's files. Raises `InputError` if it is too large or cannot be read."""
    sizes: dict[str, int] = {}
    try:
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not _CLUTTER.search(name)]
            for path in (Path(parent, name) for name in names if not _CLUTTER.search(name)):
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
