"""Checkers, dice and cubes, each in a random make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from screenshots.training.paint import (
    BLACK,
    WHITE,
    Colour,
    Font,
    Painter,
    around,
    distance,
    faded,
    lightness,
    mixed,
    stamp,
)

_SIZE, _RADIUS = 96, 36  # a piece is drawn large, with room for its shadow
_Y, _X = (np.mgrid[:_SIZE, :_SIZE].astype(np.float32) - (_SIZE - 1) / 2) / _RADIUS
_R = np.hypot(_X, _Y)
_MIDDLE = _SIZE / 2
_PIPS = ["4", "26", "246", "0268", "02468", "023568"]  # places in a grid of three by three


@dataclass(frozen=True)
class Checker:
    """One side's checker."""

    colour: Colour
    outline: Colour
    sprites: Sequence[Image.Image]
    """The same checker turned several ways, if that shows."""


def checkers(
    rng: Painter,
    size: float,
    colours: Sequence[Colour],
    grounds: Sequence[Colour],
    is_plain: bool,
    do_overlap: bool,
) -> list[Checker]:
    """Make both sides' checkers, of one make. They show on each of `grounds`, and on each other."""
    make = rng.random()
    is_glass = not is_plain and rng.chance(0.12)
    shared_rim = rng.colour() if not is_plain and rng.chance(0.07) else None
    outline = rng.choice([None, None, BLACK, BLACK, rng.grey(), rng.colour()])
    sides = []
    for colour, other in (colours, colours[::-1]):
        edge = outline or mixed(colour, rng.choice([BLACK, BLACK, WHITE, other]), rng.random())
        is_hidden = min(distance(colour, ground) for ground in grounds) < 32
        if is_hidden and distance(edge, colour) < 60:
            edge = rng.ink(colour)
        elif do_overlap and distance(edge, colour) < 25:
            edge = mixed(colour, rng.ink(colour), rng.uniform(0.2, 1))
        opacity = rng.uniform(0.55, 0.9) if is_glass and rng.chance(0.6) and not is_hidden else 1
        same = Painter(int(make * 2**32))  # so that both sides get the same choices
        face = _face(same, colour, other, shared_rim, is_plain)
        sprites = _finished(same, face, edge, is_hidden or do_overlap, opacity, is_plain)
        side = round(size * _SIZE / 2 / _RADIUS)
        small = [sprite.resize((side, side), Image.Resampling.BILINEAR) for sprite in sprites]
        sides.append(Checker(colour, edge, small))
    return sides


def _face(
    rng: Painter, colour: Colour, other: Colour, rim: Colour | None, is_plain: bool
) -> list[Image.Image]:
    """Draw rings, engraving and marbling."""
    face = Image.new("RGB", (_SIZE, _SIZE), rim or colour)
    pen = ImageDraw.Draw(face)
    pen.ellipse(around(_MIDDLE, _MIDDLE, _RADIUS * rng.uniform(1.1, 1.6)), colour)
    if is_plain:
        return [face]
    for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
        shade = mixed(colour, rng.choice([BLACK, WHITE, other]), rng.uniform(0.1, 0.8))
        width = _RADIUS * rng.uniform(0.25, 1.8)
        fill = mixed(colour, shade, 0.5) if rng.chance(0.25) else None
        pen.ellipse(around(_MIDDLE, _MIDDLE, width), fill, shade, rng.randint(1, 5))
    if rng.chance(0.2):  # a dark or light ring just inside the edge, and a dot
        ink = mixed(colour, rng.ink(colour), rng.uniform(0.6, 1))
        ring = around(_MIDDLE, _MIDDLE, _RADIUS * rng.uniform(1.6, 1.9))
        pen.ellipse(ring, None, ink, rng.randint(2, 6))
        pen.ellipse(around(_MIDDLE, _MIDDLE, rng.uniform(2, 12)), ink)
    if is_engraved := rng.chance(0.12):
        mark = rng.font().mask(rng.choice("*+#@%&GXWMBH"), _RADIUS * rng.uniform(0.5, 1.2), 50)
        stamp(face, mark, _MIDDLE, _MIDDLE, mixed(colour, rng.ink(colour), rng.uniform(0.15, 0.7)))
    if rng.chance(0.12):  # cracks, or the veins of marble
        vein = mixed(colour, rng.ink(colour), rng.uniform(0.2, 0.9))
        for _ in range(rng.randint(2, 10)):
            pen.line([rng.uniform(0, _SIZE) for _ in range(6)], vein, rng.randint(1, 3))
        return [face.rotate(rng.uniform(0, 360)) for _ in range(3)]
    if rng.chance(0.22):
        strength = rng.uniform(0.15, 0.9)
        return [rng.weather(face, strength) for _ in range(3)]
    return [face, face.rotate(rng.uniform(0, 360))] if is_engraved and rng.chance(0.4) else [face]


