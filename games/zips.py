"""Zips as people make them. Nothing is ever unpacked to the disk."""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from typing import NamedTuple

from games.errors import InputError

MOST_FILES = 200
MOST_BYTES = 50_000_000
DAMAGED = "That zip is damaged, or is not a zip file. Make it again."
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
CLUTTER = re.compile(
    r"""
    (?: ^ | / )
    (?: __MACOSX | __pycache__ | node_modules | \.?venv | site-packages     # folders
    | \.(?: git | ipynb_checkpoints | idea | vscode | \w+_cache )
    | \._[^/]* | \.DS_Store | Thumbs\.db | desktop\.ini )                  # and files
    (?: / | $ )
    """,
    re.VERBOSE,
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# Windows writes a zip's names in the code page that MS-DOS had for the language.
_DOS_PAGES = {"cp1250": "cp852", "cp1251": "cp866", "cp1252": "cp850", "cp1253": "cp737"}
_DOS_PAGES |= {"cp1254": "cp857", "cp1257": "cp775"}


class Member(NamedTuple):
    """A file in a zip: its content, or else the `fault` that keeps it from being unpacked."""

    path: str
    content: bytes = b""
    fault: str = ""


def has_zip_mark(content: bytes) -> bool:
    """Tell whether a file starts as a zip does, also an empty one."""
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def path_of(entry: zipfile.ZipInfo, code_page: str = "cp1252") -> str:
    """Read an entry's path, with `/` between its parts. `code_page` is that of its maker's text."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeEncodeError):  # then `zipfile` has found the name in an extra field
            raw = name.encode("cp437")
            name = raw.decode(_DOS_PAGES.get(code_page, code_page), "replace")
            with suppress(UnicodeDecodeError):
                name = raw.decode()  # macOS omits the flag
    return name.replace("\\", "/").removeprefix("./")  # PowerShell writes backslashes


def unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpack no more than an entry claims to have.

    Raises `InputError` for a password or an unusual compression, and else one of `ZIP_ERRORS`.
    """
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("That zip has a password. Make it again without one.")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("That zip is compressed in an unusual way. Make it with Deflate.")
    return archive.open(entry).read(entry.file_size + 1)


def members(content: bytes, code_page: str) -> list[Member]:
    """Unpack each file that can be, in the order of the paths, without folders and clutter.

    Raises `InputError` if the zip as a whole is damaged or too large.
    """
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except ZIP_ERRORS:
        raise InputError(DAMAGED) from None
    paths = {entry: path_of(entry, code_page) for entry in archive.infolist()}
    files = [e for e, path in paths.items() if not (path.endswith("/") or CLUTTER.search(path))]
    if len(files) > MOST_FILES:
        raise InputError(f"That zip has {len(files):,} files, but the limit is {MOST_FILES}.")
    if sum(entry.file_size for entry in files) > MOST_BYTES:
        raise InputError(
            f"That zip is too large when it is unpacked. The limit is {MOST_BYTES // 10**6} MB."
        )
    return sorted(_member(archive, entry, paths[entry]) for entry in files)


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str) -> Member:
    try:
        return Member(path, unpacked(archive, entry))
    except InputError as error:
        return Member(path, fault=str(error))
    except ZIP_ERRORS:
        return Member(path, fault="It is damaged inside the zip.")
