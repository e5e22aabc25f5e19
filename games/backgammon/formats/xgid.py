"""eXtreme Gammon's ID. Its upper-case player is White."""

import re
from collections.abc import Iterator

from games.backgammon.board import BAR, Board, Side, opposite
from games.backgammon.formats.id_format import Found, IdFormat, first_of_each
from games.backgammon.position import Offer, Position, read_dice, write_dice
from games.errors import InputError, quote
from games.typed import LONG_DASHES, plain

_CELLS = 26
_SIDES = {1: Side.WHITE, -1: Side.RED}
_SIGNS = {Side.WHITE: 1, Side.RED: -1, None: 0}
_FIELDS = ("cube", "cube owner", "turn", "dice", "first score", "second score", "rules", "length")
_USUAL_LIMIT = 10

_LABELLED = re.compile(
    r"""                                    # XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10
    (?: XGID \ ? = \ ? ){1,2}               # a link may have `?xgid=XGID=`
    (?P<id> \S* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BARE = re.compile(
    rf"""                                   # -b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10
    (?<! [A-Za-z0-9{LONG_DASHES}-] )
    (?P<id>
        (?: [A-Za-z-]{{26}}                 # the board
          # It is shorter where a phone has made one long dash of two hyphens.
          | (?= [A-Za-z-]{{0,25}} [{LONG_DASHES}] ) [A-Za-z{LONG_DASHES}-]{{13,26}}
        )
        : \d+ : [{LONG_DASHES}-]? \d : \S*  # the cube, its owner, and the rest
    )
    """,
    re.VERBOSE,
)
_PIECE_OF_A_BOARD = re.compile(r"-- | [a-oA-O] - [a-oA-O]", re.VERBOSE)  # `--` or `E-C`


def read_xgid(text: str) -> Position:
    """Read what follows `XGID=`. Anything after the last field is ignored.

    Raises `InputError` if it is incomplete, has a damaged field, or is an impossible position.
    """
    cells, *fields = text.split(":")
    board = read_cells(cells)
    fields = [plain(field) for field in fields]
    if len(fields) < len(_FIELDS) or not fields[len(_FIELDS) - 1]:
        given = len([field for field in fields if field])
        raise InputError(f"The XGID is incomplete: it has {given + 1} of its 10 fields.")
    fields[-1] = re.sub(r"(?<=\d)[\W_].*", "", fields[-1])  # the full stop or bracket after an ID

    def number(index: int, low: int, high: int) -> int:
        if re.fullmatch(r"-?[0-9]{1,5}", fields[index]) and low <= int(fields[index]) <= high:
            return int(fields[index])
        name = (*_FIELDS, "cube limit")[index]
        raise InputError(f"The XGID's {name} field cannot be {quote(fields[index])}.")

    if (turn := number(2, -1, 1)) == 0:
        raise InputError("The XGID's turn field must be 1 or -1, not 0.")
    dice = fields[3].upper()
    offer = Offer(dice) if dice in list(Offer) else None
    rules, length = number(6, 0, 3), number(7, 0, 99999)
    has_limit = len(fields) > len(_FIELDS) and fields[8][:1].isalnum()
    if has_limit:
        # In a flattened export the next line, `X:name`, may follow with no space.
        fields[8] = re.sub(r"\W.*|(?<=\d)X$", "", fields[8])
    return Position(
        board=board,
        cube=2 ** number(0, 0, 15),
        cube_owner=_SIDES.get(number(1, -1, 1)),
        turn=_SIDES[turn],
        dice=None if offer or dice in ("0", "00") else read_dice(dice),
        offer=offer,
        score=(number(4, 0, 99999), number(5, 0, 99999)),
        length=length,
        crawford=bool(length and rules == 1),
        jacoby=bool(not length and rules & 1),
        beavers=bool(not length and rules & 2),
        cube_limit=2 ** ((has_limit and number(8, 0, 30)) or _USUAL_LIMIT),
    )


def write_xgid(position: Position) -> str:
    """Write the XGID, like `XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10`.

    It has no room for a resignation. Raises `InputError` if checkers are missing from the board.
    """
    position.board.check_complete("XGID")
    rules = position.crawford if position.length else position.jacoby + 2 * position.beavers
    fields = (
        write_cells(position.board),
        position.cube.bit_length() - 1,
        _SIGNS[position.cube_owner],
        _SIGNS[position.turn],
        position.offer or (write_dice(position.dice) if position.dice else "00"),
        *position.score,
        int(rules),
        position.length,
        position.cube_limit.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def read_cells(cells: str) -> Board:
    """Read an XGID's first field: Red's bar, White's points 1 to 24, then White's bar.

    Raises `InputError` if it is not 26 such cells, or a side has more than 15 checkers.
    """
    cells = _with_dashes_restored(cells)
    if odd := re.search(r"[^A-Za-z-]|[P-Zp-z]", cells):
        raise InputError(
            f"Character {odd.start() + 1} of the XGID is {quote(odd[0])}, but its board has only "
            "`-` and the letters A to O."
        )
    if len(cells) != _CELLS:
        raise InputError(f"The XGID's board has {len(cells)} cells, not 26. Copy all of it again.")
    if cells[0].isupper() or cells[-1].islower():
        raise InputError(
            "The XGID has a checker on the other side's bar, in its first or last cell."
        )
    white = [ord(cell) - ord("A") + 1 if cell.isupper() else 0 for cell in cells]
    red = [ord(cell) - ord("a") + 1 if cell.islower() else 0 for cell in reversed(cells)]
    return Board.with_rest_off(white[1:], red[1:])


def write_cells(board: Board) -> str:
    """Write an XGID's first field: `B` is two White checkers, `b` two Red ones, and `-` none."""

    def cell(index: int) -> str:
        if index > 0 and board.white[index]:
            return chr(ord("A") + board.white[index] - 1)
        if index < BAR and board.red[opposite(index)]:
            return chr(ord("a") + board.red[opposite(index)] - 1)
        return "-"

    return "".join(map(cell, range(_CELLS)))


def _with_dashes_restored(cells: str) -> str:
    """Turn each long dash back into one hyphen or two. Raises `InputError` if that is ambiguous."""
    dashes, missing = sum(map(cells.count, LONG_DASHES)), _CELLS - len(cells)
    if not dashes:
        return cells
    runs = [run for run in re.findall(f"[{LONG_DASHES}-]+", cells) if run.strip("-")]
    if missing in (0, dashes) or (0 < missing < dashes and len(runs) == 1):
        return plain(re.sub(f"[{LONG_DASHES}]", "--", cells, count=missing) if missing else cells)
    raise InputError(
        "Some hyphens of this XGID became long dashes, and I cannot tell how many there were. "
        "Copy it again, and paste it between backticks."
    )


def _find(text: str) -> Iterator[Found]:
    return first_of_each([_LABELLED, _BARE], text, read_xgid)


def _resembles(word: str) -> bool:
    cells, *fields = word.split(":")
    return "-" in cells and bool(fields or _PIECE_OF_A_BOARD.search(cells))


XGID = IdFormat(find=_find, resembles=_resembles, read=read_xgid)
