"""Squares as people write them: `22`, or on an 8x8 board `c3`."""

import re

from games.checkers.variants import RUSSIAN, Variant
from games.errors import InputError, quote

FILES = "abcdefgh"
# A Russian keyboard has letters that look just like a, c, e and x.
_LATIN = str.maketrans("асе", "ace")
ALGEBRAIC = "[a-hA-HасеАСЕ][1-8]"
CAPTURE_SIGN = "[xXхХ:]"

_NAMES = {s: f"{FILES[RUSSIAN.place(s)[1]]}{8 - RUSSIAN.place(s)[0]}" for s in RUSSIAN.squares}
_NUMBERS = {name: square for square, name in _NAMES.items()}


def square_name(variant: Variant, square: int) -> str:
    """Name a square as the variant's players do."""
    return _NAMES[square] if variant.is_algebraic else str(square)


def is_algebraic(text: str) -> bool:
    """Tell whether a move, or a list of squares, has one like `c3`."""
    return bool(re.search(ALGEBRAIC, text))


def read_square(word: str, variant: Variant, *, turned: bool = False) -> int:
    """Read a number, or a name with `a1` at White's left. If `turned`, it is at Black's left.

    Raises `InputError` if the variant does not play on such a square.
    """
    if word.isdigit():
        if int(word) not in variant.squares:
            names = "`a1` to `h8`" if variant.is_algebraic else f"1 to {variant.squares[-1]}"
            raise InputError(f"{variant.title} has no square {int(word)}. Its squares are {names}.")
        return int(word)
    name = word.lower().translate(_LATIN)
    if variant.size != len(FILES):
        raise InputError(f"{variant.title} has numbered squares, and none like {quote(name)}.")
    if name not in _NUMBERS:
        raise InputError(f"{quote(name)} is a light square, and the pieces stay on the dark ones.")
    return variant.squares[-_NUMBERS[name]] if turned else _NUMBERS[name]
