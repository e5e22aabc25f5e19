"""A backgammon position in each of the three styles."""

from typing import Literal, overload

from games.backgammon.position import Position
from games.backgammon.rules import Play
from games.errors import InputError, quote
from renderers.backgammon_text import classic, compact


@overload
def render_position(position: Position, style: Literal["classic", "compact"] = ...) -> str: ...
@overload
def render_position(
    position: Position, style: Literal["picture"], *, last_play: Play | None = ...
) -> bytes: ...
def render_position(
    position: Position, style: str = "classic", *, last_play: Play | None = None
) -> str | bytes:
    """Draw a position as text, or as PNG bytes with arrows for the play that led to it.

    White is at the bottom, and the points carry White's numbers. `classic` is 45 columns wide and
    `compact` 28: both show the board alone, with no last newline. `picture` adds the dice, the
    cube, the pips and the score, and takes `last_play` as that of the side not on roll.

    Raises `InputError` for any other style.
    """
    if style == "picture":
        from renderers.backgammon_picture import picture  # text must not wait for Pillow

        return picture(position, last_play)
    if style not in ("classic", "compact"):
        raise InputError(f"The style is classic, compact or picture, not {quote(style)}.")
    return classic(position.board) if style == "classic" else compact(position.board)
