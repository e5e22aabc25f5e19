"""Tells a backgammon file by its content, whatever its name."""

import re

from games.backgammon.files.jellyfish import GAME_HEADING, read_jellyfish
from games.backgammon.files.saved import SavedPosition
from games.backgammon.files.sgf import read_sgf
from games.backgammon.files.sgf_nodes import is_sgf
from games.backgammon.files.xg import read_xg
from games.backgammon.files.xg_archive import XG_MARK
from games.backgammon.match.written import WrittenMatch
from games.errors import InputError
from games.foreign import check_not_foreign
from games.typed import MAX_BYTES, check_size, decode, plain_lines

_PDN_TAG = re.compile(
    r"""^ \[ (?: Event | White | Black | FEN | GameType ) \ "  # [Event "Club night"]""",
    re.VERBOSE | re.MULTILINE,
)


def open_file(file: bytes | str) -> WrittenMatch | SavedPosition | str:
    """A match, a program's saved position, or else the file's text.

    Raises `InputError` for a file that is too large, damaged, or in a format that is not read.
    """
    check_size(len(file), MAX_BYTES)
    if isinstance(file, bytes):
        if file.startswith(XG_MARK):
            return read_xg(file)
        check_not_foreign(file)
    text = decode(file) if isinstance(file, bytes) else plain_lines(file)
    if is_sgf(text):
        return read_sgf(text)
    if "\0" in text:
        raise InputError(
            "That is not a text file, nor one of XG's. Send an `.xg`, `.xgp`, `.sgf`, `.mat` or "
            "`.pdn` file, or a text export."
        )
    return (read_jellyfish(text) if seems_jellyfish(text) else None) or text


def seems_jellyfish(text: str) -> bool:
    """A PDN file may have a line like `Game 1` too, but no Jellyfish file has PDN's bare tags."""
    return bool(GAME_HEADING.search(text)) and not _PDN_TAG.search(text)
