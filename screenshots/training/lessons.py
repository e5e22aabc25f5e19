"""Scenes as the networks see them, each with the answers that they should give."""

import math

import numpy as np
from PIL import Image, ImageDraw

from games.backgammon.board import POINTS
from screenshots.grid import OUTSIDE, Grid, mapped, warped
from screenshots.networks import (
    LOCATOR_CELL,
    NUMBERS,
    READER_CELL,
    Array,
    Kind,
    as_input,
    row_and_column,
)
from screenshots.training.paint import Painter, around, stamp
from screenshots.training.scenes import Scene
from screenshots.training.table import clutter

Lesson = dict[str, Array]

EITHER = -1  # an answer that is not marked
MOST_ON_THE_BAR = 8
_CROP = (192, 144)
_SPACINGS = (7.5, 20)  # pixels between points, as the locator must know them


def locator_lesson(rng: Painter, scene: Scene) -> Lesson:
    """Cut out a piece of the scene, at any size and in some perspective."""
    image, bases = scene.image, scene.bases
    spacing = bases[0, 1, 0] - bases[0, 0, 0]
    if rng.chance(0.45):
        image, bases = _on_a_phone(rng, image, bases, spacing)
    is_seen = np.ones((2, 12), bool)
    if rng.chance(0.2):  # part of the board is cut off
        axis = rng.randrange(2)
        cut, after = round(rng.uniform(0.05, 0.95) * image.size[axis]), rng.chance(0.5)
        box = [0, 0, *image.size]
        box[axis + 2 * (not after)] = cut
        image = image.copy()
        image.paste(OUTSIDE, (box[0], box[1], box[2], box[3]))
        is_seen = (cut - bases[..., axis]) * (1 if after else -1) > -0.2 * spacing * axis
    if rng.chance(0.12):  # a board on its side is found by turning the image
        image, is_seen = image.transpose(Image.Transpose.TRANSPOSE), is_seen & False
    elif rng.chance(0.05):
        image, is_seen = Image.new("RGB", image.size, ground := rng.colour()), is_seen & False
        clutter(rng, image, ground, 50)

    scale = math.exp(rng.uniform(*map(math.log, _SPACINGS))) / spacing
    small = image.resize([round(side * scale) for side in image.size], Image.Resampling.HAMMING)
    bases = bases * small.size / image.size
    centre = rng.choice(rng.choice(list(bases))) + [rng.gauss(0, side / 4) for side in _CROP]
    if not is_seen.any():
        centre = np.array([rng.uniform(0, side) for side in small.size])
    to_small = _shifted(centre.round()) @ _view(rng) @ _shifted(-np.array(_CROP) / 2)
    bases = mapped(np.linalg.inv(to_small), bases)
    pixels = _recoloured(rng, np.asarray(warped(small, to_small, _CROP)))
    return {"image": as_input(pixels), **_base_answers(bases, is_seen)}


def _on_a_phone(
    rng: Painter, image: Image.Image, bases: Array, spacing: float
) -> tuple[Image.Image, Array]:
    """Dim the board, and press panels, buttons and headings against its top and its bottom."""
    room, rim = round(3 * spacing), spacing * rng.uniform(0, 0.6)
    top, bottom = (
        max(round(bases[0, 0, 1] - rim), 0),
        min(round(bases[1, 0, 1] + rim), image.height),
    )
    board = image.crop((0, top, image.width, bottom))
    board = Image.blend(board, Image.new("RGB", board.size, rng.grey()), rng.choice([0, 0.3, 0.5]))
    ground = rng.choice([rng.grey(225), rng.grey(0, 40), rng.colour()])
    screen = Image.new("RGB", (board.width, board.height + 2 * room), ground)
    for edge, away in ((room, -1), (room + board.height, 1)):
        for share in (0.28, 0.72):
            x, y, under = share * screen.width, edge + away * spacing * rng.uniform(0.5, 1), ground
            if rng.chance(0.5):
                under, size = rng.colour(), spacing * rng.uniform(1, 3)
                screen.paste(under, around(x, edge + away * size / 2, screen.width * 0.44, size))
            if rng.chance(0.4):
                under, pill = rng.colour(), around(x, y, 5 * spacing, spacing * rng.uniform(0.5, 1))
                ImageDraw.Draw(screen).rounded_rectangle(pill, 5, under)
            words = rng.font().mask(rng.word(), spacing * rng.uniform(0.4, 1))
            for step in range(rng.randrange(4)):
                stamp(screen, words, x + (step - 1) * words.width * 1.2, y, rng.ink(under))
    screen.paste(board, (0, room))
    return screen, bases + np.array([0, room - top])