def _finished(
    rng: Painter,
    faces: list[Image.Image],
    edge: Colour,
    needs_edge: bool,
    opacity: float,
    is_plain: bool,
) -> list[Image.Image]:
    """Light the faces, and give them an outline and a shadow."""
    light = np.zeros_like(_R) if is_plain or rng.chance(0.25) else _lighting(rng)
    has_edge, edge_width = (
        rng.chance(0.8 if is_plain else 0.55),
        rng.choice([0.035, 0.05, 0.07, 0.1, 0.14, 0.2]),
    )
    on_edge = ((_R - 1 + edge_width) * _RADIUS + 0.5).clip(0, 1) * (has_edge or needs_edge)
    inside = ((1 - _R) * _RADIUS + 0.5).clip(0, 1)
    shadow = np.zeros_like(_R)
    if not is_plain and rng.chance(0.45):
        away = np.hypot(_X - rng.uniform(-0.13, 0.13), _Y - rng.uniform(-0.05, 0.16))
        shadow = ((1 - away) / rng.uniform(0.03, 0.3) + 0.5).clip(0, 1) * rng.uniform(0.2, 0.9)
    alpha = inside * np.maximum(opacity, on_edge) + shadow * (1 - inside)
    sprites = []
    for face in faces:
        pixels = np.asarray(face, np.float32)
        pixels += (np.array(edge) - pixels) * on_edge[..., None]
        pixels += np.where(light[..., None] > 0, 255 - pixels, pixels) * light[..., None]
        layers = np.dstack([pixels * inside[..., None], 255 * alpha])
        sprites.append(Image.fromarray(layers.clip(0, 255).astype(np.uint8)))
    return sprites


def _lighting(rng: Painter) -> np.ndarray:
    """Return how much lighter or darker each pixel is, from -1 to 1."""
    angle = rng.gauss(-2, 0.8)
    towards = _X * np.cos(angle) + _Y * np.sin(angle)
    spot = np.hypot(_X - 0.5 * np.cos(angle), _Y - 0.5 * np.sin(angle))
    dish = rng.uniform(0.35, 0.75)
    effects = [
        0.4 * towards,
        -0.7 * _R**4,  # a dome
        0.9 * towards * np.clip((_R - 0.7) * 4, 0, 1),  # a bevel
        -0.6 * towards * (dish > _R) / dish,
        np.exp(-((spot / rng.uniform(0.1, 0.6)) ** 2)),  # a highlight
        0.5 * (_Y < 0) * (_R < 0.9) * (0.4 - _Y),  # gloss
        0.5 * np.sin(_R * rng.uniform(8, 20)) * towards,  # turned wood
        0.4 * np.cos(2 * np.arctan2(_Y, _X) + angle),  # brushed metal
    ]
    chosen = rng.sample(effects, rng.randint(1, 3))
    light: np.ndarray = np.sum([effect * rng.uniform(0.2, 1) for effect in chosen], 0)
    return light.clip(-0.8, 0.8)


