"""A chart of White's winning chances through a match."""

from collections.abc import Sequence

from renderers import drawing
from renderers.drawing import FELT, INK, Pen

_WIDTH, _HEIGHT = 900, 460
_LEFT, _TOP, _RIGHT, _BOTTOM = 96, 56, 884, 404


def chances_chart(games: Sequence[Sequence[float]]) -> bytes:
    """Each game is its chances after every play. White's share is the area under the line."""
    image = drawing.framed(_WIDTH, _HEIGHT)
    drawing.write(image, (_LEFT, 28), "White's chance to win each game", 29, align=0)
    for percent in (0, 50, 100):
        drawing.write(image, (_LEFT - 8, _height(percent / 100)), f"{percent}%", 27, align=1)
    pen = Pen((_LEFT, _TOP, _RIGHT, _BOTTOM), drawing.RED, scale=2)
    step = (_RIGHT - _LEFT) / max(sum(map(len, games)), 1)
    left = label_end = float(_LEFT)
    for number, chances in enumerate(games, 1):
        right = left + step * len(chances)
        line = [(left + step * i, _height(chance)) for i, chance in enumerate([0.5, *chances])]
        pen.polygon([*line, (right, _BOTTOM), (left, _BOTTOM)], drawing.WHITE)
        pen.line(line, INK, 1.5)
        pen.line([(left, _TOP), (left, _BOTTOM)], INK, 3)
        label, middle = f"Game {number}" if right - left > 130 else str(number), (left + right) / 2
        if chances and middle - 8 * len(label) >= label_end - 8:
            drawing.write(image, (middle, _BOTTOM + 26), label, 27, colour=FELT)
            label_end = middle + 8 * len(label) + 14
        left = right
    pen.line([(_LEFT, _height(0.5)), (_RIGHT, _height(0.5))], drawing.SLATE, 2)
    image.paste(pen.sprite(), (_LEFT, _TOP))
    return drawing.png(image)


def _height(chance: float) -> float:
    return _BOTTOM - chance * (_BOTTOM - _TOP)
