"""Random colours, materials and lettering."""

import colorsys
import random
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
_OWN_FONT = Path(str(files("renderers") / "font" / "NotoSans.ttf"))
_GRAIN = 1100  # pixels a side
_GRAINS = 24
_WORDS = "Roll Undo Double Take Pass Done MENU Pips SCORE GAMMON BOARD Back 24/13 8/5* 0.594 10:20"


class Painter(random.Random):
    """A seeded source of random choices about how something looks."""

    def __init__(self, seed: int, fonts: Sequence[Path] = ()) -> None:
        super().__init__(seed)
        self._fonts = [None, _OWN_FONT, *fonts]

    def chance(self, probability: float) -> bool:
        """Return true with this probability."""
        return self.random() < probability

    def grey(self, darkest: int = 0, lightest: int = 255) -> Colour:
        """Choose a grey."""
        level = self.randint(darkest, lightest)
        return level, level, level

    def colour(self, hue: float | None = None) -> Colour:
        """Choose a colour, near this hue if one is given."""
        if hue is None and self.chance(0.25):
            return self.choice([BLACK, WHITE, self.grey(), self.grey(0, 60), self.grey(200)])
        hue = self.random() if hue is None else (hue + self.gauss(0, 0.025)) % 1
        shade = colorsys.hsv_to_rgb(hue, self.random(), self.uniform(0.1, 1))
        return _rounded([255 * part for part in shade])

    def unlike(self, *others: Colour, by: float = 110) -> Colour:
        """Choose a colour that stands out from these."""
        tried = []
        for _ in range(20):
            colour = self.colour()
            tried.append((min(distance(colour, other) for other in others), colour))
            if tried[-1][0] >= by:
                break
        return max(tried)[1]

    def ink(self, ground: Colour) -> Colour:
        """Choose a colour to write in."""
        plain = BLACK if lightness(ground) > 125 else WHITE
        return mixed(plain, self.colour(), self.choice([0, 0, 0.2, 0.4]))

    def grain(self, size: tuple[int, int]) -> Image.Image:
        """Choose a grey pattern, such as felt, wood or marble."""
        grain = _grain(self.randrange(_GRAINS))
        if max(size) >= _GRAIN:
            return grain.resize(size, Image.Resampling.NEAREST)
        left, top = (self.randrange(_GRAIN - side) for side in size)
        return grain.crop((left, top, left + size[0], top + size[1]))

    def weather(self, image: Image.Image, strength: float) -> Image.Image:
        """Lay a grain over an image."""
        grain = self.grain(image.size).point(lambda level: round(128 + (level - 128) * strength))
        return ImageChops.add(image, grain.convert("RGB"), offset=-128)

    def font(self) -> "Font":
        """Choose a typeface, a weight and a width."""
        width = self.choice([1, 1, 1, self.uniform(0.7, 1.15)])
        return Font(self.choice(self._fonts), self.choice([0, 0, 0, 1, 2]), width)

    def word(self) -> str:
        """Choose a word or a number, as programs show them."""
        return self.choice([self.choice(_WORDS.split()), str(self.randrange(200))])


class Font:
    """A way to write."""

    def __init__(self, path: Path | None, boldness: int, width: float) -> None:
        self._face, self._width = (path, boldness), width

    def mask(self, text: str, height: float, widest: float = 999) -> Image.Image:
        """Draw a text as a mask of this height. A wider one is squeezed, and then shrunk."""
        mask = _lettering(text, *self._face)
        width = mask.width * height / mask.height * self._width
        height *= min(1, 1.25 * widest / width)
        size = max(1, round(min(width, widest))), max(1, round(height))
        return mask.resize(size, Image.Resampling.BILINEAR)


def stamp(
    image: Image.Image, sprite: Image.Image, x: float, y: float, ink: Colour | None = None
) -> None:
    """Paste a sprite by its centre, or paint through a mask in `ink`."""
    corner = round(x - sprite.width / 2), round(y - sprite.height / 2)
    if ink:
        image.paste((*ink, 255)[: len(image.mode)], corner, sprite)
    else:
        image.paste(sprite, corner, sprite)


def faded(sprite: Image.Image, opacity: float) -> Image.Image:
    """Return a sprite that lets more of its background through."""
    sprite = sprite.copy()
    sprite.putalpha(sprite.getchannel("A").point(lambda level: round(level * opacity)))
    return sprite


def around(
    x: float, y: float, width: float, height: float | None = None
) -> tuple[int, int, int, int]:
    """Return the box with this centre and size."""
    height = height or width
    return round(x - width / 2), round(y - height / 2), round(x + width / 2), round(y + height / 2)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Mix a share of the other colour in."""
    return _rounded([a + (b - a) * share for a, b in zip(colour, other, strict=True)])


def lightness(colour: Colour) -> float:
    """Return how light a colour looks, from 0 to 255."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def distance(colour: Colour, other: Colour) -> float:
    """Measure how unlike two colours are. Lightness counts most, since JPEG blurs the rest."""
    tint = max(abs(a - b) for a, b in zip(colour, other, strict=True))
    return abs(lightness(colour) - lightness(other)) * 0.6 + tint * 0.4


def _rounded(parts: Sequence[float]) -> Colour:
    return round(parts[0]), round(parts[1]), round(parts[2])


@lru_cache(maxsize=20_000)
def _lettering(text: str, path: Path | None, boldness: int) -> Image.Image:
    mask = Image.new("L", (48 * len(text) + 20, 130))
    ImageDraw.Draw(mask).text((10, 4), text, 255, _typeface(path), stroke_width=boldness)
    return mask.crop(mask.getbbox())


@cache
def _typeface(path: Path | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(path, 44) if path else ImageFont.load_default(44)


@cache
def _grain(seed: int) -> Image.Image:
    """Add up noise of several sizes, drawn out in one direction for wood."""
    rng = np.random.default_rng(seed)
    stretch = [(1, 1), (1, 14), (14, 1), (1, 1)][seed % 4]
    total = np.zeros((_GRAIN, _GRAIN), np.float32)
    for size in rng.choice([1.5, 2, 3, 5, 9, 20, 60, 250], 3):
        shape = [int(_GRAIN / size / part) + 2 for part in stretch]
        noise = Image.fromarray(rng.standard_normal(shape, np.float32))
        total += np.asarray(noise.resize((_GRAIN, _GRAIN), Image.Resampling.BICUBIC))
    if seed % 8 == 3:  # veins
        total = 1 - 2 * np.abs(total)
    return Image.fromarray((128 + 45 * total).clip(0, 255).astype(np.uint8))
