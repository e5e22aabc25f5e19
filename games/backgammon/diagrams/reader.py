"""The reader of a text board in a message."""

import re
from collections.abc import Callable

from games.backgammon.board import OFF, Side
from games.backgammon.diagrams import margins
from games.backgammon.diagrams.frame import FRAME_SIGN, Frame, read_frame
from games.backgammon.diagrams.own import CLASSIC_SIGN, COMPACT_SIGN, read_classic, read_compact
from games.backgammon.diagrams.rows import board_from, other_mark
from games.backgammon.diagrams.stated import Diagram, position_from, with_turn_in_words
from games.backgammon.position import Assumed, Position
from games.errors import InputError

_TOP_PLAYER = re.compile(r"\+ \ + ([XOxo]):  # +     O: Bob", re.VERBOSE)


def find_diagram(text: str) -> Position | None:
    """Read the first diagram, with its bottom side as White. Return `None` if there is none.

    Raises `InputError` if it is cut short, does not line up, or contradicts itself.
    """
    layouts: dict[re.Pattern[str], Callable[[str], Diagram]] = {
        CLASSIC_SIGN: read_classic,
        COMPACT_SIGN: read_compact,
        FRAME_SIGN: _read_framed,
    }
    found = {sign.start(): read for each, read in layouts.items() if (sign := each.search(text))}
    return position_from(found[min(found)](text)) if found else None


def _read_framed(text: str) -> Diagram:
    frame = read_frame(text)
    pips, off = margins.printed_pips(frame), margins.printed_off(frame)
    white = _bottom_mark(frame)
    bar = margins.printed_bar(frame) or frame.bar
    board = board_from(frame.points, bar, None, white)
    names = {white: Side.WHITE, other_mark(white): Side.RED}
    for mark, side in names.items():
        if mark in off and off[mark] != (missing := board.checkers(side)[OFF]):
            total = off[mark] + sum(board.checkers(side)) - missing
            raise InputError(f"In that diagram, {mark}'s checkers add up to {total}, not 15.")
    printed = margins.xg_details(frame, names) | margins.gnubg_details(frame)
    stated = with_turn_in_words(
        printed | margins.fibs_details(frame), names, frame.after, frame.before
    )
    is_labelled = pips or frame.is_wide or _TOP_PLAYER.search(frame.head)
    unchecked = (side for mark, side in names.items() if mark not in off and not pips)
    return Diagram(
        board,
        stated,
        {names[mark]: count for mark, count in pips.items()},
        Assumed.NOTHING if is_labelled else Assumed.DIRECTION,
        any(map(board.is_off_too_soon, unchecked)),
    )


def _bottom_mark(frame: Frame) -> str:
    """Return the bottom side's mark. gnubg and XG put X there, and FIBS puts the reader."""
    if top := _TOP_PLAYER.search(frame.head):
        return other_mark(top[1].upper())
    return "O" if frame.is_wide and frame.is_numbered_for_bottom else "X"
