"""The two networks. Each is written once, and runs on numpy here and on PyTorch in training.

Arrays are images by batch, row, column and channel.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from screenshots.reading import Place

Array = NDArray[Any]
Pair = tuple[int, int]

WEIGHTS = Path(__file__).with_name("weights")

LOCATOR_CELL = 4  # pixels a side

# The reader sees a straightened board of 19 columns: 3 beside it, 6 points, the bar, 6 and 3.
COLUMN, BESIDE, BAR_COLUMN, COLUMNS = 24, 3, 9, 19
DEPTH, MARGIN = 288, 16
READER_CELL = (8, 4)  # pixels across and down
NUMBERS = (*range(17), 32, 64)  # 0 also stands for any other sign
COUNTS, LOOKS = 16, 8
SAME_SIDE = 4  # the squared distance between two looks at which they are as likely one side as two


class Kind(IntEnum):
    """What the reader finds. A box is a cube or a score."""

    CHECKER = 0
    DIE = 1
    BOX = 2


class Layers(Protocol):
    """A library that runs the layers."""

    library: Any

    def conv(
        self,
        name: str,
        x: Any,
        channels: int,
        size: Pair = (3, 3),
        stride: Pair = (1, 1),
        dilation: int = 1,
        is_output: bool = False,
    ) -> Any:
        """Apply a padded convolution and, unless it is an output, a ReLU."""


def locator(layers: Layers, image: Any) -> Any:
    """Find the points' bases.

    Each cell gets the log odds of a top point and of a bottom one, the way from the cell's middle
    to the base in cells, and the log of the distance between points in pixels.
    """
    x = layers.conv("edges", image, 16, stride=(2, 2))
    fine = layers.conv("quarter", x, 32, stride=(2, 2))
    x = layers.conv("eighth", fine, 48, stride=(2, 2))
    for index, dilation in enumerate((1, 2, 3, 1)):
        x = x + layers.conv(f"context{index}", x, 48, dilation=dilation)
    x = fine + _unfolded(layers.conv("up", x, 4 * 32, (1, 1)), 2, 2)
    return layers.conv("bases", layers.conv("join", x, 32), 5, (1, 1), is_output=True)


def reader(layers: Layers, board: Any) -> tuple[Any, Any]:
    """Read a straightened board, and return its things and its stacks.

    Each cell of the things has the log odds of each `Kind`, scores for `NUMBERS`, and a look.
    The stacks are 2 rows of 14, a tray at each end. Each has scores for 0 to 15, and a look.
    A look is a few numbers that lie close together for the checkers of one side.
    """
    x = layers.conv("edges", board, 16, stride=(2, 2))
    x = layers.conv("quarter", x, 48, stride=(2, 2))
    x = x + layers.conv("detail", x, 48)
    x = layers.conv("eighth", x, 96, stride=(2, 2))
    for index, dilation in enumerate((1, 1, 2)):
        x = x + layers.conv(f"context{index}", x, 96, dilation=dilation)
    per_cell = len(Kind) + len(NUMBERS) + LOOKS
    things = _unfolded(layers.conv("things", x, 2 * per_cell, (1, 1), is_output=True), 2, 1)
    stacks = _stacks(layers, x)

    # Colour gets a short cut into the looks, since it hardly survives the layers above.
    batch, rows, columns, _ = things.shape
    colours = board.reshape(batch, rows, READER_CELL[1], columns, READER_CELL[0], 3).mean((2, 4))
    tints = layers.conv("tints", colours, LOOKS, (5, 3), is_output=True)
    first = (MARGIN + COLUMN // 2) // READER_CELL[1]
    middles = [3 * column + 1 for column in range(BESIDE - 1, COLUMNS - BESIDE + 1)]
    del middles[7]  # the bar
    first_tints = tints[:, [first, -first - 1]][:, :, middles]
    return _tinted(layers, things, tints), _tinted(layers, stacks, first_tints)


def _tinted(layers: Layers, x: Any, tints: Any) -> Any:
    return layers.library.concatenate([x[..., :-LOOKS], x[..., -LOOKS:] + tints], -1)


def _stacks(layers: Layers, x: Any) -> Any:
    library = layers.library
    batch, rows, _, channels = x.shape
    columns = x.reshape(batch, rows, COLUMNS, 3 * channels)
    points = [columns[:, :, BESIDE:BAR_COLUMN], columns[:, :, BAR_COLUMN + 1 : -BESIDE]]
    points = layers.conv("points", library.concatenate(points, 2), 128, (1, 1))
    trays = [x[:, :, : 3 * BESIDE], x[:, :, -3 * BESIDE :]]
    trays = layers.conv("trays", library.concatenate(trays, 2), 128, (1, 1))
    trays = library.amax(trays.reshape(batch, rows, 2, 3 * BESIDE, -1), 3)  # it may lie anywhere
    x = library.concatenate([trays[:, :, :1], points, trays[:, :, 1:]], 2)
    # Both rows are read from their own edge, and past the middle, where a tall stack may end.
    x = library.concatenate([x[:, :28], library.flip(x, (1,))[:, :28]], 2)
    x = layers.conv("pairs", x, 128, (3, 1), (2, 1))
    anywhere = library.amax(x[:, :11], 1)  # such as a number, on whichever checker it is
    x = layers.conv("fours", x, 96, (3, 1), (2, 1))
    x = library.concatenate([anywhere, x.swapaxes(1, 2).reshape(batch, 28, -1)], 2)
    x = layers.conv("stack", x.reshape(batch, 2, 14, -1), 192, (1, 1))
    x = x + layers.conv("count", x, 192, (1, 1))
    return layers.conv("stacks", x, COUNTS + LOOKS, (1, 1), is_output=True)


def _unfolded(x: Any, down: int, across: int) -> Any:
    """Spread each cell's channels over several smaller cells."""
    batch, rows, columns, _ = x.shape
    x = x.reshape(batch, rows, columns, down, across, -1).swapaxes(2, 3)
    return x.reshape(batch, rows * down, columns * across, -1)


