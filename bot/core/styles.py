"""The three ways to draw a board."""

from typing import Literal, get_args

from games.errors import InputError, quote

Style = Literal["classic", "compact", "picture"]
_STYLES: tuple[Style, ...] = get_args(Style)
STYLE_HELP = "classic (the default), compact for phones, or picture"


def read_style(text: str | None) -> Style:
    """A style as typed in the terminal, or classic for none. Raises `InputError` for another."""
    for style in _STYLES:
        if style == (text or "classic").strip().lower():
            return style
    raise InputError(f"The style is classic, compact or picture, not {quote(text)}.")


def other_style(style: Style) -> tuple[str, Style]:
    """The label and the style of the button that switches between picture and text."""
    return ("Text", "classic") if style == "picture" else ("Picture", "picture")
