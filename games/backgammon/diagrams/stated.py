"""The details that stand round a diagram, and the assumptions for those that are missing."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypedDict

from games.backgammon.board import Board, Side
from games.backgammon.position import Assumed, Dice, Offer, Position
from games.errors import InputError

Names = Mapping[str, Side]
"""A diagram's names for the sides, such as `X` and `O`."""

_ROLL = r"""                                # 63 or 6-3, but not a score or a share
    (?P<high> [1-6] ) [\ -]? (?P<low> [1-6] ) (?! [\d/%] | [.,]\d | [\ -] (?: away | up | down ) )
"""
_ON_ROLL = re.compile(
    rf"""                                   # X to play 63, or O on roll
    \b (?P<name> [a-z]{{1,12}} ) :? \ + (?: to\ (?: play | move | roll ) | on\ roll )
    (?: [\ :]+ {_ROLL} )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ROLL_ALONE = re.compile(rf"(?<! [\w/.-] ) {_ROLL} \ to\ play  # 6-3 to play", re.VERBOSE)
_DOUBLES = re.compile(
    r"""                                    # `O doubles` as a sentence, and not `if O doubles`
    (?: \A | [\n.+] ) \ * (?P<name> [a-z]{1,5} ) \ (?:re)? doubles \b
    """,
    re.VERBOSE | re.IGNORECASE,
)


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
    """The printed pip counts, which may be none."""
    assumed: Assumed = Assumed.NOTHING
    may_be_miscounted: bool = False
    bottom: Side = Side.WHITE


def with_turn_in_words(printed: Stated, names: Names, *texts: str) -> Stated:
    """Add the turn and the roll from words like `X to play 63`, in the first text that has any.

    People talk about other turns too, so those words never overrule what a program has printed.
    """
    call = next(filter(None, (_read_turn_in_words(text, names) for text in texts)), Stated())
    if "turn" not in printed:
        return call | printed
    is_same_turn = call.get("turn", printed["turn"]) is printed["turn"]
    if is_same_turn and "dice" in call and "offer" not in printed:
        return Stated(dice=call["dice"]) | printed
    return printed


def _read_turn_in_words(text: str, names: Names) -> Stated:
    stated = Stated()
    calls = (
        call for call in _ON_ROLL.finditer(text) if call["name"].title() in names or call["high"]
    )
    call = next(calls, None)
    if call and (turn := names.get(call["name"].title())):
        stated["turn"] = turn
    if roll := call if call and call["high"] else _ROLL_ALONE.search(text):
        stated["dice"] = (int(roll["high"]), int(roll["low"]))
    double = _DOUBLES.search(text)
    if double and not stated and (doubler := names.get(double["name"].title())):
        return Stated(turn=doubler, offer=Offer.DOUBLE)
    return stated


def doubled_to(value: int, doubler: Side) -> Stated:
    """Return the fields of a double that is offered at this value."""
    return Stated(turn=doubler, offer=Offer.DOUBLE, cube=value // 2, cube_owner=doubler)


def position_from(diagram: Diagram) -> Position:
    """Build a diagram's position, and note in `assumed` what the diagram does not say.

    Raises `InputError` if the printed pips are not the board's.
    """
    board, stated, pips, assumed, may_be_miscounted, bottom = diagram
    for side, printed in pips.items():
        if printed != board.pips(side):
            half = "bottom" if side is bottom else "top"
            raise InputError(
                f"That diagram gives its {half} side {printed} pips, but the checkers add up to "
                f"{board.pips(side)}. Copy it again, or leave the pip counts out."
            )
    position = Position(board=board, turn=bottom, may_be_miscounted=may_be_miscounted)
    position = replace(position, **stated)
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
