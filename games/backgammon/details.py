"""The checkers, turn, dice, cube and score of a position, as short texts that a player can edit."""

import re
from dataclasses import replace
from typing import NamedTuple

from games.backgammon.board import Board, Side
from games.backgammon.formats.stacks import read_side, with_rest_off, write_side
from games.backgammon.position import Assumed, Offer, Position, read_dice, write_dice
from games.backgammon.words import money_rules
from games.errors import InputError, quote
from games.typed import tidy

_SIDES = {"white": Side.WHITE, "w": Side.WHITE, "o": Side.WHITE}
_SIDES |= dict.fromkeys(("red", "r", "x", "black"), Side.RED)
_OFFERS = {offer.name.lower(): offer for offer in Offer}
_OFFERS |= dict.fromkeys(("d", "doubles", "redouble", "redoubles"), Offer.DOUBLE)
_CENTRE = {"centre", "center", "centred", "centered", "middle", "none", "no"}
_MONEY = {"money", "unlimited"}
_MATCH_WORDS = {"crawford", "post", "jacoby", "beaver", "beavers", "game"}
_MATCH_WORDS |= {"in", "a", "match", "to", "of", "pt", "point", "points"}
_TURN_FILLER = re.compile(
    r"\b(?:to (?:play|move|roll)|on roll|rolls|rolled|none|no(?: dice| roll)?)\b"
)
_NO_CUBE = "not used"
_AWAY = re.compile(
    r"""                                    # 2-away 4-away, 2a4a, 2/4 away or -2 -4
    ^ (?= - | \d+ (?: [\ ,/:-]+ \d+ )? [\ -]? a )
    -? (?P<white> \d{1,5} ) (?: [\ -]? a(?:way)? (?: \ vs\.? | \ to )? [\ ,/:-]* | [\ ,/:-]+ )
    (?P<red> \d{1,5} ) (?: [\ -]? a(?:way)? )? (?! \d )
    """,
    re.VERBOSE,
)
_POINTS = re.compile(
    r"""                                    # 4-2 anywhere, or else `4 2` or `4 to 2` at the start
    (?: (?<! [\d-] ) (?= \d+ \ ? [-:] \ ? \d ) | ^ (?! .* \d \ ? [-:] \ ? \d ) )
    (?P<white> \d{1,9} ) (?: [\ ,/:-]+ | \ to\  ) (?P<red> \d{1,9} )
    """,
    re.VERBOSE,
)


class Details(NamedTuple):
    """The texts of the form, such as `6(3) 5`, `bar 4(2)`, `White 63`, `2 Red` and `4-2 to 7`."""

    white: str
    red: str
    dice: str
    """The side on roll, and any roll or double."""
    cube: str
    match: str
    """The score, the length and the rules."""


def write_details(position: Position) -> Details:
    """Return the texts that `with_details` reads back as this position."""
    dice = write_dice(position.dice) if position.dice else ""
    length = f"to {position.length}" if position.length else "money"
    rules = [*["Crawford"] * position.crawford, *money_rules(position)]
    cube = f"{position.cube} {position.cube_owner or 'centred'}"
    return Details(
        white=write_side(position.board, Side.WHITE, with_off=False),
        red=write_side(position.board, Side.RED, with_off=False),
        dice=f"{position.turn} {position.offer.name.lower() if position.offer else dice}".strip(),
        cube=_NO_CUBE if position.is_cubeless else cube,
        match=" ".join(["{}-{}".format(*position.score), length, *rules]),
    )


def with_details(position: Position, details: Details) -> Position:
    """Return the position with these details. If neither side is listed, the board stays.

    Raises `InputError` for a text that cannot be read, and for a board, a cube, a score or a
    Crawford game that the rules do not allow.
    """
    position = replace(position, assumed=Assumed.NOTHING)
    before, typed = (
        Details(*(tidy(text).lower() for text in texts))
        for texts in (write_details(position), details)
    )
    if (typed.white, typed.red) not in [(before.white, before.red), ("", "")]:
        position = _with_checkers(position, typed)
    if typed[2:] == before[2:]:  # an ID can hold what the rules below refuse
        return position
    position = _with_score(_with_cube(_with_turn(position, typed.dice), typed.cube), typed.match)
    if position.match_is_over:
        raise InputError(f"At {quote(typed.match)} the match is already over.")
    if position.crawford and (position.cube > 1 or not position.at_match_point):
        raise InputError("In the Crawford game, one side must be 1-away and the cube must be 1.")
    if position.offer and (reason := position.why_no_double()):
        raise InputError(f"{position.turn} cannot double: {reason}.")
    return position


