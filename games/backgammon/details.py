"""The turn, dice, cube and score of a position, as short texts that a player can edit."""

import re
from dataclasses import replace
from typing import NamedTuple

from games.backgammon.board import Side
from games.backgammon.position import Assumed, Offer, Position, read_dice, write_dice
from games.backgammon.words import money_rules
from games.errors import InputError, quote
from games.typed import tidy

_SIDES = {"white": Side.WHITE, "w": Side.WHITE, "o": Side.WHITE}
_SIDES |= dict.fromkeys(("red", "r", "x"), Side.RED)
_OFFERS = {offer.name.lower(): offer for offer in Offer} | {"d": Offer.DOUBLE}
_CENTRE = {"centre", "center", "centred", "centered", "middle"}
_AWAY = re.compile(
    r"""                                    # 2-away 4-away, 2a4a, 2/4 away or -2 -4
    (?= - | .*\d [\ -]? a )
    -? (?P<white> \d{1,5} ) (?: [\ -]? a(?:way)? (?: \ vs\.? | \ to )? [\ ,/:-]* | [\ ,/:-]+ )
    (?P<red> \d{1,5} ) (?: [\ -]? a(?:way)? )?
    (?P<stage> [\ ,]+ (?:post[\ -]?)? crawford )?
    """,
    re.VERBOSE,
)


class Details(NamedTuple):
    """The texts of the form, such as `White`, `63`, `2 Red`, `4-2` and `7 Crawford`."""

    turn: str
    dice: str
    cube: str
    score: str
    match: str


def write_details(position: Position) -> Details:
    """Return the texts that `with_details` reads back as this position."""
    dice = write_dice(position.dice) if position.dice else ""
    crawford = ["Crawford"] if position.crawford else []
    return Details(
        turn=position.turn,
        dice=position.offer.name.lower() if position.offer else dice,
        cube=f"{position.cube} {position.cube_owner or 'centred'}",
        score="{}-{}".format(*position.score),
        match=" ".join([str(position.length or "money"), *crawford, *money_rules(position)]),
    )


def with_details(position: Position, details: Details) -> Position:
    """Return the same board with these details.

    Raises `InputError` for a text that cannot be read, and for a cube, a score or a Crawford game
    that the rules do not allow.
    """
    turn, dice, cube, score, match = (tidy(text).lower() for text in details)
    if turn and turn not in _SIDES:
        raise InputError(f"The turn must be White or Red, not {quote(turn)}.")
    values, owners = _split(cube, "cube", "2 White", (0, 1), {*_SIDES, *_CENTRE})
    if away := _AWAY.fullmatch(score):
        match += away["stage"] or ""
    lengths, rules = _split(
        match,
        "match",
        "7 Crawford",
        (0, 1),
        {"money", "unlimited", "crawford", "post", "jacoby", "beaver", "beavers"}
        | {"match", "to", "pt", "point", "points"},
    )
    length = lengths[0] if lengths else 0
    if away:
        needed = [int(away["white"]), int(away["red"])]
        length = max(length, *needed)  # only the distance matters, so any long enough match will do
        points = [length - distance for distance in needed]
    else:
        points, _ = _split(score, "score", "4-2", (0, 2), {"to"})
    position = replace(
        position,
        turn=_SIDES.get(turn, position.turn),
        dice=read_dice(dice) if dice.strip("0") and dice not in _OFFERS else None,
        offer=_OFFERS.get(dice),
        resignation=0,
        assumed=Assumed.NOTHING,
        cube=values[0] if values else 1,
        cube_owner=next((_SIDES[word] for word in owners if word in _SIDES), None),
        score=(points[0], points[1]) if points else (0, 0),
        length=length,
        crawford="crawford" in rules and "post" not in rules,
        jacoby=not length and "jacoby" in rules,
        beavers=not length and any(rule.startswith("beaver") for rule in rules),
    )
    if position.cube > 1 and not owners:
        raise InputError(
            f"Say who owns the cube: `{position.cube} White` or `{position.cube} Red`."
        )
    if position.match_is_over:
        raise InputError(f"At {quote(score)} a match to {length} is already over.")
    if position.crawford and (position.cube > 1 or not position.at_match_point):
        raise InputError("In the Crawford game, one side must be 1-away and the cube must be 1.")
    if position.offer and (reason := position.why_no_double()):
        raise InputError(f"{position.turn} cannot double: {reason}.")
    return position


def _split(
    text: str, name: str, example: str, counts: tuple[int, ...], known: set[str]
) -> tuple[list[int], list[str]]:
    """Split a field into its numbers and its words."""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,9}", text)]
    words = re.findall(r"[^\W0-9]+", text)
    if len(numbers) not in counts or not known.issuperset(words) or text.startswith("-"):
        raise InputError(f"I cannot read the {name} {quote(text)}. Write it like `{example}`.")
    return numbers, words
