"""A text or a file that holds several positions, cut into one piece for each."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise, takewhile
from urllib.parse import unquote

from games.backgammon.files.opening import open_file
from games.backgammon.files.saved import SavedPosition
from games.backgammon.formats.finding import Found
from games.backgammon.pasted import holds_analysis
from games.backgammon.reading import first_id
from games.checkers.pasted import VARIANT_NAME
from games.checkers.pdn import WrittenGame, read_pdn
from games.errors import InputError
from games.records import NOT_A_POSITION, Format, checkers_games, identify, with_fens_tagged
from games.typed import MAX_BYTES, MAX_TYPED, tidy

MAX_POSITIONS = 100

_FEN_TAG = re.compile(r'\[ ?FEN ?"', re.IGNORECASE)
_BARE_FEN = re.compile(r"(?i)(?<![\w:])[WB?]:[WB][^:\n]{0,400}:[WB]")  # B:W21,K22:B
_MATCH_ID = re.compile(r"(?i)Match ?ID")
_GNUBG_HEADING = re.compile(r"Move number \d+:")
_MOVE = re.compile(r"\b[a-h]?\d\d?[-x:][a-h]?\d")  # 17-12 or c3:e5
_WORD = re.compile(r"[^\s,]*")
_LONGEST_ID = 400
_LONGEST_LEAD = 200


def positions_in_file(content: bytes) -> list[str] | list[SavedPosition]:
    """Texts to be read as typed, or a program's one saved position.

    Raises `InputError` as `identify` and `split_positions` do, and for a file of whole games.
    """
    if isinstance(text := open_file(content), str) and len(pieces := split_positions(text)) > 1:
        return pieces
    found = identify(content)
    if isinstance(found, SavedPosition):
        return [found]
    if found is Format.PDN:
        games = checkers_games(content)
        if all("fen" in game.tags for game in games):
            return [_as_typed(game) for game in games]
    raise InputError(f"{NOT_A_POSITION[found]} Find one in `/replay`, and copy its ID or FEN.")


def split_positions(text: str) -> list[str]:
    """A piece has an ID or a FEN with its heading, and all that follows, such as its analysis.

    Raises `InputError` for over `MAX_POSITIONS`, or if it is unclear what belongs to which.
    """
    tidied = tidy(unquote(text), keep_long_dashes=True, limit=MAX_BYTES)
    fens = [fen.start() for fen in islice(_BARE_FEN.finditer(tidied), MAX_POSITIONS + 1)]
    ids = list(islice(_id_starts(tidied), MAX_POSITIONS + 1))
    if len(fens) + len(ids) > MAX_POSITIONS:
        raise InputError(f"That is over {MAX_POSITIONS} positions, which is the limit.")
    as_pdn = with_fens_tagged(tidied)
    tags = len(_FEN_TAG.findall(as_pdn))
    if tags > 1 and tags >= len(fens) and not ids:
        return [_as_typed(game) for game in islice(read_pdn(as_pdn), MAX_POSITIONS + 1)]
    if len(starts := sorted([*fens, *ids])) < 2:
        return [text]
    heading = tidied[: starts[0]]
    if _FEN_TAG.search(tidied):
        raise InputError("That mixes PDN with other positions. Send the PDN on its own.")
    if holds_analysis(heading) or _MATCH_ID.search(heading):
        raise InputError(
            "An analysis or a Match ID stands before its position. Send one at a time."
        )
    cuts = (before + _cut(tidied[before:start], heading) for before, start in pairwise(starts))
    return [tidied[start:end].strip(" \n,") for start, end in pairwise([0, *cuts, None])]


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


def _cut(between: str, heading: str) -> int:
    """Where the next position begins, in the text that runs from one ID up to the next."""
    *lines, own_line = between.splitlines(keepends=True) + [""] * between.endswith("\n")
    if not lines:  # all on one line, where the ID's word may be a link
        cut = max(between.rfind(" "), between.rfind(",")) + 1 or len(between)
    else:
        cut = len(between) - len(own_line) - sum(map(len, _heading(lines[1:], heading)))
    near = max(1, len(between) - _LONGEST_LEAD)
    lead = VARIANT_NAME.search(between, near) or _GNUBG_HEADING.search(between, near)
    return min(cut, lead.start()) if lead else cut


def _heading(lines: list[str], first_heading: str) -> list[str]:
    """Those of the lines above an ID that are about it, and not about the position before.

    That is the start of its paragraph, or else as many lines as stand above the first ID.
    """
    words = list(takewhile(lambda line: not _is_content(line), reversed(lines)))
    paragraph = list(takewhile(str.strip, words))
    if paragraph and len(paragraph) < len(words):
        return paragraph
    above_first = first_heading.splitlines(keepends=True)[: first_heading.count("\n")]
    is_laid_out_alike = bool(above_first and above_first[-1].strip()) == bool(paragraph)
    return words[: len(above_first)] if is_laid_out_alike else []


def _is_content(line: str) -> bool:
    return holds_analysis(line) or bool(_MOVE.search(line) or _MATCH_ID.search(line))


def _as_typed(game: WrittenGame) -> str:
    """With only the first move, which is the problem's solution."""
    names = ("gametype", "variant", "fen")
    tags = [f'[{name} "{game.tags[name]}"]' for name in names if name in game.tags]
    return " ".join([*tags, *game.moves[:1]]) if "fen" in game.tags else "a game with no FEN"
