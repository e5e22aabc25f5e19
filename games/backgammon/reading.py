"""Finds the position in whatever somebody pasted."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import unquote

from games.backgammon.board import OPENING, Board, starting_board
from games.backgammon.formats.fibs import read_fibs
from games.backgammon.formats.gnu import read_gnu_id, read_position_id
from games.backgammon.formats.ogid import read_ogid
from games.backgammon.formats.stacks import LABEL, read_stacks
from games.backgammon.formats.xgid import read_xgid
from games.backgammon.position import Position
from games.emoji import ADVICE, EMOJI
from games.errors import InputError
from games.typed import LONG_DASHES, plain, read_numbers, tidy

STARTS = {
    "Opening position": OPENING,
    "Nackgammon": starting_board({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),
    "Longgammon": starting_board({24: 15}),
}
STARTS_AS_TYPED = {name.lower(): board for name, board in STARTS.items()} | dict.fromkeys(
    ("opening", "start", "starting position"), OPENING
)

_DASH = f"{LONG_DASHES}-"
_B64 = "[A-Za-z0-9+/]"
_XGID = re.compile(r"(?:XGID ?= ?){1,2}(\S*)", re.IGNORECASE)
_CELLS = rf"[A-Za-z-]{{26}}|(?=[A-Za-z-]{{0,25}}[{LONG_DASHES}])[A-Za-z{_DASH}]{{13,26}}"
_BARE_XGID = re.compile(rf"(?<![A-Za-z0-9{_DASH}])((?:{_CELLS}):\d+:[{_DASH}]?\d:\S*)")
_OGID = re.compile(r"(?:OGID ?= ?){1,2}([^\s&#)>]*)", re.IGNORECASE)
_BARE_OGID = re.compile(
    r"(?<![^\s=/(\[<\"'*_|])([0-9a-qA-Q]?[0-9a-q]{0,29}:[0-9a-q]{0,30}:[WBND?]\d{1,2}[NOTP]"
    rf"(?:[A-Za-z0-9:]|(?<=:){EMOJI.pattern})*)"
)
_FIBS = re.compile(r"\b([Bb]oard:[^:\n]{0,64}:[^:\n]{0,64}:\d+:\S*)")
_POSITION_ID = re.compile(rf"(?<![A-Za-z0-9+])(?=({_B64}{{13}}[AQgw])(?![A-Za-z0-9+]))")
_LABELLED_POSITION_ID = re.compile(
    r"(?:Position ?ID *:|\bpid=|GNU ?(?:BG)?ID ?[:=]) *([^\s:&]*)", re.IGNORECASE
)
_MATCH_ID = re.compile(rf"(?<![A-Za-z0-9+])({_B64}{{11}}[A-H])(?![A-Za-z0-9+])")
_LABELLED_MATCH_ID = re.compile(r"(?:Match ?ID *:|\bmid=) *([^\s&]*)", re.IGNORECASE)
_ABBREVIATIONS = "DMP|OTB|XG|GNU|GNUBG|GNUbg|GG|GS|ND|DT|DP|TG|WTP|PR|OK"
_VECTOR = re.compile(r"(?<![\d,-])((?:[+-]?\d{1,2}[,; \n]{1,3}){27}[+-]?\d{1,2})(?!\.?\d)")

_Found = tuple[int, Callable[[], Position]]


def read_position(text: str, *, keep_seats: bool = False) -> Position:
    """Read a position in any format that the text holds. Of several, the first counts.

    The player on roll becomes White, unless `keep_seats` asks for the ID's own colours.
    Raises `InputError`, naming the cause, for anything else. Links are never fetched.
    """
    text = tidy(unquote(tidy(text, keep_long_dashes=True)), keep_long_dashes=True)
    found = min(_ids(text), key=lambda item: item[0], default=None)
    try:
        position = found[1]() if found else _without_id(plain(text))
    except InputError as error:
        if ":" in text and EMOJI.search(str(error)):
            raise InputError(f"{error} {ADVICE}") from None
        raise
    return position if keep_seats else position.for_roller()


def _ids(text: str) -> Iterator[_Found]:
    readers: list[tuple[re.Pattern[str], Callable[[str], Position]]] = [
        (_XGID, read_xgid),
        (_BARE_XGID, read_xgid),
        (_OGID, read_ogid),
        (_BARE_OGID, read_ogid),
        (_FIBS, lambda line: read_fibs(plain(line))),
    ]
    for pattern, read in readers:
        if match := pattern.search(text):
            yield match.start(), partial(read, match[1])
    # Nothing marks a Position ID, but next to no word decodes into a possible board.
    possible = (match for match in _POSITION_ID.finditer(text) if _is_position_id(match[1]))
    if gnu := next(possible, None) or _LABELLED_POSITION_ID.search(text):
        yield gnu.start(), lambda: read_gnu_id(gnu[1], _match_id(text, gnu.end(1)))


def _is_position_id(word: str) -> bool:
    try:
        read_position_id(word)
    except InputError:
        return False
    return True


def _match_id(text: str, start: int) -> str | None:
    """The Match ID that goes with the Position ID ending at `start`, even if it is damaged."""
    after = text[start : start + 100]
    match = (
        _MATCH_ID.search(after)
        or re.match(r":(\S+|\Z)", after)
        # No word is written like that.
        or re.match(rf"\s+(?!(?:{_ABBREVIATIONS})\W*\Z)(\S*\S[A-Z]\S*|[A-Za-z])\Z", after)
        or re.search(rf"({_B64}{{11}}[A-H]):\Z", text[: start - 14])
        or _LABELLED_MATCH_ID.search(text)
    )
    return match[1] if match else None


def _without_id(text: str) -> Position:
    if board := STARTS_AS_TYPED.get(text.lower()):
        return Position(board=board)
    if LABEL.search(text) and not _VECTOR.search(text):
        return read_stacks(text)
    if ":" in text and (damaged := _damaged_id(text)):  # before its fields pass for numbers
        return damaged
    try:
        return Position(board=Board.from_vector(read_numbers(text)))
    except InputError:
        words = re.findall(r"[^\s,;\[\]()=]+", text)
        numbers = sum(bool(re.fullmatch(r"[+-]?[\d.]+", word)) for word in words)
        # A number beside a run of 28 may belong to it, so only words can stand round a vector.
        runs = [
            run
            for run in _VECTOR.finditer(text)
            if not re.search(r"\d[,; \n]*\Z", text[max(run.start(1) - 6, 0) : run.start(1)])
            and not re.match(r"[,; ]*[+-]?\d", text[run.end() :])
        ]
        if runs:
            return Position(board=Board.from_vector(read_numbers(runs[0][1])))
        if numbers and 2 * numbers >= len(words) and "://" not in text:
            raise
    if damaged := _damaged_id(text):
        return damaged
    raise InputError(
        "I found no position there. Paste an XGID, a GNU ID, an OGID, a FIBS board, a whole "
        "export, 28 numbers, or `white: 6(3) 5(2) red: 4(2) bar`."
    )


def _damaged_id(text: str) -> Position | None:
    """Hand one word to the reader that it was meant for, which will name the damage."""
    if len(text.split()) != 1 or "://" in text:
        return None
    first, *fields = text.split(":")
    if first.lower() == "board":
        return read_fibs(text)
    if len(fields) > 1 and re.fullmatch(r"[WBND?]\d{1,2}[NOTP]", fields[1]):
        return read_ogid(text)
    if "-" in first and (fields or re.search("--|[a-oA-O]-[a-oA-O]", first)):
        return read_xgid(text)
    if re.search(".[A-Z]", first) and len(fields) <= 1 and len(first) >= 8:
        return read_gnu_id(first, *fields)
    return read_ogid(text) if fields else None