def row_and_column(point: Place) -> Pair:
    """Return where a point is, counted from 0 at the top left."""
    return (0, point - 13) if point > 12 else (1, 12 - point)


def as_input(pixels: Array) -> Array:
    """Scale RGB bytes to the range that the networks take."""
    return pixels.astype(np.float32) / 64 - 2


class Trained:
    """The layers of one network on numpy, with the weights that come with the package."""

    library: Any = np

    def __init__(self, network: str) -> None:
        self._weights = weights(network)

    def conv(
        self,
        name: str,
        x: Array,
        channels: int,
        size: Pair = (3, 3),
        stride: Pair = (1, 1),
        dilation: int = 1,
        is_output: bool = False,
    ) -> Array:
        """Apply a padded convolution and, unless it is an output, a ReLU."""
        down, across = (side // 2 * dilation for side in size)
        x = np.pad(x, ((0, 0), (down, down), (across, across), (0, 0)))
        windows = sliding_window_view(x, (2 * down + 1, 2 * across + 1), (1, 2))
        windows = windows[:, :: stride[0], :: stride[1], :, ::dilation, ::dilation]
        kernel = self._weights[name].reshape(-1, channels)
        y: Array = np.moveaxis(windows, 3, 5).reshape(-1, len(kernel)) @ kernel
        y += self._weights[f"{name}.bias"]
        return (y if is_output else np.maximum(y, 0, out=y)).reshape(*windows.shape[:3], channels)


@cache
def weights(name: str) -> dict[str, Array]:
    """Load one of the files that training writes."""
    with np.load(WEIGHTS / f"{name}.npz") as file:
        return {key: array.astype(np.float32) for key, array in file.items()}


def probability(log_odds: Any) -> Any:
    """Turn log odds into probabilities."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def probabilities(scores: Array) -> Array:
    """Turn the scores of several answers, along the last axis, into probabilities."""
    shares: Array = np.exp(scores - np.logaddexp.reduce(scores, -1, keepdims=True))
    return shares
