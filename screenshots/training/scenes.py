"""The generator: a screenshot of given checkers in a random style, with the truth about it."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from games.backgammon.board import BAR, OFF, POINTS
from screenshots.networks import Array, Kind, row_and_column
from screenshots.training import pieces
from screenshots.training.paint import BLACK, WHITE, Painter, around, faded, mixed, stamp
from screenshots.training.table import UNIT, Table, button

Counts = Sequence[Sequence[int]]
"""How many checkers the lighter side and the darker one have at each `Place`."""

_CUBE = (1, 2, 4, 8, 16, 32, 64)
_USUAL_COUNTS = [24, 22, 13, 9, 9, 5.5, 4, 4, 3.5, 2.2, 2, 1.6, 1.4, 1.2, 1.2]  # for 1 to 15


@dataclass(frozen=True)
class Thing:
    """A checker, a die or a numbered box, by its centre."""

    kind: Kind
    x: float
    y: float
    number: int
    side: int | None = None
    """For a checker on the bar: 0 for the lighter side, and 1 for the darker."""


@dataclass(frozen=True)
class Scene:
    """A made-up screenshot. Places are in its pixels."""

    image: Image.Image
    bases: Array
    """The middle of each point's base, by row and column."""
    counts: Counts
    trays: dict[tuple[int, bool], tuple[int, int]]
    """The side and the count in each tray that has checkers, by its row and whether it is right."""
    things: Sequence[Thing]


def random_counts(rng: Painter) -> Counts:
    """Choose stacks by no rule of the game, so that a network can only learn to look."""
    counts = [[0] * (BAR + 1) for _ in range(2)]
    crowd = rng.uniform(0.2, 0.8)
    for place in POINTS:
        if rng.chance(crowd):
            rng.choice(counts)[place] = rng.choices(range(1, 16), _USUAL_COUNTS)[0]
    for side in counts:
        side[BAR] = rng.choices(range(8), [40, 28, 16, 8, 4, 2, 1, 1])[0]
        side[OFF] = rng.choice([0, rng.randint(1, 15)])
    return counts


def draw_scene(rng: Painter, counts: Counts) -> Scene:
    """Draw these checkers, with random dice, a cube and marks of moves."""
    drawing = _Drawing(rng)
    table = drawing.table
    drawing.draw_surroundings()
    drawing.draw_points(counts)
    trays = drawing.draw_trays(counts)
    drawing.draw_bar(counts)
    drawing.draw_arrows()
    drawing.draw_cube()
    drawing.draw_dice()

    left, top, right, bottom = _cropped(rng, table) if not trays else (0, 0, *table.image.size)
    scale = rng.choice([rng.uniform(15, 24), rng.uniform(20, 30), 30]) / UNIT
    size = round((right - left) * scale), round((bottom - top) * scale)
    image = table.image.resize(size, Image.Resampling.HAMMING, (left, top, right, bottom))
    if rng.chance(0.08):
        image = image.filter(ImageFilter.BoxBlur(rng.uniform(0.2, 0.7)))
    file = io.BytesIO()
    quality, subsampling = rng.choice([(95, 0), (rng.randint(45, 90), 2)])
    image.save(file, "JPEG", quality=quality, subsampling=subsampling)

    across, down = size[0] / (right - left), size[1] / (bottom - top)
    bases = np.array([[(table.x(column), table.y(row)) for column in range(12)] for row in (0, 1)])
    things = [
        Thing(it.kind, (it.x - left) * across, (it.y - top) * down, it.number, it.side)
        for it in drawing.things
        if left < it.x < right
    ]
    image = Image.open(file).convert("RGB")
    return Scene(image, (bases - (left, top)) * (across, down), counts, trays, things)


def _cropped(rng: Painter, table: Table) -> tuple[float, float, float, float]:
    """Choose how closely the screenshot is cut round the points."""
    across = rng.choice([4, 4, 2.4, rng.uniform(0, 0.3)]) * UNIT
    down = rng.choice([1.7, rng.uniform(0, 1), rng.uniform(0, 0.2)]) * UNIT
    return table.left - across, table.top - down, table.right + across, table.bottom + down


