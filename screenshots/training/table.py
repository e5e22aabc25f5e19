"""An empty board in a random style, on a screen with other things on it."""

from PIL import Image, ImageDraw

from screenshots.training.paint import (
    BLACK,
    WHITE,
    Box,
    Colour,
    Painter,
    around,
    distance,
    mixed,
    stamp,
)

UNIT = 36  # pixels from one point to the next
_BESIDE, _ABOVE = 4.2 * UNIT, 1.8 * UNIT  # how much screen there is round the points


class Table:
    """A board without pieces: its measures in pixels, its colours and its image."""

    def __init__(self, rng: Painter) -> None:
        self._rng = rng
        self._measure()
        self._choose_colours()
        self.font = rng.font()
        size = round(self.right + _BESIDE), round(self.bottom + _ABOVE)
        self.image = Image.new("RGB", size, self._screen)
        clutter(rng, self.image, self._screen, rng.choice([0, 4, 12, 25]))
        self._draw_frame()
        self._draw_points()
        if not self.is_diagram and rng.chance(0.5):
            self.image = rng.weather(self.image, rng.uniform(0.05, 0.45))
        self._draw_fittings()

    def x(self, column: int) -> float:
        """Return the middle of one of the twelve columns."""
        return self.left + (column + 0.5) * UNIT + self.bar * (column >= 6)

    def y(self, row: int, depth: float = 0) -> float:
        """Return a place so far from the top edge, or for row 1 from the bottom edge."""
        return self.bottom - depth if row else self.top + depth

    def beside(self, is_right: bool, away: float) -> float:
        """Return a place so far outside the points."""
        return self.right + away if is_right else self.left - away

    def _measure(self) -> None:
        rng = self._rng
        share = rng.choice([rng.uniform(0.9, 1.02), rng.uniform(0.8, 1), rng.uniform(0.55, 1)])
        self.checker = UNIT * share
        depth = rng.uniform(10, 13.5) if rng.chance(0.85) else rng.uniform(13, 23)
        self.height = self.checker * depth
        self.bar = UNIT * rng.choice([1, rng.uniform(0.8, 1.4), rng.uniform(0.3, 2.3)])
        self.left, self.top = _BESIDE, _ABOVE
        self.right, self.bottom = self.left + 12 * UNIT + self.bar, self.top + self.height
        self.middle = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        self.tray = self.checker * rng.uniform(0.9, 1.25)
        self.tray_away = self.tray / 2 + UNIT * rng.choice([0.1, 0.3, rng.uniform(0, 1.1)])

    def _choose_colours(self) -> None:
        rng = self._rng
        self.is_diagram = rng.chance(0.18)
        self.hue = rng.choice([None, None, 0.08, rng.random()])  # 0.08 is wood
        if self.is_diagram:
            self.felt = rng.choice([WHITE, WHITE, WHITE, rng.grey(225), rng.grey(0, 60)])
            self.points = [rng.choice([self.felt, self.felt, rng.grey()]), rng.grey(40, 225)]
            self.frame = rng.choice([self.felt, self.felt, rng.grey()])
        else:
            self.felt = rng.colour(self.hue)
            faintness = rng.choice([1, 1, rng.uniform(0.25, 0.8)])
            self.points = [mixed(self.felt, rng.colour(self.hue), faintness) for _ in range(2)]
            frames = [rng.colour(self.hue), rng.colour(), rng.colour(0.08)]
            self.frame = self.felt if rng.chance(0.15) else rng.choice(frames)
        rng.shuffle(self.points)
        self._screen = rng.choice([self.frame, WHITE, rng.colour(), rng.colour()])
        self.bar_colour = rng.choice([self.frame] * 3 + [self.felt, rng.colour(self.hue)])
        self.tray_colour = rng.choice([self.felt, self.frame, mixed(self.frame, BLACK, 0.5)])
        self._line = rng.ink(self.felt) if self.is_diagram or rng.chance(0.25) else None

    def _draw_frame(self) -> None:
        rng, pen = self._rng, ImageDraw.Draw(self.image)
        rim, lip = UNIT * rng.uniform(0.05, 0.9), rng.choice([0, 0, 0, rng.uniform(0, 6)])
        wide = self.tray_away + self.tray / 2 + rim / 2
        left, right = (rng.choice([wide, wide, wide, rim]) for _ in range(2))
        outer = self.left - left, self.top - rim, self.right + right, self.bottom + rim
        line, width = self._line, rng.choice([1, 1, 2, 3, 4])
        pen.rounded_rectangle(outer, rng.choice([0, 0, 8, 16]), self.frame, line, width)
        pen.rectangle(around(*self.middle, self.bar, self.height), self.bar_colour)
        for start in (self.left, self.right - 6 * UNIT):
            half = start - lip, self.top, start + 6 * UNIT + lip, self.bottom
            self._sink(half, self.felt, width)
        depth = self.height * rng.uniform(0.36, 0.5)
        for is_right in (False, True):
            if (right if is_right else left) == wide and rng.chance(0.75):
                x = self.beside(is_right, self.tray_away)
                for row in (0, 1):
                    tray = around(x, self.y(row, depth / 2), self.tray, depth)
                    self._sink(tray, self.tray_colour, width)

    def _sink(self, box: Box, colour: Colour, width: int) -> None:
        pen = ImageDraw.Draw(self.image)
        edge = self._line or mixed(self.frame, BLACK if width % 2 else WHITE, 0.15 * (width - 1))
        pen.rectangle((box[0] - width, box[1] - width, box[2] + width, box[3] + width), edge)
        pen.rectangle(box, colour)

    def _draw_points(self) -> None:
        rng = self._rng
        length = self.height * rng.choice([rng.uniform(0.36, 0.46), rng.uniform(0.26, 0.5)])
        width = UNIT * rng.choice([1, 1, rng.uniform(0.72, 1)])
        is_faint = min(distance(colour, self.felt) for colour in self.points) < 7
        line = self._line or (rng.ink(self.felt) if is_faint else None)
        make = rng.randrange(2**32)
        sprites = [
            _point(Painter(make), width, length, colour, line, index == 1)
            for index, colour in enumerate(self.points)
        ]
        shift = rng.chance(0.9)
        for row in (0, 1):
            for column in range(12):
                stamp(
                    self.image, sprites[(column + row * shift) % 2], *self._at(row, column, length)
                )
            sprites = [sprite.transpose(Image.Transpose.FLIP_TOP_BOTTOM) for sprite in sprites]

    def _at(self, row: int, column: int, length: float) -> tuple[float, float]:
        return self.x(column), self.y(row, length / 2)

    def _draw_fittings(self) -> None:
        """Draw the points' numbers, hinges, pip counts and a logo."""
        rng, pen = self._rng, ImageDraw.Draw(self.image)
        x, y = self.middle
        if rng.chance(0.7):
            height, ink = UNIT * rng.uniform(0.2, 0.55), rng.ink(self.frame)
            away = height / 2 + UNIT * rng.uniform(0.05, 0.3)
            numbers = rng.choice([range(1, 25), range(24, 0, -1), [*range(13, 25), *range(1, 13)]])
            for index, number in enumerate(numbers):
                mask = self.font.mask(str(number), height, UNIT * 0.9)
                stamp(self.image, mask, self.x(index % 12), self.y(index // 12, -away), ink)
        if rng.chance(0.35):
            pen.line(
                (x, self.top, x, self.bottom), mixed(self.frame, BLACK, 0.6), rng.randint(1, 3)
            )
        away, hinge = self.height * rng.uniform(0.15, 0.48), rng.colour()
        size = UNIT * rng.uniform(0.25, 0.8), UNIT * rng.uniform(0.6, 1.9)
        fitting, ink = (
            rng.choice(["hinge", "pips", "pips", "box", "", ""]),
            rng.ink(self.bar_colour),
        )
        for level in (y - away, y + away):
            if fitting == "hinge":
                pen.rectangle(around(x, level, *size), hinge, mixed(hinge, BLACK, 0.5))
                pen.line((x, level - size[1] / 2, x, level + size[1] / 2), mixed(hinge, BLACK, 0.4))
            elif fitting:
                if fitting == "box":
                    pen.rectangle(around(x, level, UNIT * 1.2, UNIT * 0.6), self.bar_colour, ink)
                mask = self.font.mask(str(rng.randint(0, 199)), size[0] * 0.4 + 7, UNIT * 1.2)
                stamp(self.image, mask, x, level, ink)
        if rng.chance(0.35):
            words = rng.choice(["", "\n"]).join(rng.word() + rng.word() for _ in range(2))
            logo = rng.font().mask(words, UNIT * rng.uniform(0.4, 1.4), 5 * UNIT)
            ink = mixed(self.felt, rng.colour(), rng.uniform(0.2, 1))
            for column in (2.5, 8.5):
                stamp(self.image, logo, self.x(int(column)) + UNIT / 2, y, ink)
                if logo.width < 4 * UNIT:
                    disc = around(self.x(int(column)) - logo.width / 2, y, logo.height * 1.2)
                    pen.ellipse(disc, None, ink, 3)


def _point(
    rng: Painter, width: float, length: float, colour: Colour, line: Colour | None, may_hatch: bool
) -> Image.Image:
    """Draw a point of the top row."""
    sprite = Image.new("RGBA", (round(width), round(length)), (*colour, 0))
    bulge = rng.choice([1] * 8 + [rng.uniform(0.5, 1.3)] * 2)
    tip = rng.choice([0] * 7 + [rng.uniform(0.05, 0.25)])
    scallop = width / 2 * rng.chance(0.1)
    edge = []
    for step in range(25):
        down = length * (step / 24) ** 1.5
        half = width / 2 * (tip + (1 - tip) * (1 - down / length) ** bulge)
        if down < scallop:
            half = min(half, (scallop**2 - (scallop - down) ** 2) ** 0.5)
        edge.append((half, down))
    shape = [(width / 2 + half, y) for half, y in edge]
    shape += [(width / 2 - half, y) for half, y in reversed(edge)]
    pen = ImageDraw.Draw(sprite)
    pen.polygon(shape, colour)
    shade = mixed(colour, rng.choice([BLACK, WHITE, rng.colour()]), rng.uniform(0.15, 0.7))
    if rng.chance(0.12):  # an inlay
        pen.polygon([(width * 0.25, 0), (width * 0.75, 0), (width / 2, length * 0.65)], shade)
    elif rng.chance(0.08):  # two-tone
        pen.polygon([(width / 2, 0), *shape[:25]], shade)
    elif rng.chance(0.35 if line else 0.03) and may_hatch:  # as in print
        shape_only, slant, step = (
            sprite.getchannel("A"),
            rng.choice([0, 0, 1, -1]),
            rng.randint(3, 7),
        )
        for y in range(-UNIT, sprite.height + UNIT, step):
            pen.line((0, y, width, y + slant * width), line or shade, 1 + step // 5)
        sprite.putalpha(shape_only)
    if line or rng.chance(0.15):
        pen.line(shape, line or shade, rng.choice([1, 1, 2]))
    if rng.chance(0.18):  # it fades towards one end
        fade = Image.linear_gradient("L").rotate(rng.choice([0, 180, 180])).resize(sprite.size)
        faint = sprite.getchannel("A").point(lambda level: level // 3)
        sprite.putalpha(Image.composite(sprite.getchannel("A"), faint, fade))
    return sprite


def clutter(rng: Painter, image: Image.Image, ground: Colour, things: int) -> None:
    """Scatter what else a screen shows: panels, buttons, text, icons and patterns."""
    pen, font = ImageDraw.Draw(image), rng.font()
    for _ in range(things):
        x, y = rng.uniform(0, image.width), rng.uniform(0, image.height)
        size, colour, kind = UNIT * rng.uniform(0.4, 1.6), rng.colour(), rng.random()
        if kind < 0.2:
            pen.rectangle(around(x, y, size * rng.uniform(1, 9), size * rng.uniform(1, 9)), colour)
        elif kind < 0.45:
            button(rng, image, x, y)
        elif kind < 0.75:
            for line in range(rng.randint(1, 6)):
                mask = font.mask(rng.word(), size / 2)
                stamp(image, mask, x, y + line * size * 0.8, rng.ink(ground))
        elif kind < 0.85:  # a portrait, or an icon
            pen.ellipse(around(x, y, size * 1.4), colour, rng.colour(), 3)
            pen.regular_polygon((x, y, size / 2), rng.randint(3, 6), 0, rng.colour())
        else:
            sides, rows = rng.choice([3, 4, 20]), rng.choice([1, 1, 8])
            for index in range(rng.randint(2, 10) * rows):
                place = x + index // rows * size, y + index % rows * size, size * 0.6
                if rows == 1 or (index // rows + index) % 2:
                    pen.regular_polygon(place, sides, 0, colour)


def button(rng: Painter, image: Image.Image, x: float, y: float) -> None:
    """Draw a button with a word on it."""
    colour, height = rng.colour(), UNIT * rng.uniform(0.5, 1.1)
    box = around(x, y, height * rng.uniform(1.7, 3), height)
    edge = rng.choice([None, rng.colour()])
    ImageDraw.Draw(image).rounded_rectangle(box, int(height * rng.uniform(0, 0.45)), colour, edge)
    stamp(image, rng.font().mask(rng.word(), height * 0.45, height * 1.6), x, y, rng.ink(colour))
