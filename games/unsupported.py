"""Files that people bring and that cannot be read, each with what to do instead."""

import re

from games.errors import InputError

IMAGE = (
    "That is an image, and I cannot read a board from one. Send the program's own file, or paste "
    "the position's ID: in XG, Ctrl+C copies it."
)
_BGBLITZ = (
    "That is BGBlitz's own format (`.bgf`), which I cannot read. In BGBlitz, export the match as a "
    "Jellyfish `.mat` file, or copy the position as text."
)
_ARCHIVE = "That is an archive. Unpack it, and send one match or position from it."

_MARKS = {
    IMAGE: re.compile(
        rb"""
        \x89PNG | \xff\xd8\xff | GIF8[79]a | RIFF .{4} WEBP     # PNG, JPEG, GIF, WebP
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


def check_supported(content: bytes) -> None:
    """Check that a file is no image, archive or BGBlitz file. Raises `InputError`, naming which."""
    for advice, mark in _MARKS.items():
        if mark.match(content):
            raise InputError(advice)
