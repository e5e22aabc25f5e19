"""The lines above and below a backgammon picture: who it is, their pips, and their score."""

from PIL import Image

from games.backgammon.board import Side
from games.backgammon.position import Position
from renderers import graphics
from renderers.names import badge, fitted_name

COLOURS = {Side.WHITE: graphics.WHITE, Side.RED: graphics.RED}

_SIZE = 29
_BADGE, _LEFT, _MIDDLE, _RIGHT = 34, 66, 445, 888
_GAP = 30


def draw_player(
    image: Image.Image,
    position: Position,
    side: Side,
    status: str,
    name: str = "",
    bottom: Side = Side.WHITE,
    *,
    has_score: bool = True,
) -> None:
    """Draw a player's line. The side's colour replaces a `name` that the font cannot draw."""
    y = image.height - 26 if side is bottom else 25
    pips, score = f": {position.board.pips(side)} pips", _score(position, side) * has_score
    # A name takes the middle too, and the status moves up to the score.
    status_end = _RIGHT - graphics.text_width(score, _SIZE) - _GAP
    room = status_end - graphics.text_width(f"doubles {pips}", _SIZE) - _GAP - _LEFT
    name = fitted_name(name, _SIZE, room)
    graphics.place(image, badge(COLOURS[side]), (_BADGE, y))
    graphics.write(image, (_LEFT, y), (name or side) + pips, _SIZE, align=0)
    clear_of_name = _LEFT + graphics.text_width(name + pips, _SIZE) + _GAP if name else 0
    x = max(_MIDDLE, clear_of_name + graphics.text_width(status, _SIZE) / 2)
    graphics.write(image, (x, y), status, _SIZE, colour=graphics.GOLD)
    graphics.write(image, (_RIGHT, y), score, _SIZE, align=1)


def status(position: Position, side: Side) -> str:
    """Return a word or two for the side that must act, or that has won."""
    if position.match_is_over:
        return "wins" if position.away(side) <= 0 else ""
    if position.result:
        return "wins" if position.result.winner is side else ""
    if side is not position.turn:
        return ""
    return "doubles" if position.offer else "to play" if position.dice else "on roll"


def _score(position: Position, side: Side) -> str:
    points = position.points(side)
    if position.length:
        crawford = position.crawford and position.away(side) == 1
        return f"{'Crawford' if crawford else 'Score'} {points} / {position.length}"
    if side is Side.RED:
        rule = "Money, Jacoby" if position.jacoby else "Money"
        return f"{rule}, score {points}" if any(position.score) else rule
    return f"Score {points}" if any(position.score) else ""
