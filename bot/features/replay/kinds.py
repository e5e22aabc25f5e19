"""Tells what a file is by its content, whatever its name."""

import re
from collections.abc import Callable

from bot.features.kinds import backgammon_replay as backgammon
from bot.features.kinds import checkers_replay as checkers
from bot.features.kinds.recording import Frame, Recording
from games.backgammon.match.scanning import GAME_HEADING
from games.checkers.pdn import ALGEBRAIC, read_pdn
from games.errors import InputError
from games.typed import check_size, decode

MAX_BYTES = 2_000_000
MAX_MATCH_CHARACTERS = 400_000

FRAMES: dict[str, Callable[[str], list[Frame]]] = {
    backgammon.KIND: backgammon.frames,
    checkers.KIND: checkers.frames,
}

_PDN_TAG = re.compile(r'(?m)^\[(?:Event|White|Black|FEN|GameType) "')
_FROM_XG = "In XG, choose File > Export > Match to Text file, and send that."
_FROM_GNUBG = "In GNU Backgammon, choose File > Export, type Jellyfish Match, and send the `.mat`."


def read_recording(content: bytes) -> Recording:
    if content.startswith(b"RGMH"):
        raise InputError(f"That is XG's own binary format, which I cannot read. {_FROM_XG}")
    text = decode(content)
    if re.match(r"\s*\(\s*;", text):
        raise InputError(f"That is an SGF file, which I cannot read. {_FROM_GNUBG}")
    if "\0" in text:
        raise InputError(f"That is not a text file. {_FROM_XG}")
    if GAME_HEADING.search(text) and not _PDN_TAG.search(text):
        check_size(len(text), MAX_MATCH_CHARACTERS)
        return backgammon.read(text)
    games = list(read_pdn(text))
    if any("fen" in game.tags or (game.moves and (game.tags or not game.fault)) for game in games):
        return checkers.read(games)
    if any(game.fault == ALGEBRAIC for game in games):
        raise InputError(f"That is a PDN file, but {ALGEBRAIC}")
    if games and games[0].moves:
        raise InputError(f"In game 1, after move {len(games[0].moves)}: {games[0].fault}")
    raise InputError(
        "That is no match file (no line reads `Game 1`) and no PDN file "
        "(it has no moves like `11-15`)."
    )
