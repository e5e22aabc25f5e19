"""The kind of a backgammon file, told by its content and not by its name."""

import re

from games.backgammon.files.jellyfish import GAME_HEADING, read_jellyfish
from games.backgammon.files.saved import SavedPosition
from games.backgammon.files.sgf import read_sgf
from games.backgammon.files.sgf_nodes import declared_encoding, is_sgf
from games.backgammon.files.xg import read_xg
from games.backgammon.files.xg_archive import XG_MARK
from games.backgammon.match.written import WrittenMatch
from games.errors import InputError
from games.typed import MAX_BYTES, check_size, decode_as, plain_lines
from games.unsupported import check_supported

MAX_FILE = (
    10_000_000  # Discord's usual limit. Only XG's files and SGF, with their analysis, need it.
)

_NO_CODE_PAGE = ("utf", "ascii", "ansi")
_PDN_TAG = re.compile(
    r"""^ \[ (?: Event | White | Black | FEN | GameType ) \ "  # [Event "Club night"]""",
    re.VERBOSE | re.MULTILINE,
)


def open_file(file: bytes | str) -> WrittenMatch | SavedPosition | str:
    """Read a file as a match or as a program's saved position, or else return its text.

    Raises `InputError` for a file that is too large, damaged, or in a format that is not read.
    """
    check_size(len(file), MAX_FILE)
    if isinstance(file, bytes):
        if file.startswith(XG_MARK):
            return read_xg(file)
        check_supported(file)
    text = _text(file) if isinstance(file, bytes) else plain_lines(file)
    if is_sgf(text):
        return read_sgf(text)
    check_size(len(text), MAX_BYTES)
    if "\0" in text:
        raise InputError(
            "That is not a text file or an XG file. Send an `.xg`, `.xgp`, `.sgf`, `.mat` or "
            "`.pdn` file, or a text export."
        )
    return (read_jellyfish(text) if seems_jellyfish(text) else None) or text


def in_unicode(content: bytes, code_page: str) -> bytes:
    """Convert a text file from its sender's `code_page` to UTF-8. XG's files stay as they are.

    Raises `InputError` as `check_supported` does.
    """
    if content.startswith(XG_MARK):
        return content
    check_supported(content)
    return _text(content, code_page).encode(errors="replace")


def _text(content: bytes, code_page: str | None = None) -> str:
    """Decode a file: as Unicode, in the code page that it names, or else in its sender's."""
    named = (declared_encoding(content), code_page, "cp1252")
    page = next(name for name in named if name and not name.lower().startswith(_NO_CODE_PAGE))
    return decode_as(content, page, "latin_1")  # which takes any bytes, so a name costs no moves


def seems_jellyfish(text: str) -> bool:
    """Tell whether a text has a line like `Game 1`, and none of PDN's bare tags."""
    return bool(GAME_HEADING.search(text)) and not _PDN_TAG.search(text)
