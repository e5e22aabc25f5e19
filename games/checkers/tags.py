"""A game's variant and players, as its tags give them. Tag names are in lower case."""

import re
from collections.abc import Mapping

from games.checkers.variants import AMERICAN, INTERNATIONAL, VARIANTS, Colour, Variant
from games.errors import InputError, quote

BY_MOVES = "by moves"
"""The bot's own tag, which no file can have: the variant that a file's moves point to."""
UNKNOWN = "unknown"

NOT_PLAYED = {
    "22": "Italian",
    "23": "pool",
    "24": "Spanish",
    "27": "Canadian",
    "28": "Portuguese",
    "29": "Czech",
    "30": "Turkish",
    "31": "Thai",
    "40": "Frisian",
    "41": "Spantsiretti",
    "96": "Breakthrough",  # these three are lidraughts' own
    "97": "Frysk",
    "98": "Antidraughts",
}
_PLAYSTRATEGYS_AMERICAN = "32"
_GAME_TYPES = {str(variant.game_type): variant for variant in VARIANTS.values()} | {
    _PLAYSTRATEGYS_AMERICAN: AMERICAN,
    "99": INTERNATIONAL,  # lidraughts' "From Position"
}
NAMES = VARIANTS | dict.fromkeys(["english", "american/english"], AMERICAN)
OTHER_NAMES = [*(name.lower() for name in NOT_PLAYED.values()), "frysk!", "suicide", "giveaway"]
_NO_RULES = re.compile(r"[?-]*|standard|normal|checkers|draughts|from ?position|\d-move|gayp")
_LONGEST_NAME = 40
_PLAYED = "I play only American checkers, and International, Russian and Brazilian draughts"
_IF_WRONG = (
    'If it is one of those, add a tag to each game, like `[GameType "21"]` for American. '
    "International is 20, Russian is 25 and Brazilian is 26."
)


def stated_variant(tags: Mapping[str, str]) -> Variant | None:
    """Return the variant in the tags, or `None`. Raises `InputError` for one that is not played."""
    number, *details = (part.strip() for part in tags.get("gametype", "").strip("?").split(","))
    name = variant_name(tags)
    if number and number not in _GAME_TYPES:
        kind = NOT_PLAYED.get(number, "another kind of")
        title = kind if kind.endswith("draughts") else f"{kind} draughts"
        raise InputError(f"GameType {quote(number)} is {title}. {_PLAYED}.")
    if name in OTHER_NAMES or (name and name not in NAMES and not number):
        raise InputError(f"The variant is {quote(tags['variant'])}. {_PLAYED}.")
    if variant := _GAME_TYPES.get(number):
        if details[1:3] not in ([], [str(variant.size)] * 2):
            raise InputError(
                f"GameType {quote(tags['gametype'])} has a different board size. {_PLAYED}."
            )
        return variant
    return NAMES.get(name) or _by_moves(tags.get(BY_MOVES))


def variant_name(tags: Mapping[str, str]) -> str:
    """Return the tag `Variant` in lower case, or nothing if, like `Standard`, it names no rules."""
    name = tags.get("variant", "").lower().removesuffix(" draughts").removesuffix(" checkers")
    return "" if _NO_RULES.fullmatch(name) else name


def _by_moves(name: str | None) -> Variant | None:
    if name is None or name in VARIANTS:
        return VARIANTS.get(name or "")
    which = "another variant, such as Italian or Frisian" if name == UNKNOWN else f"{name} draughts"
    raise InputError(f"The moves suggest that this is {which}. {_PLAYED}. {_IF_WRONG}")


def has_first_mover_as_white(tags: Mapping[str, str]) -> bool:
    """Tell whether this is PlayStrategy's American checkers, which calls Black `W`."""
    return (
        tags.get("variant", "").lower() == "american/english"
        or tags.get("gametype", "").partition(",")[0] == _PLAYSTRATEGYS_AMERICAN
    )


def players(tags: Mapping[str, str]) -> dict[Colour, str]:
    """Return the names that are known, in the file's order. PlayStrategy's `P1` moves first."""
    first = Colour.BLACK if has_first_mover_as_white(tags) else Colour.WHITE
    sides = {"white": Colour.WHITE, "black": Colour.BLACK, "p1": first, "p2": first.other}
    return {
        sides[tag]: name[:_LONGEST_NAME]
        for tag, name in tags.items()
        if tag in sides and name.strip("?*-")
    }