class Block:
    """A make of die or of cube."""

    def __init__(self, rng: Painter, colour: Colour, ground: Colour, size: float) -> None:
        self._rng, self._size = rng, size
        self._ink = rng.ink(colour) if rng.chance(0.85) else rng.unlike(colour)
        self._tilt = rng.choice([0, 0, 0, 15, 45])
        self._pip, self._spread = rng.uniform(7.5, 17), rng.uniform(15, 21)
        self._blank = Image.new("RGBA", (_SIZE + 24, _SIZE + 24))
        self._middle = middle = self._blank.width / 2
        pen, corner = ImageDraw.Draw(self._blank), rng.choice([0, 4, 8, 12, 16, 22])
        if rng.chance(0.3):  # a shadow, or the sides of a solid one
            shift = rng.uniform(-14, 14), rng.uniform(2, 18)
            side = around(middle + shift[0], middle + shift[1], 2 * _RADIUS)
            pen.rounded_rectangle(side, corner, mixed(colour, BLACK, rng.uniform(0.2, 1)))
            self._blank = self._blank.filter(ImageFilter.BoxBlur(rng.choice([0, 0, 3])))
            pen = ImageDraw.Draw(self._blank)
        has_edge = distance(colour, ground) < 30 or rng.chance(0.5)
        edge = mixed(colour, self._ink, rng.uniform(0.4, 1)) if has_edge else None
        face = around(middle, middle, 2 * _RADIUS)
        pen.rounded_rectangle(face, corner, colour, edge, rng.randint(1, 6))
        if rng.chance(0.3):
            alpha = self._blank.getchannel("A")
            self._blank = rng.weather(self._blank.convert("RGB"), rng.uniform(0.1, 0.4))
            self._blank.putalpha(alpha)

    def die(self, value: int) -> Image.Image:
        """Draw it with pips."""
        sprite = self._blank.copy()
        for place in map(int, _PIPS[value - 1]):
            x, y = (self._middle + (part - 1) * self._spread for part in divmod(place, 3))
            ImageDraw.Draw(sprite).ellipse(around(x, y, self._pip), self._ink)
        return self._placed(sprite, self._rng.choice([0, 90]))

    def cube(self, text: str, font: Font, turn: int) -> Image.Image:
        """Draw it with a text, turned by so many degrees."""
        sprite = self._blank.copy()
        mask = font.mask(text, self._rng.uniform(22, 52), self._rng.uniform(50, 64))
        stamp(sprite, mask, self._middle, self._middle + self._rng.gauss(0, 2.5), self._ink)
        return self._placed(sprite, turn, tilt=0.2)

    def icon(self) -> Image.Image:
        """Draw it with a few strokes, as a button or a flag."""
        rng, sprite = self._rng, self._blank.copy()
        pen = ImageDraw.Draw(sprite)
        for _ in range(rng.randint(1, 4)):
            x, y = (self._middle + rng.uniform(-13, 13) for _ in range(2))
            box = around(x, y, rng.choice([6, 20, 40]), rng.choice([6, 24, 40]))
            pen.rectangle(box, rng.choice([None, self._ink]), self._ink, 4)
        return self._placed(sprite, 0)

    def _placed(self, sprite: Image.Image, turn: int, tilt: float = 1) -> Image.Image:
        angle = turn + self._rng.uniform(-1, 1) * self._tilt * tilt
        side = round(self._size * sprite.width / 2 / _RADIUS)
        return sprite.rotate(angle).resize((side, side), Image.Resampling.BILINEAR)


def ghosts(rng: Painter, sides: Sequence[Checker], size: float, ink: Colour) -> list[Image.Image]:
    """Draw each side's mark of where a checker was or may go: a faint one, a ring or a dot."""
    if rng.chance(0.25):
        opacity = rng.uniform(0.15, 0.35)
        return [faded(side.sprites[0], opacity) for side in sides]
    sprite = Image.new("RGBA", (_SIZE, _SIZE), (*ink, 0))
    pen = ImageDraw.Draw(sprite)
    if rng.chance(0.15):
        pen.ellipse(around(_MIDDLE, _MIDDLE, rng.uniform(14, 40)), ink)
    else:
        dash, box = rng.choice([15, 30, 30, 30, 30]), around(_MIDDLE, _MIDDLE, rng.uniform(56, 80))
        width = rng.randint(3, 6)
        for start in range(0, 360, 30):
            pen.arc(box, start, start + dash, ink, width)
    side = round(size * _SIZE / 2 / _RADIUS)
    return [sprite.resize((side, side), Image.Resampling.BILINEAR)] * 2


def side_colours(rng: Painter, is_diagram: bool, hue: float | None) -> list[Colour]:
    """Choose the two sides' colours, the lighter first."""
    if is_diagram:
        return [rng.choice([WHITE, WHITE, rng.grey(225)]), rng.choice([BLACK, rng.grey(0, 175)])]
    if rng.chance(0.35):  # they differ in hue more than in lightness
        tried = [(rng.colour(rng.random()), rng.colour()) for _ in range(25)]
        pairs = [pair for pair in tried if math.dist(*pair) > 70]
        pair = min(pairs[:8], key=lambda pair: abs(lightness(pair[0]) - lightness(pair[1])))
        return sorted(pair, key=lightness, reverse=True)
    first = rng.choice([rng.grey(215), mixed(WHITE, rng.colour(), 0.25), rng.colour(hue)])
    second = rng.unlike(first, by=rng.choice([45, 70, 110]))
    if lightness(first) > 130 and rng.chance(0.4):
        second = mixed(BLACK, rng.colour(hue), rng.uniform(0.1, 0.5))
    return sorted([first, second], key=lightness, reverse=True)
