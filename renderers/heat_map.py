"""The 21 rolls as a heat map. Lightness carries the heat, so it reads without colour."""

from bisect import bisect
from collections.abc import Mapping

from PIL import Image

from games.backgammon.position import Dice, write_dice
from renderers import graphics
from renderers.graphics import FELT, INK, RED, ROSE, TAN, WHITE

_WIDTH, _HEIGHT = 900, 760
_LEFT, _TOP, _CELL_WIDTH, _CELL_HEIGHT = 18, 76, 144, 111
_STEPS = (-0.2, -0.05, 0.05, 0.2)  # from the average, between one shade and the next
_SHADES = ((RED, WHITE), (ROSE, INK), (TAN, INK), (FELT, INK), (WHITE, INK))
_KEY = ("much worse", "worse", "about average", "better", "much better")


def heat_map(title: str, equities: Mapping[Dice, float], average: float) -> bytes:
    """Draw the rolls, with a row for each larger die. The better a roll, the lighter its cell."""
    image = graphics.framed(_WIDTH, _HEIGHT)
    graphics.write(image, (_LEFT, 40), title, 36, align=0)
    for dice, equity in equities.items():
        left, top = _LEFT + (dice[1] - 1) * _CELL_WIDTH, _TOP + (dice[0] - 1) * _CELL_HEIGHT
        ground, ink = _SHADES[bisect(_STEPS, equity - average)]
        middle = left + _CELL_WIDTH / 2
        graphics.fill(
            image, (left + 2, top + 2, left + _CELL_WIDTH - 2, top + _CELL_HEIGHT - 2), ground
        )
        graphics.write(image, (middle, top + 30), write_dice(dice), 34, colour=ink, on=ground)
        graphics.write(image, (middle, top + 76), f"{equity:+z.2f}", 42, colour=ink, on=ground)
    _draw_key(image, average)
    return graphics.png(image)


def _draw_key(image: Image.Image, average: float) -> None:
    left = _LEFT + 4 * _CELL_WIDTH - 6
    graphics.write(image, (left, _TOP + 26), f"Average {average:+z.2f}", 36, align=0)
    for row, ((ground, _), words) in enumerate(reversed(list(zip(_SHADES, _KEY, strict=True)))):
        y = _TOP + 84 + 46 * row
        graphics.fill(image, (left, y - 18, left + 44, y + 18), ground)
        graphics.write(image, (left + 58, y), words, 32, colour=FELT, align=0)
