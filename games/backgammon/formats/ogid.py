"""OpenGammon's ID. Its White is White, and its Black is Red."""

import re
from collections.abc import Iterator

from games.backgammon.board import BAR, Board, Side
from games.backgammon.formats.id_format import Found, IdFormat, first_of_each
from games.backgammon.position import Offer, Position, read_dice, write_dice
from games.emoji import EMOJI
from games.errors import InputError, quote

_PLACES = "0123456789abcdefghijklmnop"  # Black's own numbers; White's run the other way
_BORNE_OFF = "q"
_SIDES = {"W": Side.WHITE, "B": Side.RED}
_LETTERS = {Side.WHITE: "W", Side.RED: "B", None: "N"}
_FIELDS = {
    "cube": r"[WBND?](?:[0-9]|1[0-5])[NOTP]",
    "dice": r"[0-6]{2}",
    "colour": r"[WB]",
    "state": r"[A-Z]{1,2}",
    "first score": r"[0-9]{1,5}",
    "second score": r"[0-9]{1,5}",
    "length": r"[0-9]{1,5}(?:[CL]|G[0-9]{1,5})?",
}

_LABELLED = re.compile(
    r"""                                    # OGID=11ccccchhhjjjjj:66666888dddddoo:N0N:31:B:R:0:0:7
    (?: OGID \ ? = \ ? ){1,2}
    (?P<id> [^\s&#)>]* )                    # in a link, up to its next part or its end
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CUBE = re.compile(r"[WBND?] \d{1,2} [NOTP]", re.VERBOSE)  # N0N
_BARE = re.compile(
    rf"""                                   # 11ccccchhhjjjjj:66666888dddddoo:N0N:31:B:R:0:0:7
    (?<! [^\s=/(\[<"'*_|] )                 # it starts a word, also in a link, quote or markdown
    (?P<id>
        [0-9a-qA-Q]? [0-9a-q]{{0,29}}       # White's checkers, perhaps with a phone's capital
        : [0-9a-q]{{0,30}}                  # Red's
        : {_CUBE.pattern}
        (?: [A-Za-z0-9:] | (?<=:) {EMOJI.pattern} )*    # the rest, where a field may be an emoji
    )
    """,
    re.VERBOSE,
)


def read_ogid(text: str) -> Position:
    """Read what follows `OGID=`. Fields after the cube may be absent.

    Raises `InputError` if it is incomplete, has a damaged field, or is an impossible position.
    """
    white, red, *rest = *text.rstrip(".,;!?*_|").split(":"), ""
    if len(rest) < 2:
        raise InputError("The OGID is incomplete: it needs both sides' checkers and the cube.")
    white = white[:1].lower() + white[1:]  # a phone starts a message with a capital
    # The emoji of a colour or a state has its name in lower case.
    fields = ([field.upper() for field in rest] + [""] * len(_FIELDS))[: len(_FIELDS)]
    for (name, pattern), field in zip(_FIELDS.items(), fields, strict=True):
        if (field or name == "cube") and not re.fullmatch(pattern, field):
            raise InputError(f"The OGID's {name} field cannot be {quote(field)}.")
    cube, dice, colour, state, white_score, red_score, match = fields
    doubled = cube.endswith("O") or state == "D"
    last_to_act = _SIDES.get(colour, Side.RED)
    turn = last_to_act if doubled else last_to_act.other
    length = int(re.sub(r"\D.*", "", match) or 0)
    return Position(
        board=Board.with_rest_off(_counts(white, _PLACES[::-1]), _counts(red, _PLACES)),
        turn=Side.WHITE if state == "IW" and not dice else turn,
        dice=read_dice(dice) if dice.strip("0") and not doubled else None,
        cube=2 ** int(cube[1:-1]),
        cube_owner=_SIDES.get(cube[0]),
        offer=Offer.DOUBLE if doubled else None,
        score=(int(white_score or 0), int(red_score or 0)),
        length=length,
        crawford=bool(length) and match.endswith("C"),
    )


def write_ogid(position: Position) -> str:
    """Write the OGID, with no prefix, like `11ccccchhhjjjjj:66666888dddddoo:N0N:31:B:R:0:0:7:0`.

    It has no room for the Jacoby and beaver rules, the cube limit, a resignation, or a pending
    beaver or raccoon, which is written as the double. Raises `InputError` if checkers are missing
    from the board.
    """
    position.board.check_complete("OGID")
    board, doubled = position.board, position.offer is not None
    cube = position.cube.bit_length() - 1
    suffix = "C" if position.crawford else "L" if position.at_match_point else ""
    fields = (
        "".join(_PLACES[BAR - point] * board.white[point] for point in range(BAR, 0, -1)),
        "".join(_PLACES[point] * board.red[point] for point in range(1, BAR + 1)),
        f"{_LETTERS[position.cube_owner]}{cube}{'O' if doubled else 'N'}",
        write_dice(position.dice) if position.dice else "",
        _LETTERS[position.turn if doubled else position.turn.other],
        "D" if doubled else "R" if position.dice else "C",
        *position.score,
        f"{position.length}{suffix}",
        0,
    )
    return ":".join(map(str, fields))


def _counts(checkers: str, places: str) -> list[int]:
    """Count a side's checkers.

    `places` names the other bar, the points 1 to 24, and its own bar.
    """
    for checker in checkers:
        if checker == places[0]:
            raise InputError("The OGID has a checker on the other side's bar.")
        if checker not in places + _BORNE_OFF:
            raise InputError(f"An OGID's checkers are 0 to 9 and a to p, not {quote(checker)}.")
    return [checkers.count(place) for place in places[1:]]


def _find(text: str) -> Iterator[Found]:
    return first_of_each([_LABELLED, _BARE], text, read_ogid)


def _resembles(word: str) -> bool:
    fields = word.split(":")
    return len(fields) > 2 and bool(_CUBE.fullmatch(fields[2]))


OGID = IdFormat(find=_find, resembles=_resembles, read=read_ogid)
