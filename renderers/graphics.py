"""The tools of all pictures: one palette, smooth sprites, text, arrows, and PNG and GIF output.

Encoding is most of a picture's cost, and a palette image encodes several times faster than RGB.
So shapes are drawn large once, scaled down, matched to the palette, cached, and then only pasted.
"""

import io
import math
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from pathlib import Path
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

try:
    from isal.isal_zlib import compress as quick_compress
except ImportError:  # it is installed only where it has a wheel
    from zlib import compress as quick_compress

Colour = tuple[int, int, int]
Point = tuple[float, float]
Box = tuple[int, int, int, int]
Patch = tuple[Image.Image, tuple[int, int]]
"""A partly transparent image, and the place of its top left corner."""

# Multiples of 4, because Pillow matches colours at that precision and flat areas must stay exact.
FRAME = (84, 56, 40)
RECESS = (52, 36, 28)
WOOD = (172, 140, 100)
FELT = (232, 220, 192)
SLATE = (120, 148, 168)
TAN = (200, 168, 120)
WHITE = (252, 252, 248)
SILVER = (192, 192, 188)
RED = (184, 28, 36)
ROSE = (228, 116, 112)
INK = (24, 24, 28)
BLUE = (16, 72, 188)
GOLD = (252, 208, 72)
_COLOURS = (FRAME, RECESS, WOOD, FELT, SLATE, TAN, WHITE, SILVER, RED, ROSE, INK, BLUE, GOLD)
# Noto Sans Regular 2.004, cut down to Latin, Greek and Cyrillic by fontTools: pyftsubset
# --unicodes=20-52F,1E00-1FFF,2010-2027,20A0-20BF,2212 --no-hinting --layout-features=
# --name-IDs='*' --notdef-outline
_FONT = (Path(__file__).parent / "font" / "NotoSans.ttf").read_bytes()
_FRAME_MS = 1600
_TITLE_LINE = 66
_PATCH = 112  # pixels of an overlay that are blended at a time
_ONE_ARROW = Lock()  # a long one takes 7 MB while it is drawn
_SMALL_PNG = 49_000  # bytes


