"""Players' names in pictures. The font has Latin, Greek and Cyrillic letters."""

import unicodedata
from functools import cache, lru_cache

from PIL import Image

from renderers import graphics

_LONGEST = 60
_ORNAMENTS = {"Cf", "Me", "Pd", "Po", "Sk", "Sm", "So"}  # emoji, their parts, dashes and bullets
_EMOJI_STYLE = "\ufe0f"


@lru_cache(maxsize=256)
def fitted_name(name: str, size: int, width: float) -> str:
    """Remove a name's ornaments, and cut it to `width` pixels.

    The result is empty if the font lacks one of its letters.
    """
    kept = (" " if _is_ornament(character) else character for character in name[:_LONGEST])
    name = " ".join(unicodedata.normalize("NFKC", "".join(kept)).split())
    if not all(map(graphics.can_write, name.replace(" ", ""))):
        return ""
    shorter = (f"{name[:end].rstrip()}…" for end in range(len(name) - 1, 0, -1))
    return next((text for text in (name, *shorter) if graphics.text_width(text, size) <= width), "")


def _is_ornament(character: str) -> bool:
    is_mark = character == _EMOJI_STYLE or unicodedata.category(character) in _ORNAMENTS
    return is_mark and not character.isascii()


@cache
def badge(colour: graphics.Colour) -> Image.Image:
    """Return the disc of a player's colour that stands before their name."""
    pen = graphics.Pen((0, 0, 32, 32), graphics.FRAME)
    pen.disc((16, 16), 15, colour, graphics.WHITE)
    return pen.sprite()
