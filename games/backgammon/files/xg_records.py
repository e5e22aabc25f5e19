"""XG's records, as its author publishes them: 2,560 bytes each, with the kind in byte 8.

Player 1 is White here. XG writes that player as 1, and the other as -1.
"""

import re
import struct
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from games.backgammon.board import BAR, OFF, Board, Side
from games.backgammon.files.xg_archive import DAMAGED
from games.backgammon.match.written import LONGEST_NAME
from games.errors import InputError

_SIZE = 2560
_MONEY = 99999
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 100_000
_MOST_CANDIDATES = 32
_SIDES = {1: Side.WHITE, -1: Side.RED}
_NO_DECISION, _NOT_ANALYZED = -2, -100

Cells = tuple[int, ...]
"""A board in an XGID's order: the negative side's bar, 24 points, the positive side's bar."""


@dataclass(frozen=True, kw_only=True)
class MatchStart:
    """The first record. Here and below, a comment is its number, or -1."""

    players: tuple[str, str]
    played_on: date | None
    length: int
    variant: int
    crawford_rule: bool
    jacoby: bool
    beavers: bool
    limit_doublings: int
    opening_comment: int
    closing_comment: int


@dataclass(frozen=True, kw_only=True)
class GameStart:
    """A game's first record. Its board is often blank or stale, so it is not read."""

    score: tuple[int, int]
    crawford: bool
    automatic_doubles: int
    opening_comment: int
    closing_comment: int


@dataclass(frozen=True, kw_only=True)
class Decision:
    """The fields that a cube record and a move record share."""

    side: Side
    cells: Cells
    cube_code: int
    """The cube: 0 in the middle, or else its doublings, negative if Red owns it."""
    comment: int


@dataclass(frozen=True, kw_only=True)
class CubeRecord(Decision):
    """A cube decision. One stands before every roll, even where nobody may double."""

    doubled: bool
    answer: int
    """The answer: 0 for a pass, 1 for a take, 2 for a beaver, or -1 for none."""
    raccoons: bool
    level: int | None
    """The depth of the analysis, or `None` if there is none."""
    equities: tuple[float, float, float]
    """The equities after no double, a take and a pass."""
    win: float


class Candidate(NamedTuple):
    """A play that XG has rated. Its board has the mover positive."""

    after: Cells
    level: int
    equity: float
    win: float


@dataclass(frozen=True, kw_only=True)
class MoveRecord(Decision):
    """A roll and its play."""

    dice: tuple[int, int]
    hops: tuple[tuple[int, int], ...] | None
    """The play in the mover's numbers, or `None` if the roll was never played."""
    after: Cells
    """The board after the play, with the mover positive."""
    is_illegal: bool
    candidates: tuple[Candidate, ...]
    error: float
    """The play's equity less the best one's."""
    luck: float


@dataclass(frozen=True, kw_only=True)
class GameEnd:
    """A game's result. A game that is still going on has none."""

    winner: Side | None
    points: int


Record = MatchStart | GameStart | CubeRecord | MoveRecord | GameEnd


def read_records(data: bytes) -> list[Record]:
    """Read the records that say something about the play.

    Raises `InputError` if they are damaged.
    """
    if len(data) % _SIZE:
        raise InputError(DAMAGED)
    readers = (_match_start, _game_start, _cube, _move, _game_end)
    raws = (data[start : start + _SIZE] for start in range(0, len(data), _SIZE))
    return [readers[raw[8]](raw) for raw in raws if raw[8] < len(readers)]


def board_of(cells: Cells, positive: Side = Side.WHITE) -> Board:
    """Build a board, with the missing checkers borne off.

    Raises `InputError` if a side has over 15.
    """
    board = Board.from_signed(cells[1:BAR], cells[BAR], cells[0])
    return board if positive is Side.WHITE else board.flipped()


