"""What the words round a diagram say, and what is assumed where they are silent."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypedDict

from games.backgammon.board import Board, Side
from games.backgammon.position import Assumed, Dice, Offer, Position
from games.errors import InputError

Names = Mapping[str, Side]
"""What a diagram calls the sides, such as `X` and `O`."""

_ROLL = r"(?P<high> [1-6] ) [\ -]? (?P<low> [1-6] ) (?! [\d/%] | [.,]\d )"
_CALL = re.compile(
    rf"""                                   # X to play 63, O on roll, White doubles, 6-3 to play
    \b (?P<name> [XO] | (?i: white | red ) ) :? \ +
    (?i:
        (?: to\ (?: play | move | roll ) | on\ roll | rolled ) (?: [\ ,:]+ {_ROLL} )?
      | (?P<doubles> (?:re)? double[sd] )
    )
    """,
    re.VERBOSE,
)
_ROLL_ALONE = re.compile(rf"(?<! [\w/.-] ) {_ROLL} \ to\ play  # 6-3 to play", re.VERBOSE)


class Stated(TypedDict, total=False):
    """The fields of a position that are printed."""

    turn: Side
    dice: Dice
    offer: Offer
    cube: int
    cube_owner: Side | None
    score: tuple[int, int]
    length: int
    crawford: bool
    jacoby: bool
    beavers: bool


class Diagram(NamedTuple):
    """A board with what is printed round it."""

    board: Board
    stated: Stated
    pips: Mapping[Side, int]
    """Empty if they are not printed."""
    assumed: Assumed = Assumed.NOTHING
    may_be_miscounted: bool = False


def read_call(text: str, names: Names) -> Stated:
    """The turn and the roll, as programs print them and as people type them under a board."""
    stated = Stated()
    calls = (call for call in _CALL.finditer(text) if call["name"].title() in names)
    if call := next(calls, None):
        stated["turn"] = names[call["name"].title()]
        if call["doubles"]:
            return stated | Stated(offer=Offer.DOUBLE)
    if roll := call if call and call["high"] else _ROLL_ALONE.search(text):
        stated["dice"] = (int(roll["high"]), int(roll["low"]))
    return stated


def doubled_to(value: int, doubler: Side) -> Stated:
    """A double that is offered at this value."""
    return Stated(turn=doubler, offer=Offer.DOUBLE, cube=value // 2, cube_owner=doubler)


def position_from(diagram: Diagram) -> Position:
    """With `assumed` filled in. Raises `InputError` if the printed pips are not the board's."""
    board, stated, pips, assumed, may_be_miscounted = diagram
    for side, printed in pips.items():
        if printed != board.pips(side):
            half = "bottom" if side is Side.WHITE else "top"
            raise InputError(
                f"That diagram gives its {half} side {printed} pips, but the checkers add up to "
                f"{board.pips(side)}. Copy it again, or leave the pip counts out."
            )
    position = Position(board=board, may_be_miscounted=may_be_miscounted, **stated)
    may_be_crawford = position.at_match_point and position.cube == 1 and not position.offer
    unsaid = {
        Assumed.TURN: "turn" not in stated,
        Assumed.CUBE: "cube" not in stated and not position.crawford,
        Assumed.MONEY: "length" not in stated,
        Assumed.NO_JACOBY: stated.get("length") == 0 and "jacoby" not in stated,
        Assumed.CRAWFORD: may_be_crawford and "crawford" not in stated,
    }
    for assumption in filter(unsaid.get, unsaid):
        assumed |= assumption
    crawford = may_be_crawford and stated.get("crawford", True)
    return replace(position, crawford=crawford, assumed=assumed)
