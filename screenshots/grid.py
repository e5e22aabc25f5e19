"""Where a board's points lie in an image, and the board straightened for the reader."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from screenshots.networks import BAR_COLUMN, COLUMN, COLUMNS, DEPTH, MARGIN, Array

OUTSIDE = (128, 128, 128)  # what the networks see beyond an image's edge
_HEIGHT = DEPTH + 2 * MARGIN
_SHARPEST = 1.3  # a warp that shrinks by more would skip pixels


@dataclass(frozen=True)
class Grid:
    """A board in perspective.

    On the board, x counts points from the middle of the bar, and y is 0 at the top and 1 below.
    """

    to_image: Array
    """A homography."""
    bar: float
    """The bar's width, in points."""

    @classmethod
    def through(cls, bases: Array) -> "Grid":
        """Fit a grid to the points' bases, given by row and column."""
        halves = bases.reshape(2, 2, 6, 2)
        spacing = np.linalg.norm(halves[:, :, 3:] - halves[:, :, :3], axis=-1).mean() / 3
        bar = np.linalg.norm(halves[:, 1] - halves[:, 0], axis=-1).mean() / spacing - 6
        across = np.arange(12) - 5.5 + np.repeat([-bar / 2, bar / 2], 6)
        equations = [
            equation
            for y in (0, 1)
            for x, (u, v) in zip(across, bases[y], strict=True)
            for equation in (
                (x, y, 1, 0, 0, 0, -u * x, -u * y),
                (0, 0, 0, x, y, 1, -v * x, -v * y),
            )
        ]
        solution = np.linalg.lstsq(np.array(equations), bases.ravel())[0]
        return cls(np.append(solution, 1).reshape(3, 3), float(bar))

    def straightened(self, image: Image.Image) -> Array:
        """Return the board's pixels as the reader takes them, with a bar one point wide."""
        corners = mapped(self.to_image, np.array([(0, 0), (0, 1), (1, 0), (1, 1)]))
        across = np.linalg.norm(corners[2:] - corners[:2], axis=1).mean() / COLUMN
        down = np.linalg.norm(corners[1] - corners[0]) / DEPTH
        size = (image.size / np.maximum(1, np.array([across, down]) / _SHARPEST)).round()
        shrunk = image.resize((int(size[0]), int(size[1])), Image.Resampling.HAMMING)
        to_shrunk = np.diag([size[0] / image.width, size[1] / image.height, 1]) @ self.to_image
        parts = [
            warped(shrunk, to_shrunk @ _to_board(start), (columns * COLUMN, _HEIGHT))
            for start, columns in self._parts()
        ]
        return np.hstack([np.asarray(part) for part in parts])

    def in_straightened(self, places: Array) -> Array:
        """Return where places of the image come to lie. Those that are left out get NaN."""
        x, y = mapped(np.linalg.inv(self.to_image), places).T
        column, first = np.full_like(x, np.nan), 0
        for start, columns in self._parts():
            # The bar's strip may overlap the points, and what lies in its middle is its own.
            is_inside = (start <= x) & (x < start + columns) & ~(abs(column - COLUMNS / 2) < 0.3)
            column = np.where(is_inside, first + x - start, column)
            first += columns
        return np.stack([column * COLUMN, MARGIN + y * DEPTH], 1)

    def _parts(self) -> list[tuple[float, int]]:
        """Return where the left half, the bar and the right half start, and their widths."""
        return [(-self.bar / 2 - BAR_COLUMN, BAR_COLUMN), (-0.5, 1), (self.bar / 2, BAR_COLUMN)]


def mapped(homography: Array, places: Array) -> Array:
    """Apply a homography to places, whose last axis is x and y."""
    moved: Array = places @ homography[:, :2].T + homography[:, 2]
    return moved[..., :2] / moved[..., 2:]


def warped(image: Image.Image, to_source: Array, size: tuple[int, int]) -> Image.Image:
    """Draw an image anew, given a homography from the new one to the old."""
    coefficients = (to_source / to_source[2, 2]).ravel()[:8].tolist()
    method, smoothing = Image.Transform.PERSPECTIVE, Image.Resampling.BILINEAR
    return image.transform(size, method, coefficients, smoothing, fillcolor=OUTSIDE)


def _to_board(start: float) -> Array:
    return np.array([[1 / COLUMN, 0, start], [0, 1 / DEPTH, -MARGIN / DEPTH], [0, 0, 1]])