def _at(raw: bytes, offset: int, layout: str = "i") -> Any:
    values = struct.unpack_from(f"<{layout}", raw, offset)
    return values if len(values) > 1 else values[0]


def _match_start(raw: bytes) -> MatchStart:
    length, days = _at(raw, 92), _at(raw, 128, "d")
    return MatchStart(
        players=(_name(raw, wide=880, short=9), _name(raw, wide=1138, short=50)),
        played_on=_DAY_ZERO + timedelta(days) if 1 <= days < _LAST_DAY else None,
        length=0 if length == _MONEY else length,
        variant=_at(raw, 96),
        crawford_rule=_at(raw, 100, "?"),
        jacoby=_at(raw, 101, "?"),
        beavers=_at(raw, 102, "?"),
        opening_comment=_at(raw, 576),
        closing_comment=_at(raw, 580),
        limit_doublings=_at(raw, 612),
    )


def _name(raw: bytes, *, wide: int, short: int) -> str:
    has_unicode = _at(raw, 552) >= 24  # the file's version
    name = _at(raw, wide, "258s").decode("utf-16-le", "replace") if has_unicode else ""
    name = name.partition("\0")[0] or _at(raw, short, "41p").decode("cp1252", "replace")
    return re.sub(r"[\0-\x20]+", " ", name).strip()[:LONGEST_NAME]


def _game_start(raw: bytes) -> GameStart:
    return GameStart(
        score=_at(raw, 12, "2i"),
        crawford=_at(raw, 20, "?"),
        opening_comment=_at(raw, 56),
        closing_comment=_at(raw, 60),
        automatic_doubles=_at(raw, 64),
    )


def _cube(raw: bytes) -> CubeRecord:
    choice, level = _at(raw, 16), _at(raw, 92)
    return CubeRecord(
        side=_side(_at(raw, 12)),
        doubled=choice == 1,
        answer=_at(raw, 20),
        raccoons=_at(raw, 24) == 2,
        cube_code=_at(raw, 32),
        cells=_at(raw, 36, "26b"),
        level=None if choice == _NO_DECISION or level == _NOT_ANALYZED else level,
        equities=_at(raw, 152, "3f"),
        win=_at(raw, 136, "f"),
        comment=_at(raw, 292),
    )


def _move(raw: bytes) -> MoveRecord:
    candidates = (
        Candidate(
            after=_at(raw, 192 + 26 * rank, "26b"),
            level=_at(raw, 1280 + 4 * rank, "h"),
            equity=_at(raw, 1432 + 28 * rank, "f"),
            win=_at(raw, 1420 + 28 * rank, "f"),
        )
        for rank in range(min(_at(raw, 188), _MOST_CANDIDATES))
    )
    return MoveRecord(
        cells=_at(raw, 9, "26b"),
        after=_at(raw, 35, "26b"),
        side=_side(_at(raw, 64)),
        hops=_hops(_at(raw, 68, "8i")),
        dice=_at(raw, 100, "2i"),
        cube_code=_at(raw, 108),
        candidates=tuple(candidates),
        error=_at(raw, 2312, "d"),
        luck=_at(raw, 2320, "d"),
        is_illegal=_at(raw, 2480) == 2,
        comment=_at(raw, 2524),
    )


def _hops(points: tuple[int, ...]) -> tuple[tuple[int, int], ...] | None:
    """Read a play. Points count from 0, a negative start ends it, and a negative end is off."""
    if not any(points):
        return None
    hops = []
    for start, end in zip(points[::2], points[1::2], strict=True):
        if start < 0:
            break
        hops.append((start + 1, max(end + 1, OFF)))
    return tuple(hops)


def _game_end(raw: bytes) -> GameEnd:
    return GameEnd(winner=_SIDES.get(_at(raw, 24)), points=_at(raw, 28))


def _side(sign: int) -> Side:
    if sign not in _SIDES:
        raise InputError(DAMAGED)
    return _SIDES[sign]
