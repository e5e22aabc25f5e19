"""A chart of the winning chances through a match."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from games.backgammon.board import Side
from renderers import graphics
from renderers.backgammon_players import COLOURS
from renderers.graphics import FELT, GOLD, INK, Pen, Point
from renderers.names import badge, fitted_name

_WIDTH, _HEIGHT = 900, 600
_LEFT, _TOP, _RIGHT, _BOTTOM = 96, 108, 884, 490
_SIZE = 29
_MARK = 12  # how far a blunder's triangle reaches from its middle


class Moment(NamedTuple):
    """White's chance after a decision, and the side that has blundered in it, if one has."""

    chance: float
    blunder_by: Side | None = None


def chances_chart(
    games: Mapping[int, Sequence[Moment]], names: Mapping[Side, str], *, of_match: bool
) -> bytes:
    """Draw White's chance to win the match, or else each game, as the area under a line."""
    image = graphics.framed(_WIDTH, _HEIGHT)
    title = f"Chance to win {'the match' if of_match else 'each game'}"
    graphics.write(image, (_WIDTH / 2, 30), title, 32)
    for side, y in ((Side.RED, _TOP - 28), (Side.WHITE, _BOTTOM + 74)):
        _draw_player(image, side, names[side], y)
    for percent in (0, 50, 100):
        graphics.write(image, (_LEFT - 8, _height(percent / 100)), f"{percent}%", 27, align=1)
    pen = Pen((_LEFT, _TOP, _RIGHT, _BOTTOM), graphics.RED, scale=2)
    step = (_RIGHT - _LEFT) / max(sum(map(len, games.values())), 1)
    left = label_end = float(_LEFT)
    blunders = []
    for number, moments in games.items():
        right = left + step * len(moments)
        line = [(left + step * i, _height(m.chance)) for i, m in enumerate([moments[0], *moments])]
        pen.polygon([*line, (right, _BOTTOM), (left, _BOTTOM)], graphics.WHITE)
        pen.line(line, INK, 1.5)
        pen.line([(left, _TOP), (left, _BOTTOM)], INK, 3)
        marked = zip(line[1:], moments, strict=True)
        blunders += [(at, moment.blunder_by) for at, moment in marked if moment.blunder_by]
        label, middle = f"Game {number}" if right - left > 130 else str(number), (left + right) / 2
        if middle - 8 * len(label) >= label_end - 8:
            graphics.write(image, (middle, _BOTTOM + 26), label, 27, colour=FELT)
            label_end = middle + 8 * len(label) + 14
        left = right
    pen.line([(_LEFT, _height(0.5)), (_RIGHT, _height(0.5))], graphics.SLATE, 2)
    for (across, down), side in blunders:
        inside = (
            min(max(across, _LEFT + _MARK), _RIGHT - _MARK),
            min(max(down, _TOP + _MARK), _BOTTOM - _MARK),
        )
        _draw_blunder(pen, inside, side)
    image.paste(pen.sprite(), (_LEFT, _TOP))
    return graphics.png(image)


def _draw_player(image: Image.Image, side: Side, name: str, y: int) -> None:
    graphics.place(image, badge(COLOURS[side]), (_LEFT + 16, y))
    graphics.write(image, (_LEFT + 42, y), fitted_name(name, _SIZE, 520) or side, _SIZE, align=0)
    graphics.write(image, (_RIGHT, y), "blunder", _SIZE, colour=FELT, align=1)
    key = Pen((0, 0, 36, 36), graphics.FRAME)
    _draw_blunder(key, (18, 18), side)
    graphics.place(image, key.sprite(), (_RIGHT - graphics.text_width("blunder", _SIZE) - 26, y))


def _draw_blunder(pen: Pen, at: Point, side: Side) -> None:
    """Draw a triangle that points the way in which the blunder moves the line."""
    down = 1 if side is Side.WHITE else -1
    for colour, reach in ((INK, _MARK + 4), (GOLD, _MARK - 1)):
        corners = [(-reach, -0.6 * reach), (reach, -0.6 * reach), (0, 1.15 * reach)]
        pen.polygon([(at[0] + x, at[1] + down * y) for x, y in corners], colour)


def _height(chance: float) -> float:
    return _BOTTOM - chance * (_BOTTOM - _TOP)
