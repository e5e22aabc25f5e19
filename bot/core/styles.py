"""The ways to draw a board, and the way that a person prefers."""

from dataclasses import dataclass
from typing import Literal, get_args

from games.errors import InputError, quote

Style = Literal["classic", "compact", "picture"]
_STYLES: tuple[Style, ...] = get_args(Style)
STYLE_HELP = "classic (text), compact (text for phones) or picture. /settings sets your default"

Home = Literal["right", "left"]

TO_PICTURE, TO_TEXT = "Picture", "Text"


@dataclass(frozen=True)
class View:
    """The way to draw one reply. `home` is the side of the home boards in a backgammon picture."""

    style: Style = "classic"
    home: Home = "right"


DEFAULT_VIEW = View()


@dataclass(frozen=True)
class Preferences:
    """A person's `/settings`, with the style of the server that they are in."""

    style: Style | None = None
    home: Home = "right"
    confirm: bool = True
    """Whether a move in a game waits for Confirm."""
    ping: bool = False
    """Whether every turn in a game against a person pings, and not only one after an absence."""
    server_style: Style | None = None

    def view(self, default: Style) -> View:
        """Give the view for a command that names no style. `default` is that command's own."""
        return View(self.style or self.server_style or default, self.home)


def read_style(text: str | None) -> Style:
    """Read a style from the terminal.

    None means classic. Raises `InputError` for an unknown one.
    """
    for style in _STYLES:
        if style == (text or "classic").strip().lower():
            return style
    raise InputError(f"The style is classic, compact or picture, not {quote(text)}.")


def other_style(style: Style) -> tuple[str, Style]:
    """Give the label and the style of the button that switches between picture and text."""
    return (TO_TEXT, "classic") if style == "picture" else (TO_PICTURE, "picture")
