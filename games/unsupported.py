"""Files that people bring and that cannot be read, each with what to do instead."""

import re

from games.errors import InputError

IMAGE = (
    "That is an image, and I cannot read a match or a game from one. Send the program's own file. "
    "For one backgammon position, give a screenshot to `/backgammon` or `boardbot backgammon`."
)
CHECKERS_IMAGE = (
    "That is an image, and I can read only backgammon from one. For checkers, give a FEN as "
    "`position`, or lists like `white: 31 32 K33 black: 18 19 20`."
)
_OTHER_IMAGE = (
    "That is an image in a format that I cannot read. I read a backgammon position from a PNG, "
    "JPEG or WebP. Take a screenshot of it, or paste the position's ID."
)
_BGBLITZ = (
    "That is BGBlitz's own format (`.bgf`), which I cannot read. In BGBlitz, export the match as a "
    "Jellyfish `.mat` file, or copy the position as text."
)
_ARCHIVE = (
    "That is an archive. Unpack it, and send one match or position from it. In Discord, `/replay` "
    "also takes a plain `.zip` of matches."
)

_MARKS = {
    IMAGE: re.compile(
        rb"\x89PNG | \xff\xd8\xff | RIFF .{4} WEBP  # PNG, JPEG, WebP", re.VERBOSE | re.DOTALL
    ),
    _OTHER_IMAGE: re.compile(
        rb"""
        GIF8[79]a
        | BM .{4} \0{4} | II\*\0 | MM\0\*                       # BMP, TIFF
        | .{4} ftyp (?: hei[cx] | mif1 | avif )                 # a phone's HEIC or AVIF
        """,
        re.VERBOSE | re.DOTALL,
    ),
    _BGBLITZ: re.compile(rb'[^\n]{0,200} "format" \s* : \s* "BGF"  # {"format":"BGF",', re.VERBOSE),
    _ARCHIVE: re.compile(
        rb"PK\x03\x04 | Rar! | 7z\xbc | \x1f\x8b  # zip, RAR, 7z, gzip", re.VERBOSE
    ),
}


def is_screenshot(content: bytes) -> bool:
    """Tell whether a file is an image in a format from which a board can be read."""
    return bool(_MARKS[IMAGE].match(content))


def check_supported(content: bytes) -> None:
    """Check that a file is no image, archive or BGBlitz file. Raises `InputError`, naming which."""
    for advice, mark in _MARKS.items():
        if mark.match(content):
            raise InputError(advice)