def _with_checkers(position: Position, typed: Details) -> Position:
    # A phone puts a full stop for two spaces.
    white, red = (text.replace(".", " ") for text in (typed.white, typed.red))
    listed = with_rest_off(Board(read_side(Side.WHITE, white), read_side(Side.RED, red)))
    return replace(position, board=listed.board, may_be_miscounted=listed.may_be_miscounted)


def split_turn(text: str) -> tuple[Side | None, str]:
    """Split a text like `Red 63` into any side that it names, and the roll or the double.

    Raises `InputError` for two sides, or an unknown word.
    """
    text = tidy(text).lower()
    words = re.findall(r"[^\W\d]+|[^\sa-z,:.]+", _TURN_FILLER.sub(" ", text))
    sides = {_SIDES[word] for word in words if word in _SIDES}
    rest = " ".join(word for word in words if word not in _SIDES)
    if len(sides) > 1 or (rest not in _OFFERS and re.search(r"[^\W\d]", rest)):
        raise InputError(
            f"I cannot read the turn {quote(text)}. Write White or Red, and then any roll: "
            "`White`, `Red 63` or `White double`."
        )
    return next(iter(sides), None), _OFFERS[rest].name.lower() if rest in _OFFERS else rest


def _with_turn(position: Position, text: str) -> Position:
    side, rest = split_turn(text)
    return replace(
        position,
        turn=side or position.turn,
        dice=read_dice(rest) if rest.strip("0") and rest not in _OFFERS else None,
        offer=_OFFERS.get(rest),
        resignation=0,
    )


def _with_cube(position: Position, text: str) -> Position:
    if text == _NO_CUBE:
        return replace(position, cube=1, cube_owner=None, cube_limit=1)
    if position.is_cubeless:
        position = replace(position, cube_limit=Position().cube_limit)
    value, owners = _split(text, {*_SIDES, *_CENTRE}, f"the cube {quote(text)}", "2 White")
    owner = next((_SIDES[word] for word in owners if word in _SIDES), None)
    if owner and value is None:
        raise InputError(f"Give the cube's value too, such as `2 {owner}`.")
    position = replace(position, cube=1 if value is None else value, cube_owner=owner)
    if position.cube > 1 and not owners:
        raise InputError(
            f"Say who owns the cube: `{value} White` or `{value} Red`. "
            "If nobody has doubled, write `1`."
        )
    return position


def _with_score(position: Position, text: str) -> Position:
    text = text.replace("dmp", "1-away 1-away")
    away = _AWAY.search(text)
    pair = away or _POINTS.search(text)
    white, red = (int(pair["white"]), int(pair["red"])) if pair else (0, 0)
    rest = text.replace(pair[0], " ", 1) if pair else text
    length, rules = _split(rest, _MONEY | _MATCH_WORDS, f"the score {quote(text)}", "4-2 to 7")
    is_money = bool(_MONEY.intersection(rules))
    if away and (is_money or re.search(r"\d[ -]?a(?:way)?\b", rest)):
        raise InputError(f"I cannot read the score {quote(text)}. Write it like `2-away 4-away`.")
    if away:
        length = max(length or 0, white, red)  # only the distance matters, so any length will do
        white, red = length - white, length - red
    elif (length and is_money) or (pair and length is None and not is_money):
        raise InputError(
            f"Is that a match or a money game? Write it like `{white}-{red} to "
            f"{length or max(white, red, 6) + 1}` or `{white}-{red} money`."
        )
    return replace(
        position,
        score=(white, red),
        length=length or 0,
        crawford="crawford" in rules and "post" not in rules,
        jacoby=not length and "jacoby" in rules,
        beavers=not length and any(rule.startswith("beaver") for rule in rules),
    )


def _split(text: str, known: set[str], name: str, example: str) -> tuple[int | None, list[str]]:
    """Split a text into its one number, if it has any, and its words."""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,9}", text)]
    words = re.findall(r"[^\W0-9]+", text)
    if len(numbers) > 1 or not known.issuperset(words) or text.startswith("-"):
        raise InputError(f"I cannot read {name}. Write it like `{example}`.")
    return numbers[0] if numbers else None, words
