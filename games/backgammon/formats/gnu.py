"""GNU Backgammon's Position ID and Match ID. Its player 1 is White."""

import base64
import re
from collections.abc import Iterator

from games.backgammon.board import BAR, Board, Side
from games.backgammon.formats.id_format import Found, IdFormat
from games.backgammon.position import Offer, Position
from games.errors import InputError, quote

_PLAYERS = (Side.RED, Side.WHITE)
_CENTRED = 3
_PLAYING, _OVER = 1, 2
_MATCH_BITS = {
    "cube": 4,
    "owner": 2,
    "roller": 1,
    "crawford": 1,
    "state": 3,
    "actor": 1,
    "doubled": 1,
    "resignation": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "red_score": 15,
    "white_score": 15,
    "no_jacoby": 1,
}

_POSITION_ID = re.compile(
    r"""                                    # 4HPwATDgc/ABMA
    (?<! [A-Za-z0-9+] )
    # It only looks ahead, since in a link another candidate can start after any slash.
    (?= (?P<id> [A-Za-z0-9+/]{13} [AQgw] ) (?! [A-Za-z0-9+] ) )
    """,
    re.VERBOSE,
)
_LABELLED_POSITION_ID = re.compile(
    r"""
    (?: Position \ ? ID \ * :               # Position ID: 4HPwATDgc/ABMA
      | \b pid=                             # pid=4HPwATDgc/ABMA, in a link
      | GNU \ ? (?:BG)? ID \ ? [:=]         # GNUBGID=4HPwATDgc/ABMA
    )
    \ * (?P<id> [^\s:&]* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MATCH_ID_SHAPE = r"[A-Za-z0-9+/]{11} [A-H]"  # cInlAAAAAAAE
_MATCH_ID = re.compile(
    rf"""                                   # cInlAAAAAAAE, as a word of its own
    (?<! [A-Za-z0-9+] ) (?P<id> {_MATCH_ID_SHAPE} ) (?! [A-Za-z0-9+] )
    """,
    re.VERBOSE,
)
_DAMAGED_AFTER_A_COLON = re.compile(r": (?P<id> \S+ | \Z )", re.VERBOSE)  # `:cInlAA`, or just `:`
_DAMAGED_AFTER_A_SPACE = re.compile(
    r"""                                    # ` cInlAA` or ` c`, but not ` please` or ` DMP?`
    \s+
    (?! (?: DMP | OTB | XG | GNU | GNUBG | GNUbg | GG | GS | ND | DT | DP | TG | WTP | PR | OK )
        \W* \Z )
    (?P<id> \S* \S [A-Z] \S* | [A-Za-z] ) \Z        # no other word is written like that
    """,
    re.VERBOSE,
)
_MATCH_ID_IN_FRONT = re.compile(rf"(?P<id> {_MATCH_ID_SHAPE} ) : \Z", re.VERBOSE)  # cInlAAAAAAAE:
_LABELLED_MATCH_ID = re.compile(
    r"""
    (?: Match \ ? ID \ * :                  # Match ID   : cInlAAAAAAAE
      | \b mid=                             # mid=cInlAAAAAAAE, in a link
    )
    \ * (?P<id> [^\s&]* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_INNER_CAPITAL = re.compile(r". [A-Z]", re.VERBOSE)  # the `4H` of `4HPwATDg`


def read_gnu_id(position_id: str, match_id: str | None = None) -> Position:
    """Read a GNU ID. Without a Match ID, it is a money game with White to roll.

    Raises `InputError` if either ID is damaged, or the board is impossible.
    """
    board = read_position_id(position_id)
    if match_id is None:
        return Position(board=board)
    bits, field = _decoded(match_id, "Match ID", 12), {}
    for name, width in _MATCH_BITS.items():
        bits, field[name] = divmod(bits, 1 << width)
    dice = (field["first_die"], field["second_die"])
    if bits or field["owner"] == 2 or field["state"] > 4 or 7 in dice or dice.count(0) == 1:
        raise InputError(f"The Match ID {quote(match_id)} is damaged. Copy it again.")
    turn = _PLAYERS[field["roller"]]
    return Position(
        board=board if turn is Side.WHITE else board.flipped(),
        turn=turn,
        dice=dice if any(dice) and not field["doubled"] else None,
        cube=2 ** field["cube"],
        cube_owner=None if field["owner"] == _CENTRED else _PLAYERS[field["owner"]],
        offer=Offer.DOUBLE if field["doubled"] else None,
        resignation=field["resignation"],
        score=(field["white_score"], field["red_score"]),
        length=field["length"],
        crawford=bool(field["length"] and field["crawford"]),
        jacoby=not field["length"] and not field["no_jacoby"],
    )


def read_position_id(text: str) -> Board:
    """Read the board, with the roller as White. Raises `InputError` if the ID is damaged."""
    bits = f"{_decoded(text, 'Position ID', 14):080b}"[::-1]
    counts = [len(run) for run in bits.split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise InputError(f"The Position ID {quote(text)} is damaged: it has too many checkers.")
    return Board.with_rest_off(counts[BAR : 2 * BAR], counts[:BAR])


def write_gnu_id(position: Position) -> str:
    """Write GNU Backgammon's `position:match`, like `4HPwATDgc/ABMA:cInlAAAAAAAE`.

    It has no room for the beaver rule, the cube limit, or a pending beaver or raccoon, which is
    written as the double. Raises `InputError` if checkers are missing from the board.
    """
    position.board.check_complete("GNU ID")
    board = position.rollers_board
    runs = "".join("1" * count + "0" for count in (*board.red[1:], *board.white[1:]))
    waiting = position.offer or position.resignation
    dice = position.dice or (0, 0)
    field = {
        "cube": position.cube.bit_length() - 1,
        "owner": _PLAYERS.index(position.cube_owner) if position.cube_owner else _CENTRED,
        "roller": _PLAYERS.index(position.turn),
        "crawford": position.crawford,
        "state": _OVER if position.result else _PLAYING,
        "actor": _PLAYERS.index(position.turn.other if waiting else position.turn),
        "doubled": position.offer is not None,
        "resignation": position.resignation,
        "first_die": dice[0],
        "second_die": dice[1],
        "length": position.length,
        "red_score": position.score[1],
        "white_score": position.score[0],
        "no_jacoby": not position.jacoby,
    }
    bits = 0
    for name, width in reversed(_MATCH_BITS.items()):
        bits = bits << width | field[name]
    return f"{_encoded(int(runs[::-1], 2), 10)}:{_encoded(bits, 9)}"


def _decoded(text: str, name: str, length: int) -> int:
    if odd := re.search(r"[^A-Za-z0-9+/]", text):
        raise InputError(f"A GNU {name} cannot have the character {quote(odd[0])} in it.")
    if len(text) != length:
        raise InputError(
            f"A GNU {name} has {length} characters, but {quote(text)} has {len(text)}."
        )
    return int.from_bytes(base64.b64decode(text + "=" * (-length % 4)), "little")


def _encoded(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _find(text: str) -> Iterator[Found]:
    # Nothing marks a Position ID, but next to no word decodes into a possible board.
    possible = (match for match in _POSITION_ID.finditer(text) if _is_position_id(match["id"]))
    if found := next(possible, None) or _LABELLED_POSITION_ID.search(text):
        position_id, end = found["id"], found.end("id")
        yield Found(found.start(), lambda: read_gnu_id(position_id, _match_id(text, end)))


def _is_position_id(word: str) -> bool:
    try:
        read_position_id(word)
    except InputError:
        return False
    return True


def _match_id(text: str, end: int) -> str | None:
    """Return the Match ID that goes with the Position ID ending at `end`, even if it is damaged."""
    before, after = text[: end - 14], text[end : end + 100]
    match = (
        _MATCH_ID.search(after)
        or _DAMAGED_AFTER_A_COLON.match(after)
        or _DAMAGED_AFTER_A_SPACE.match(after)
        or _MATCH_ID_IN_FRONT.search(before)
        or _LABELLED_MATCH_ID.search(text)
    )
    return match["id"] if match else None


def _resembles(word: str) -> bool:
    position_id, *others = word.split(":")
    return len(others) <= 1 and len(position_id) >= 8 and bool(_INNER_CAPITAL.search(position_id))


def _read_word(word: str) -> Position:
    return read_gnu_id(*word.split(":"))


GNU_ID = IdFormat(find=_find, resembles=_resembles, read=_read_word)