def _shifted(by: Array) -> Array:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])


def _view(rng: Painter) -> Array:
    """Choose a mirroring, and sometimes the slant of a 3D view or a photo."""
    view = np.diag([rng.choice([1.0, -1.0]), 1, 1])
    if rng.chance(0.2):
        view[0, 1], view[1, 0] = rng.gauss(0, 0.12), rng.gauss(0, 0.04)
        view[2, :2] = rng.gauss(0, 0.0003), rng.gauss(0, 0.0008)
    return view


def _base_answers(bases: Array, is_seen: Array) -> Lesson:
    rows, columns = _CROP[1] // LOCATOR_CELL, _CROP[0] // LOCATOR_CELL
    cells = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1) + 0.5
    found, details = np.zeros((rows, columns, 2)), np.zeros((rows, columns, 3))
    for row in (0, 1):
        if not is_seen[row].any():
            continue
        spacings = np.linalg.norm(np.diff(bases[row].reshape(2, 6, 2), axis=1), axis=-1).mean(1)
        ways = bases[row, is_seen[row]] / LOCATOR_CELL - cells[:, :, None]
        distances = np.hypot(ways[..., 0], ways[..., 1])
        nearest, distance = distances.argmin(-1), distances.min(-1)
        reach = max(0.75, spacings.mean() / LOCATOR_CELL / 4)
        is_near = distance < reach + 0.6
        found[..., row] = np.select([distance < reach, is_near], [1, EITHER])
        way = np.take_along_axis(ways, nearest[..., None, None], 2)[:, :, 0]
        spacing = np.repeat(spacings, 6)[is_seen[row]][nearest]
        details[is_near] = np.dstack([way, np.log(spacing)])[is_near]
    return {"found": found.astype(np.float32), "details": details.astype(np.float32)}


def reader_lesson(rng: Painter, scene: Scene) -> Lesson:
    """Straighten the scene along a grid that is a little off, as the locator's may be."""
    error = rng.choice([0.03, 0.05, 0.1]) * (scene.bases[0, 1, 0] - scene.bases[0, 0, 0])
    errors = np.array([rng.gauss(0, error) for _ in range(8)]).reshape(2, 2, 2) * (0.7, 1.3)
    grid = Grid.through(scene.bases + np.repeat(errors, 6, 1))
    pixels = grid.straightened(scene.image)

    stacks = np.zeros((2, 14, 2), np.int64)  # the side and the count
    for place in POINTS:
        row, column = row_and_column(place)
        light, dark = (side[place] for side in scene.counts)
        stacks[row, column + 1] = dark > 0, light + dark
    for (row, is_right), stack in scene.trays.items():
        stacks[row, -1 if is_right else 0] = stack

    rows, columns = np.array(pixels.shape[:2]) // READER_CELL[::-1]
    found = np.zeros((rows, columns, len(Kind)), np.float32)
    numbers = np.full((rows, columns), EITHER)
    bar = np.full((MOST_ON_THE_BAR, 3), EITHER)  # each checker's row, column and side
    places = grid.in_straightened(np.array([(it.x, it.y) for it in scene.things]).reshape(-1, 2))
    across = abs((np.arange(columns) + 0.5) * READER_CELL[0] - places[:, :1])
    down = abs((np.arange(rows) + 0.5) * READER_CELL[1] - places[:, 1:])
    for thing, dx, dy in zip(scene.things, across, down, strict=True):
        sure, unsure = (2.5, 4.5) if thing.kind is Kind.CHECKER else (4.5, 7.5)
        near, at = np.ix_(dy < unsure, dx < 7.5), np.ix_(dy < sure, dx < 4.5)
        marks = found[..., thing.kind]
        marks[near] = np.where(marks[near] == 1, 1, EITHER)
        marks[at], numbers[near] = 1, NUMBERS.index(thing.number)
        if thing.side is not None and not np.isnan(dx).any():
            bar[bar[:, 2].argmin()] = dy.argmin(), dx.argmin(), thing.side
    image = as_input(_recoloured(rng, pixels))
    return {"image": image, "found": found, "numbers": numbers, "stacks": stacks, "bar": bar}


def _recoloured(rng: Painter, pixels: Array) -> Array:
    if rng.chance(0.5):
        pixels = pixels[..., rng.sample(range(3), 3)]
    return 255 - pixels if rng.chance(0.1) else pixels