@cache
def _palette() -> Image.Image:
    """Return the colours, and two blends of each pair for smooth edges."""
    blends = [
        tuple((a * share + b * (3 - share)) // 3 for a, b in zip(first, second, strict=True))
        for first, second in combinations(_COLOURS, 2)
        for share in (1, 2)
    ]
    image = Image.new("P", (1, 1))
    # As bytes, since every sprite would keep its own copy of a list.
    image.putpalette(bytes(value for colour in (*_COLOURS, *blends) for value in colour))
    return image


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Load the font with the basic layout, so that every machine draws the same picture."""
    return ImageFont.truetype(io.BytesIO(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


class Pen:
    """A pen that takes the picture's coordinates, and draws on a larger image to scale down."""

    def __init__(self, box: Box, background: Colour | None, scale: int = 4) -> None:
        self._origin, self._scale = box[:2], scale
        size = ((box[2] - box[0]) * scale, (box[3] - box[1]) * scale)
        # "RGBa" has its alpha multiplied in, which spares two conversions when it is scaled.
        self._image = Image.new("RGB", size, background) if background else Image.new("RGBa", size)
        self._draw = ImageDraw.Draw(self._image)

    def _at(self, points: Sequence[Point]) -> list[Point]:
        left, top = self._origin
        return [((x - left) * self._scale, (y - top) * self._scale) for x, y in points]

    def disc(
        self,
        at: Point,
        radius: float,
        fill: Colour | None,
        rim: Colour | None = None,
        width: float = 2,
    ) -> None:
        """Draw a circle round `at`, or a ring with no `fill`. `width` is the rim's, in pixels."""
        corners = [(at[0] - radius, at[1] - radius), (at[0] + radius, at[1] + radius)]
        self._draw.ellipse(self._at(corners), fill, rim, round(width * self._scale))

    def box(self, box: Box, radius: int, fill: Colour, rim: Colour | None = None) -> None:
        """Draw a rectangle of left, top, right and bottom, with corners rounded by `radius`."""
        corners = self._at([box[:2], box[2:]])
        self._draw.rounded_rectangle(corners, radius * self._scale, fill, rim, 2 * self._scale)

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        """Draw a filled shape with no rim. Its last point joins its first."""
        self._draw.polygon(self._at(points), fill)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """Draw one stroke through the points, `width` pixels wide and rounded where it bends."""
        self._draw.line(self._at(points), colour, round(width * self._scale), joint="curve")

    def text(self, at: Point, text: str, size: int, colour: Colour) -> None:
        """Write text centred on `at`, thickened so that it stays readable on a phone."""
        self._draw.text(
            self._at([at])[0],
            text,
            colour,
            _font(size * self._scale),
            anchor="mm",
            stroke_width=round(size * self._scale / 60),
        )

    def patches(self) -> Iterator[Patch]:
        """Yield what was drawn in smooth patches, without the empty parts of the pen's box."""
        scale, (x, y) = self._scale, self._origin
        width, height = self._image.size
        across, down = (_PATCH * scale, height) if width > height else (width, _PATCH * scale)
        for left, top in product(range(0, width, across), range(0, height, down)):
            part = self._image.crop((left, top, left + across, top + down))
            if ink := part.getbbox():
                x0, y0 = (edge - edge % scale for edge in ink[:2])  # out to whole pixels
                x1, y1 = (edge + -edge % scale for edge in ink[2:])
                corner = x + (left + x0) // scale, y + (top + y0) // scale
                yield part.reduce(scale, (x0, y0, x1, y1)), corner

    def sprite(self) -> Image.Image:
        """Return what was drawn, ready to paste. The pen must have a background."""
        return _in_palette(self._image.reduce(self._scale))


def framed(width: int, height: int) -> Image.Image:
    """Make an empty picture. Its light edge sets it off from a dark theme."""
    image = Image.new("P", (width, height), _COLOURS.index(WOOD))
    image.putpalette(_palette().getpalette() or [])
    fill(image, (3, 3, width - 3, height - 3), FRAME)
    return image


def stacked(titled: Sequence[tuple[str, Image.Image]]) -> Image.Image:
    """Stack pictures of one size, each under its title. Side by side they would be too small."""
    width, height = titled[0][1].width, titled[0][1].height + _TITLE_LINE
    image = framed(width, height * len(titled))
    for place, (title, picture) in enumerate(titled):
        top = place * height
        size = next((n for n in (42, 36, 30) if text_width(title, n) < width - 24), 24)
        fill(image, (0, top, width, top + _TITLE_LINE), FELT)
        write(image, (width / 2, top + _TITLE_LINE / 2), title, size, colour=INK, on=FELT)
        image.paste(picture, (0, top + _TITLE_LINE))
    return image


def fill(image: Image.Image, box: Box, colour: Colour) -> None:
    """Paint a rectangle flat. Raises `ValueError` if the colour is not one of those named here."""
    image.paste(_COLOURS.index(colour), box)


def place(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    """Paste a sprite by its centre. Its background covers what was there."""
    image.paste(sprite, (int(centre[0] - sprite.width / 2), int(centre[1] - sprite.height / 2)))


def write(
    image: Image.Image,
    at: Point,
    text: str,
    size: int,
    *,
    colour: Colour = WHITE,
    on: Colour = FRAME,
    align: float = 0.5,
) -> None:
    """Write on a flat background. `align` is 0 for left, 0.5 for centre and 1 for right."""
    x = at[0] - align * text_width(text, size)
    for word in text.split():
        sprite = _word(word, size, colour, on)
        image.paste(sprite, (int(x), int(at[1] - sprite.height / 2)))
        x += sprite.width + size // 4


def text_width(text: str, size: int) -> int:
    """Return the pixels that `write` takes."""
    words = text.split()
    return sum(_word_width(word, size) for word in words) + size // 4 * max(len(words) - 1, 0)


@lru_cache(maxsize=2048)
def can_write(character: str) -> bool:
    """Tell whether the font has a character. For one that it lacks, it draws a box."""
    drawn, box = (bytes(_font(20).getmask(text)) for text in (character, "\uffff"))
    return character.isprintable() and drawn != box


@lru_cache(maxsize=2048)
def _word_width(word: str, size: int) -> int:
    return math.ceil(_font(size * 4).getlength(word) / 4) + 2


@lru_cache(maxsize=512)  # of about 4 KB
def _word(word: str, size: int, colour: Colour, background: Colour) -> Image.Image:
    _, top, _, bottom = _font(size).getbbox(word, anchor="mm")  # accents reach further than most
    width, height = _word_width(word, size), 2 * math.ceil(max(-top, bottom)) + 2
    pen = Pen((0, 0, width, height), background)
    pen.text((width / 2, height / 2), word, size, colour)
    return pen.sprite()


def piece(pen: Pen, centre: Point, radius: float, colour: Colour) -> None:
    """Draw a checker. Its rim and its lightness tell the sides apart without colour."""
    pen.disc(centre, radius, colour, INK)
    pen.disc(centre, radius * 0.74, None, SILVER if colour == WHITE else ROSE, 1.5)


def overlay_pen(points: Sequence[Point], margin: int) -> Pen:
    """Make a pen with no background, for drawing within `margin` of the points."""
    xs, ys = [int(x) for x, _ in points], [int(y) for _, y in points]
    return Pen((min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin), None, 2)


def overlay(image: Image.Image, patches: Iterable[Patch]) -> None:
    """Blend patches into what is already there. This is slower than pasting a sprite."""
    for patch, (x, y) in patches:
        below = image.crop((x, y, x + patch.width, y + patch.height)).convert("RGB")
        below.paste(patch, mask=patch)
        image.paste(_in_palette(below), (x, y))


def arrow(image: Image.Image, points: Sequence[Point], radius: float = 0) -> None:
    """Draw an arrow through `points`. With a `radius`, a ring shows where the piece stood."""
    with _ONE_ARROW:
        patches = _arrow(tuple(points), radius)
    overlay(image, patches)


@lru_cache(maxsize=24)  # a game shows the same move on several presses in a row
def _arrow(points: tuple[Point, ...], radius: float) -> list[Patch]:
    (x0, y0), (x1, y1) = points[-2:]
    angle = math.atan2(y1 - y0, x1 - x0)
    cos, sin = math.cos(angle), math.sin(angle)

    def behind_tip(back: float, aside: float) -> Point:
        return x1 - back * cos - aside * sin, y1 - back * sin + aside * cos

    pen = overlay_pen(points, max(int(radius) + 6, 20))
    if radius:
        pen.disc(points[0], radius, None, BLUE, 3)
    for colour, extra in ((WHITE, 2), (BLUE, 0)):
        pen.disc(points[0], 6 + extra, colour)
        pen.line([*points[:-1], behind_tip(28, 0)], colour, 7 + 2 * extra)
        barbs = [behind_tip(32 + extra, side * (13 + 1.8 * extra)) for side in (-1, 1)]
        pen.polygon([behind_tip(8 - 2 * extra, 0), *barbs], colour)
    return list(pen.patches())


def png(image: Image.Image) -> bytes:
    """Encode a palette picture as a PNG file.

    Pillow can use only zlib, which takes five times as long as ISA-L for a file 5% smaller.
    """
    # Each row starts with a zero, for "no filter". Pillow can pad only the end of a row.
    rows = b"\0" + memoryview(image.tobytes("raw", "P", image.width + 1))[:-1]
    pixels = quick_compress(rows, 1)
    if len(pixels) > _SMALL_PNG:  # here the time to send it matters more
        pixels = zlib.compress(rows, 3)
    chunks = (
        b"IHDR" + struct.pack(">2I5B", *image.size, 8, 3, 0, 0, 0),  # 8 bits a pixel, in a palette
        b"PLTE" + bytes(image.getpalette() or ()),
        b"IDAT" + pixels,
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def gif(frames: Iterator[Image.Image], count: int) -> bytes:
    """Encode a looping animation of `count` frames. The last stays longer, to mark the end."""
    output = io.BytesIO()
    durations = [_FRAME_MS] * (count - 1) + [2 * _FRAME_MS]
    next(frames).save(
        output, "GIF", save_all=True, append_images=frames, duration=durations, loop=0
    )
    return output.getvalue()


def _in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)
