"""Tells what a recorded match or game is written in, by its content and whatever its name."""

import re
from enum import Enum, auto

from games.backgammon.match.scanning import GAME_HEADING
from games.checkers.pdn import ALGEBRAIC, WrittenGame, read_pdn
from games.errors import InputError
from games.typed import check_size, decode

MAX_BYTES = 2_000_000
MAX_MATCH_CHARACTERS = 400_000

_XG_MARK = b"RGMH"
_SGF_START = re.compile(r"\s* \( \s* ;  # (;FF[4]GM[6]", re.VERBOSE)
_PDN_TAG = re.compile(
    r"""^ \[ (?: Event | White | Black | FEN | GameType ) \ "  # [Event "Club night"]""",
    re.VERBOSE | re.MULTILINE,
)
_FROM_XG = "In XG, choose File > Export > Match to Text file, and send that."
_FROM_GNUBG = "In GNU Backgammon, choose File > Export, type Jellyfish Match, and send the `.mat`."


class Format(Enum):
    """The formats that can be replayed."""

    JELLYFISH = auto()
    PDN = auto()


def identify(content: bytes) -> tuple[Format, str]:
    """A file's format and its text. Raises `InputError`, naming what it is, for any other file."""
    if content.startswith(_XG_MARK):
        raise InputError(f"That is XG's own binary format, which I cannot read. {_FROM_XG}")
    text = decode(content)
    if _SGF_START.match(text):
        raise InputError(f"That is an SGF file, which I cannot read. {_FROM_GNUBG}")
    if "\0" in text:
        raise InputError(f"That is not a text file. {_FROM_XG}")
    if GAME_HEADING.search(text) and not _PDN_TAG.search(text):
        check_size(len(text), MAX_MATCH_CHARACTERS)
        return Format.JELLYFISH, text
    scraps = []
    for game in read_pdn(text):
        if "fen" in game.tags or (game.moves and (game.tags or not game.fault)):
            return Format.PDN, text
        scraps.append(game)
    raise InputError(_why_no_record(scraps))


def _why_no_record(scraps: list[WrittenGame]) -> str:
    if any(game.is_algebraic for game in scraps):
        return f"That is a PDN file, but {ALGEBRAIC}"
    if scraps and scraps[0].moves:
        return f"In game 1, after move {len(scraps[0].moves)}: {scraps[0].fault}"
    return (
        "That is no match file (no line reads `Game 1`) and no PDN file "
        "(it has no moves like `11-15`)."
    )
