"""Read a screenshot: open it, find the board, straighten it, and count."""

import io
import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from games.backgammon.board import CHECKERS, OFF, POINTS, Side
from games.backgammon.position import make_dice
from games.errors import InputError
from screenshots import networks
from screenshots.counting import Count, count_checkers
from screenshots.direction import in_likeliest_direction
from screenshots.finder import PART_OF_A_BOARD, find_board
from screenshots.grid import Grid
from screenshots.networks import (
    BESIDE,
    COLUMN,
    COLUMNS,
    DEPTH,
    MARGIN,
    Array,
    Trained,
    as_input,
    row_and_column,
)
from screenshots.reading import MAX_BYTES, MAX_PIXELS, Doubt, Reading
from screenshots.things import Thing, on_the_bar, read_cube, read_dice

# WebP's decoder keeps four copies of an image.
PIXEL_LIMITS = {"PNG": MAX_PIXELS, "JPEG": MAX_PIXELS, "WEBP": 8_500_000}

_ENOUGH = 1400  # pixels a side, beyond which an image is shrunk at once
_LIGHTNESS = (0.3, 0.59, 0.11)
_SAME_COLOUR = 110  # the farthest that a die's colour may lie from its checkers', in RGB


def read(content: bytes) -> Reading:
    """Read the board in a PNG, JPEG or WebP.

    Raises `InputError` if the image is too large or damaged, or does not show one whole board
    with checkers on it.
    """
    found = find_board(_opened(content))
    ways = [found.bases]
    if found.is_sideways:  # its numbers are upright in only one of the two ways to turn it
        ways.append(found.bases[::-1, ::-1])
    readings = [_read_board(Grid.through(bases).straightened(found.image)) for bases in ways]
    reading = in_likeliest_direction(max(readings, key=lambda pair: pair[1])[0])
    if reading.white[OFF] == reading.red[OFF] == CHECKERS:
        raise InputError("I find no checkers on the board in that image.")
    short = [doubt.side for doubt in reading.doubts if doubt.side]
    if (found.is_doubtful or found.may_be_cut) and any(map(reading.board.is_off_too_soon, short)):
        raise InputError(PART_OF_A_BOARD)
    return replace(reading, is_grid_doubtful=found.is_doubtful)


def _opened(content: bytes) -> Image.Image:
    if len(content) > MAX_BYTES:
        raise InputError(f"That image is over {MAX_BYTES // 10**6} MB. Crop it to the board.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(io.BytesIO(content), formats=list(PIXEL_LIMITS))
        limit = PIXEL_LIMITS.get(image.format or "", MAX_PIXELS)
        if image.width * image.height > limit:
            raise InputError(_too_large(limit))
        image.draft("RGB", (_ENOUGH, _ENOUGH))
        ImageOps.exif_transpose(image, in_place=True)
        # Each step frees the copy before it, since one can take 64 MB.
        if image.mode == "I;16":
            image = image.point(lambda level: level / 256)
        if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
            image = image.convert("RGBA")
        if image.mode == "RGBA":  # diagrams are drawn for white paper
            paper = Image.new("RGB", image.size, "white")
            paper.paste(image, mask=image)
            image = paper
        return image.reduce(round((image.width * image.height) ** 0.5 / _ENOUGH) or 1)
    except Image.DecompressionBombError:
        raise InputError(_too_large(MAX_PIXELS)) from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise InputError("That image is damaged, so I cannot open it. Send it again.") from None


def _too_large(limit: int) -> str:
    return f"That image has over {limit / 10**6:g} million pixels. Crop it to the board."


def _read_board(pixels: Array) -> tuple[Reading, float]:
    """Read a straightened board, and say how well the reading fits."""
    answers = networks.reader(Trained("reader"), as_input(pixels)[None])
    cells, stacks = (answer[0] for answer in answers)
    count = count_checkers(stacks, on_the_bar(cells))
    colours = [_colour_of_stacks(pixels, side) for side in count.sides]
    lighter = int(np.dot(colours[1] - colours[0], _LIGHTNESS) > 0)
    sides = {lighter: Side.WHITE, 1 - lighter: Side.RED}
    reading = Reading(
        white=tuple(count.sides[lighter].tolist()),
        red=tuple(count.sides[1 - lighter].tolist()),
        doubts=_doubts(count, sides),
        cube=read_cube(cells),
    )
    if dice := read_dice(cells):
        thrower = _side_with_colour(pixels, dice, colours)
        reading = replace(
            reading,
            dice=make_dice(*(die.number or 0 for die in dice)),
            dice_colour=None if thrower is None else sides[thrower],
            are_dice_right=dice[0].x > 0,
        )
    return reading, count.likelihood


def _doubts(count: Count, sides: dict[int, Side]) -> tuple[Doubt, ...]:
    unseen = (Doubt(OFF, sides[side]) for side in count.unseen_off)
    return (*map(Doubt, count.doubtful), *unseen)


def _colour_of_stacks(pixels: Array, counts: Array) -> Array:
    """Return the usual colour of a side's first checkers, or grey if it has none on a point."""
    places = [row_and_column(place) for place in POINTS if counts[place]]
    centres = [
        (BESIDE + column + (column >= 6) + 0.5 - COLUMNS / 2, abs(row - 0.04))
        for row, column in places
    ]
    return _pixels_at(pixels, centres).mean(0) if centres else np.full(3, 128)


def _side_with_colour(pixels: Array, dice: Sequence[Thing], colours: Sequence[Array]) -> int | None:
    """Return the side whose colour the dice have, if both lie in one half."""
    if not all(die.is_among_points and die.x * dice[0].x > 0 for die in dice):
        return None
    colour = np.median(_pixels_at(pixels, [(die.x, die.y) for die in dice]), 0)
    apart = np.linalg.norm(np.array(colours) - colour, axis=1)
    return int(apart.argmin()) if apart.min() < min(_SAME_COLOUR, apart.max() / 2) else None


def _pixels_at(pixels: Array, centres: Sequence[tuple[float, float]]) -> Array:
    patches = []
    for x, y in centres:
        column, row = round((x + COLUMNS / 2) * COLUMN), round(MARGIN + y * DEPTH)
        patches.append(pixels[max(row - 6, 0) : row + 6, column - 6 : column + 6].reshape(-1, 3))
    return np.vstack(patches)