class _Drawing:
    """A table as its pieces are put on it."""

    def __init__(self, rng: Painter) -> None:
        self.table = table = Table(rng)
        self.things: list[Thing] = []
        self._rng, self._image, self._size = rng, table.image, table.checker
        self._pen = ImageDraw.Draw(table.image, "RGBA")
        self._taken: list[tuple[float, float]] = []
        self._ghost_places: list[tuple[float, float]] = []
        self._ends: list[tuple[float, float]] = []  # where an arrow may start or end
        colours = pieces.side_colours(rng, table.is_diagram, table.hue)
        grounds = [table.felt, *table.points, table.bar_colour]
        is_plain = table.is_diagram or rng.chance(0.12)
        self._tall = rng.choice(["number"] * 7 + ["squeezed", "squeezed", "layered", "running on"])
        do_overlap = self._tall != "number"
        self._sides = pieces.checkers(rng, self._size, colours, grounds, is_plain, do_overlap)
        self._arrow_colour = rng.unlike(table.felt, by=60)
        self._ghosts = pieces.ghosts(rng, self._sides, self._size, self._arrow_colour)
        self._ghosts_share = rng.choice([0, 0, 0.14])
        self._turn = 90 * rng.chance(0.12)  # of all numbers, as on a board that lay sideways

        self._pitch = self._size * rng.choice([1, 1, rng.uniform(0.98, 1.08), rng.uniform(0.82, 1)])
        self._pitch = min(self._pitch, table.height / 10)
        self._first = self._size * rng.choice([0.5, 0.5, rng.uniform(0.45, 0.65)])
        self._most = int((table.height / 2 - self._first + self._size * 0.6) / self._pitch)
        self._most = min(max(self._most, 4), rng.choice([5, 5, 5, 5, 5, 5, 4, 6, 8]))
        if self._tall == "squeezed" and rng.chance(0.25):
            self._most = rng.choice([3, 4])
        self._numbers_all, self._is_uneven = rng.chance(0.04), rng.chance(0.2)
        self._wobble = rng.choice([0] * 7 + [0.04]) * UNIT
        self._font, self._numbered = rng.font(), rng.choice([-1, -1, -1, -1, 0])
        self._number_height = self._size * rng.uniform(0.24, 0.58)
        self._plate = rng.choice([rng.grey(170), rng.colour()]) if rng.chance(0.22) else None
        self._inks = [rng.ink(self._plate or side.colour) for side in self._sides]

    def draw_points(self, counts: Counts) -> None:
        rng, table = self._rng, self.table
        stacks = {
            row_and_column(place): (int(counts[1][place] > 0), counts[0][place] + counts[1][place])
            for place in POINTS
        }
        marks, glow = rng.choice([0, 0, 0, 0.15]), rng.colour()
        for (row, column), (side, count) in stacks.items():
            x, facing = table.x(column), stacks[1 - row, column][1]
            if rng.chance(marks / 2):  # a point that can be moved to
                base, tip = table.y(row), table.y(row, table.height * 0.4)
                shape = [(x - UNIT / 2, base), (x + UNIT / 2, base), (x, tip)]
                self._pen.polygon(shape, (*glow, rng.randint(60, 220)), glow)
            steps, is_numbered = self._steps(count, facing)
            levels = [table.y(row, self._first + step * self._pitch) for step in steps]
            self._stack(side, x, levels, count if is_numbered else None)
            if levels:
                self._ends.append((x, levels[-1]))
                if rng.chance(marks):  # a checker that can be moved
                    ring = around(x, levels[-1], self._size * rng.uniform(0.95, 1.2))
                    tint = (*glow, rng.choice([0, 0, 50]))
                    self._pen.ellipse(ring, tint, glow, rng.randint(2, 4))
            free = [table.y(row, self._first + step * self._pitch) for step in range(count, 5)]
            self._haunt(side if count else rng.randrange(2), x, free)

    def _haunt(self, side: int, x: float, free: Sequence[float]) -> None:
        """Note the next free place on a stack for arrows, and perhaps draw ghosts from there on."""
        if free and self._rng.chance(self._ghosts_share):
            for y in free[: self._rng.choice([1, 1, 1, 1, 2, 2, 3])]:
                stamp(self._image, self._ghosts[side], x, y)
                self._ghost_places.append((x, y))
        elif free:
            self._ends.append((x, free[0]))

    def _steps(self, count: int, facing: int) -> tuple[Sequence[float], bool]:
        """Return how many checkers from the edge each one lies, and if they need a number."""
        most, room = self._most, self.table.height / self._pitch
        if count <= most:
            return range(count), self._numbers_all and count > 1
        if self._tall == "number":
            return range(most), True
        if self._tall == "layered":
            layers = [step + layer / 2 for layer in range(most) for step in range(most - layer)]
            if count <= len(layers):
                return layers[:count], False
        free = room / 2 if facing > most else min(room * 0.66, room - facing - 0.7)
        if self._tall == "running on" and count <= free:
            return range(count), False
        if self._is_uneven and count < 2 * most:  # only the last ones overlap
            whole = 2 * most - 1 - count
            return [min(step, (step + whole - 1) / 2) for step in range(count)], False
        return [step * (most - 1) / (count - 1) for step in range(count)], False

    def _stack(
        self, side: int, x: float, levels: Sequence[float], number: int | None, on_bar: bool = False
    ) -> None:
        rng = self._rng
        for index, y in enumerate(levels):
            at = x + rng.gauss(0, self._wobble), y
            stamp(self._image, rng.choice(self._sides[side].sprites), *at)
            self._taken.append(at)
            shown = number if number and index == self._numbered % len(levels) else 1
            self.things.append(Thing(Kind.CHECKER, *at, shown, side if on_bar else None))
        if number:
            self._write(side, number, x, levels[self._numbered])

    def _write(self, side: int, number: int, x: float, y: float) -> None:
        if self._plate:
            plate, corner = around(x, y, self._size * 0.68), self._plate[0] % 2 * self._size // 3
            self._pen.rounded_rectangle(plate, corner, self._plate, mixed(self._plate, BLACK, 0.5))
        elif self._rng.chance(0.6):  # it replaces the checker's pattern
            self._pen.ellipse(around(x, y, self._size * 0.7), self._sides[side].colour)
        height = min(self._number_height, self._size * 0.45) if self._plate else self._number_height
        mask = self._font.mask(str(number), height, self._size * (0.6 if self._plate else 0.75))
        stamp(self._image, mask.rotate(self._turn, expand=True), x, y, self._inks[side])

    def draw_trays(self, counts: Counts) -> dict[tuple[int, bool], tuple[int, int]]:
        rng, table = self._rng, self.table
        is_right, first_row = rng.chance(0.6), rng.randrange(2)
        make = rng.choice(["slabs"] * 5 + ["checkers", "checkers", "rows", "one", "unseen"])
        thickness = min(table.height * 0.46 / 15, self._size * rng.uniform(0.2, 0.4))
        gap, corner, fives = rng.uniform(0, 2), rng.choice([0, 2, 4]), rng.choice([0, 0, 0, 3])
        from_middle, has_number = rng.chance(0.2), rng.chance(0.3)
        x, trays = table.beside(is_right, table.tray_away), {}
        for side, checker in enumerate(self._sides):
            row, count = (first_row + side) % 2, counts[side][OFF]
            if not count or make == "unseen":
                continue
            trays[row, is_right] = side, count
            if make in ("checkers", "one"):
                shown = 1 if make == "one" else min(count, self._most)
                levels = [table.y(row, self._first + step * self._pitch) for step in range(shown)]
                self._stack(side, x, levels, count if count > shown else None)
                continue
            edge = mixed(checker.colour, rng.ink(checker.colour), rng.uniform(0.3, 1))
            if make == "rows":  # on edge, in fives
                for line, place in (divmod(index, 5) for index in range(count)):
                    at = x + (place - 2) * thickness, table.y(row, (line + 0.7) * self._size * 1.1)
                    self._pen.rectangle(
                        around(*at, thickness - gap, self._size), checker.colour, edge
                    )
                    self._taken.append(at)
                continue
            for index in range(count + has_number):
                depth = 2 + (index + 0.5) * thickness + index // 5 * fives + 9 * (index == count)
                y = table.y(row, table.height * 0.47 - depth if from_middle else depth)
                self._taken.append((x, y))
                if index == count:
                    mask = self._font.mask(str(count), UNIT * 0.4).rotate(self._turn, expand=True)
                    stamp(self._image, mask, x, y, rng.ink(table.tray_colour))
                else:
                    slab = around(x, y, self._size, thickness - gap)
                    self._pen.rounded_rectangle(slab, corner, checker.colour, edge)
        return trays

    def draw_bar(self, counts: Counts) -> None:
        rng, table = self._rng, self.table
        most = rng.choice([1, 1, 2, 3, 3, 4, 4])
        pitch = self._pitch * rng.choice([1, 1, 1, rng.uniform(0.6, 1)])
        slack = max(table.height / 2 - self._size - (most - 1) * pitch, 0)
        start = self._size / 2 + slack * rng.choice([0, 1, rng.random(), rng.random()])
        is_outwards, always_numbered, first_row = (
            rng.chance(0.6),
            rng.chance(0.12),
            rng.randrange(2),
        )
        for side in (0, 1):
            count, row = counts[side][BAR], (first_row + side) % 2
            places = [table.y(row, table.height / 2 - start - step * pitch) for step in range(most)]
            places = places if is_outwards else places[::-1]
            levels = places[:count]
            if count and not counts[1 - side][BAR] and rng.chance(0.2):
                levels = [y - (levels[0] + levels[-1]) / 2 + table.middle[1] for y in levels]
                places = []
            is_numbered = count > most or (count == 1 and always_numbered)
            x = table.middle[0] + rng.gauss(0, 0.03 * table.bar)
            self._stack(side, x, levels, count if is_numbered else None, on_bar=True)
            self._ends += [(x, y) for y in levels] * 2
            if all(self._is_free(x, y, self._size / 2) for y in places[count:]):
                self._haunt(side, x, places[count:])

    def draw_arrows(self) -> None:
        rng = self._rng
        colour = (*self._arrow_colour, rng.choice([255, 255, rng.randint(110, 230)]))
        width, edge = UNIT * rng.uniform(0.05, 0.28), rng.choice([None, None, BLACK, WHITE])
        head, has_dot = width * rng.uniform(0.9, 1.6) + UNIT * 0.1, rng.chance(0.3)
        # Without its arrow, a ghost is often just like a checker of another make.
        starts = self._ghost_places * rng.chance(0.9)
        starts += rng.sample(self._ends, rng.choice([0, 0, 0, 0, 0, 2, 4, 6]))
        checkers = self._taken or self._ends
        way = -1 if rng.chance(0.08) else 1
        for place in starts:
            start, end = [
                complex(*place),
                complex(*rng.choice(rng.choice([self._ends, checkers]))),
            ][::way]
            if (length := abs(end - start)) < UNIT / 2:
                continue
            neck = length - min(head * 1.8, length * 0.7)
            half = [width / 2 * 1j, neck + width / 2 * 1j, neck + head * 1j]
            shape = [*half, length, *(corner.conjugate() for corner in reversed(half))]
            corners = [start + corner * (end - start) / length for corner in shape]
            self._pen.polygon([(corner.real, corner.imag) for corner in corners], colour, edge)
            if has_dot:
                self._pen.ellipse(around(start.real, start.imag, head * 1.1), colour, edge)

    def draw_cube(self) -> None:
        rng, table = self._rng, self.table
        colour = rng.choice([WHITE, WHITE, rng.grey(170), rng.colour(), rng.colour()])
        size = self._size * rng.uniform(0.7, 1.4)
        block = pieces.Block(rng, colour, table.frame, size)
        for _ in range(rng.choice([0, 1, 2, 3, 4])):  # one would teach too slowly
            beside = table.beside(rng.chance(0.5), max(table.tray_away, size * 0.6))
            x = rng.choice([beside, beside, table.middle[0], table.x(rng.choice([2, 3, 8, 9]))])
            y = table.y(rng.randrange(2), rng.choice([size / 2, rng.uniform(0, table.height / 2)]))
            if rng.chance(0.4) or UNIT < abs(x - table.middle[0]) < 6 * UNIT:
                y = table.middle[1]
            number = rng.choice([0, 0, 0, 1, 2, 2, 4, 4, 8, 16, 32, 64, 64, 64, rng.randrange(16)])
            text = str(number or rng.choice(["0", "0", "0", "Cr", "CR", "=", "DMP", "7A", "?"]))
            turn = self._turn + rng.choice([0] * 4 + [90, 180, 270] * (number in _CUBE))
            if self._is_free(x, y, size):
                is_icon = not number and rng.chance(0.35)
                sprite = block.icon() if is_icon else block.cube(text, rng.font(), turn)
                stamp(self._image, sprite, x, y)
                self.things.append(Thing(Kind.BOX, x, y, number))
                self._taken.append((x, y))

    def draw_dice(self) -> None:
        rng, table = self._rng, self.table
        for _ in range(rng.choice([0, 1, 1, 2])):
            colour = rng.choice([WHITE, rng.colour(), *(side.colour for side in self._sides)])
            size = self._size * rng.uniform(0.6, 1.35)
            block = pieces.Block(rng, colour, table.felt, size)
            x, y = table.x(rng.choice([2, 8])) + rng.gauss(0, UNIT / 2), table.middle[1]
            step = complex(size * rng.uniform(1.08, 2), rng.choice([0, 0, rng.gauss(0, UNIT / 2)]))
            if rng.chance(0.12):
                x = rng.choice([table.middle[0], table.beside(rng.chance(0.5), table.tray_away)])
                y, step = table.y(0, table.height * rng.uniform(0.2, 0.8)), step.real * 1j
            for offset in (-0.35, 0.65):
                at, value = (x + offset * step.real, y + offset * step.imag), rng.randint(1, 6)
                if self._is_free(*at, size * 0.85):
                    opacity = rng.choice([1] * 7 + [rng.uniform(0.45, 0.8)])  # once it is played
                    stamp(self._image, faded(block.die(value), opacity), *at)
                    self.things.append(Thing(Kind.DIE, *at, value))
                    self._taken.append(at)

    def draw_surroundings(self) -> None:
        """Draw buttons, and round signs of whose turn it is, which are no checkers."""
        rng, table = self._rng, self.table
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            x = rng.choice([table.x(rng.choice([2, 3, 8, 9])), table.middle[0]])
            button(rng, self._image, x, table.middle[1] + rng.gauss(0, UNIT / 4))
        if rng.chance(0.2):  # the players' names, along the trays
            x, ink = table.beside(rng.chance(0.5), table.tray_away), rng.ink(table.tray_colour)
            for row in (0, 1):
                name = table.font.mask(rng.word() + rng.word(), UNIT * rng.uniform(0.3, 0.6))
                stamp(self._image, name.rotate(90, expand=True), x, table.y(row, 2 * UNIT), ink)
        if rng.chance(0.2):
            x = table.beside(rng.chance(0.5), table.tray_away)
            y = rng.choice([table.middle[1], table.y(rng.randrange(2), -UNIT * 0.6)])
            sprite = rng.choice(self._sides).sprites[0]
            side = round(sprite.width * rng.uniform(0.4, 0.9))
            stamp(self._image, sprite.resize((side, side)), x, y)

    def _is_free(self, x: float, y: float, size: float) -> bool:
        return all(math.dist((x, y), other) > (size + self._size) * 0.48 for other in self._taken)
