"""A text or a file that holds several positions, cut into one piece for each."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from urllib.parse import unquote

from games.backgammon.files.opening import open_file
from games.backgammon.files.saved import SavedPosition
from games.backgammon.formats.finding import Found
from games.backgammon.pasted import holds_analysis
from games.backgammon.reading import first_id
from games.checkers.pdn import WrittenGame, read_pdn
from games.errors import InputError
from games.records import NOT_A_POSITION, Format, checkers_games, identify
from games.typed import MAX_BYTES, MAX_TYPED, tidy

MAX_POSITIONS = 100

_FEN_TAG = re.compile(r'\[ ?FEN ?"', re.IGNORECASE)
_BARE_FEN = re.compile(r"(?<![\w:])[WB?]:[WB][^:\n]{0,400}:[WB]")  # the start of B:W21,K22:B1-3
_WORD = re.compile(r"[^\s,]*")
_LONGEST_ID = 400


def positions_in_file(content: bytes) -> list[str] | list[SavedPosition]:
    """Texts to be read as typed, or a program's one saved position.

    Raises `InputError` as `identify` and `split_positions` do, and for a file of whole games.
    """
    if isinstance(text := open_file(content), str) and len(pieces := split_positions(text)) > 1:
        return pieces
    found = identify(content)
    if isinstance(found, SavedPosition):
        return [found]
    if found is Format.PDN and all("fen" in game.tags for game in checkers_games(content)):
        return [_as_typed(game) for game in checkers_games(content)]
    raise InputError(f"{NOT_A_POSITION[found]} Find one in `/replay`, and copy its ID or FEN.")


def split_positions(text: str) -> list[str]:
    """A piece starts with its ID or FEN, and has all that follows it, such as its analysis.

    Raises `InputError` for over `MAX_POSITIONS`, or if it is unclear whose an analysis is.
    """
    tidied = tidy(unquote(text), keep_long_dashes=True, limit=MAX_BYTES)
    if len(_FEN_TAG.findall(tidied)) > 1:
        pieces = [_as_typed(game) for game in islice(read_pdn(tidied), MAX_POSITIONS + 1)]
    else:
        fens = [fen.start() for fen in islice(_BARE_FEN.finditer(tidied), MAX_POSITIONS + 1)]
        starts = sorted([*fens, *islice(_id_starts(tidied), MAX_POSITIONS + 1)])
        if len(starts) < 2:
            return [text]
        if holds_analysis(tidied[: starts[0]]):
            raise InputError("An analysis stands before its position's ID. Send one at a time.")
        cuts = [0, *(_cut(tidied, before, start) for before, start in pairwise(starts)), None]
        pieces = [tidied[start:end].strip(" \n,") for start, end in pairwise(cuts)]
    if len(pieces) > MAX_POSITIONS:
        raise InputError(f"That is over {MAX_POSITIONS} positions, which is the limit.")
    return pieces


def _id_starts(text: str) -> Iterator[int]:
    """An export that gives its position in two formats has one start."""
    at, before = 0, None
    while at < len(text):
        first = first_id(text[at : at + MAX_TYPED + _LONGEST_ID])
        if first is None or first[0].start > MAX_TYPED:
            at += MAX_TYPED
            continue
        found, id_format = first
        if not (before and before[1] is not id_format and _are_one_position(before[0], found)):
            yield at + found.start
            before = first
        word = _WORD.match(text, at + found.start + 1)
        assert word
        at = word.end()


def _are_one_position(first: Found, second: Found) -> bool:
    with suppress(InputError):
        one, other = first.read().for_roller(), second.read().for_roller()
        return one.board == other.board and sorted(one.dice or ()) == sorted(other.dice or ())
    return False


def _cut(text: str, before: int, start: int) -> int:
    """At the start of the ID's line, or else of its word, which may be a link."""
    line, space, comma = (text.rfind(mark, before, start) + 1 for mark in "\n ,")
    return line or max(space, comma) or start


def _as_typed(game: WrittenGame) -> str:
    """With only the first move, which is the problem's solution."""
    names = ("gametype", "variant", "fen")
    tags = [f'[{name} "{game.tags[name]}"]' for name in names if name in game.tags]
    return " ".join([*tags, *game.moves[:1]]) if "fen" in game.tags else "a game with no FEN"
