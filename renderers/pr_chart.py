"""A chart of a player's PR from match to match, for checker play and the cube."""

import math
from collections.abc import Sequence
from datetime import date

from PIL import Image

from games.backgammon.match.performance import CHECKER_PLAY, CUBE, Area, Tallies, total
from renderers import graphics
from renderers.graphics import BLUE, FELT, RED, SLATE, TAN, Colour, Pen

RECENT = 10
"""The matches that each point of the line is taken over."""
_WIDTH, _HEIGHT = 900, 800
_LEFT, _RIGHT, _PANEL = 84, 880, 260
_MARGIN = 16  # inside a panel, so that no dot is cut
_SIZE = 29
_MOST_DATES = 4


def pr_chart(matches: Sequence[tuple[date, Tallies]]) -> bytes:
    """Draw a dot for each match, the oldest first, and a line for the PR of the `RECENT` ones."""
    image = graphics.framed(_WIDTH, _HEIGHT)
    graphics.write(image, (_WIDTH / 2, 34), "Error rate (PR): lower is better", 32)
    tallies, count = [each for _, each in matches], len(matches)
    _draw_panel(image, 112, "Checker play", BLUE, tallies, CHECKER_PLAY)
    _draw_panel(image, 436, "Cube", RED, tallies, CUBE)
    dates = min(count, _MOST_DATES)
    for index in {round(n * (count - 1) / max(dates - 1, 1)) for n in range(dates)}:
        day, across = matches[index][0], _across(index, count)
        graphics.fill(image, (int(across) - 1, 696, int(across) + 2, 706), FELT)
        align = (across - _LEFT) / (_RIGHT - _LEFT)  # so the first and the last stay inside
        graphics.write(image, (across, 726), day.isoformat(), 26, colour=FELT, align=align)
    key = f"Dots: each match. Line: the last {RECENT} together."
    graphics.write(image, (_WIDTH / 2, 770), key, 27)
    return graphics.png(image)


def _draw_panel(
    image: Image.Image,
    top: int,
    title: str,
    colour: Colour,
    matches: Sequence[Tallies],
    areas: Sequence[Area],
) -> None:
    single = [total([each], areas).pr for each in matches]
    ends = range(1, len(matches) + 1)
    recent = [total(matches[max(0, end - RECENT) : end], areas).pr for end in ends]
    # A match with one cube decision can have a PR of hundreds, which must not flatten the line.
    worst, worst_recent = (max(filter(None, prs), default=0) for prs in (single, recent))
    highest = 4 * max(1, math.ceil(min(worst, 2 * worst_recent) / 4))

    def down(pr: float) -> float:
        return top + _PANEL - _MARGIN - pr / highest * (_PANEL - 2 * _MARGIN)

    def points(prs: Sequence[float | None]) -> list[graphics.Point]:
        return [(_across(i, len(prs)), down(pr)) for i, pr in enumerate(prs) if pr is not None]

    heading = title if points(single) else f"{title}: no decisions yet"
    graphics.write(image, (_LEFT, top - 26), heading, _SIZE, align=0)
    pen = Pen((_LEFT, top, _RIGHT, top + _PANEL), FELT, scale=2)
    for level in range(0, highest + 1, highest // 4):
        pen.line([(_LEFT, down(level)), (_RIGHT, down(level))], TAN, 1.5)
        graphics.write(image, (_LEFT - 10, down(level)), str(level), 26, align=1)
    reach = 9 if len(matches) <= 60 else 5
    for x, y in points(single):
        if y >= (edge := down(highest)):
            pen.disc((x, y), reach, SLATE)
        else:
            pen.polygon([(x - reach, edge), (x + reach, edge), (x, top)], SLATE)
    if line := points(recent):
        pen.line(line, colour, 5)
        pen.disc(line[-1], 7, colour)
    image.paste(pen.sprite(), (_LEFT, top))


def _across(index: int, count: int) -> float:
    share = index / (count - 1) if count > 1 else 0.5
    return _LEFT + _MARGIN + share * (_RIGHT - _LEFT - 2 * _MARGIN)
