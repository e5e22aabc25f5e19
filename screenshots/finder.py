"""Find a board in an image: the locator marks the points, and here they become four sets of six."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations, product

import numpy as np
from PIL import Image, ImageOps

from games.errors import InputError
from screenshots.grid import OUTSIDE
from screenshots.networks import LOCATOR_CELL, Array, Pair, Trained, as_input, locator, probability

NO_BOARD = "I find no backgammon board in that image. Send a screenshot that shows a whole one."
PART_OF_A_BOARD = (
    "I find only part of a backgammon board in that image. Send a screenshot that shows all 24 "
    "points, with nothing over them."
)
SEVERAL_BOARDS = "That image shows more than one board. Crop it to the one that you mean."

_AREAS = (30_000, 110_000, 400_000)  # in pixels; each suits boards half as wide as the one before
_BEST_SPACING = 13.5  # pixels between points
_EDGE = 8  # pixels of padding, for a board that fills its image
_MOST_MARKS, _MOST_SIXES = 80, 16
_SEEN = 0.3  # the least probability of a mark
_LOOSE = 0.3  # points between a mark and its place, at which it counts for a third
_WHOLE, _SURE = 17, 20  # of the 24 points
_CLEAR_LEAD = 0.8  # over that, and over any board that lies elsewhere


@dataclass(frozen=True)
class Points:
    """Evenly spaced bases: six of them, a row of twelve, or both rows."""

    bases: Array
    seen: Array
    """How sure the locator is of each."""
    spacing: float

    @property
    def score(self) -> float:
        """How many of them are seen."""
        return float(self.seen.sum())


@dataclass(frozen=True)
class Found:
    """A whole board."""

    image: Image.Image
    """The image, turned if the board lay sideways."""
    bases: Array
    is_sideways: bool
    is_doubtful: bool

    @property
    def may_be_cut(self) -> bool:
        """Whether a row starts at the image's very edge, so that its first checkers may be lost."""
        spacing = math.dist(*self.bases[0, :2])
        down = self.bases[..., 1]
        return bool(min(down.min(), self.image.height - down.max()) < 0.3 * spacing)


def find_board(image: Image.Image) -> Found:
    """Find the board. Raises `InputError` if there is none, only part of one, or several."""
    is_partly_seen = False
    for area in _AREAS:
        scale = math.sqrt(area / image.width / image.height)
        small = _scaled(image, scale)
        for is_sideways in (False, True):
            turned = small.transpose(Image.Transpose.ROTATE_270) if is_sideways else small
            sixes = _sixes_in(turned)
            is_partly_seen |= any(six.score > 5.2 for row in sixes for six in row)
            if not (boards := _boards(sixes)):
                continue
            whole = image.transpose(Image.Transpose.ROTATE_270) if is_sideways else image
            bases = boards[0].bases * whole.size / turned.size
            first = _chosen(boards, turned.size, (0, 0, *whole.size))
            second = _looked_at_closely(whole, bases, boards[0].spacing / scale)
            if found := [it for it in (first, second) if it]:
                _check_alone(boards)
                lead, bases = max(found, key=lambda it: it[0])
                return Found(whole, bases.reshape(2, 12, 2), is_sideways, lead < _CLEAR_LEAD)
    raise InputError(PART_OF_A_BOARD if is_partly_seen else NO_BOARD)


def _looked_at_closely(
    image: Image.Image, bases: Array, spacing: float
) -> tuple[float, Array] | None:
    """Locate a board again, at the size that the locator knows best."""
    start = np.maximum(bases.min(0) - 3 * spacing, 0).astype(int)
    end = np.minimum(bases.max(0) + 3 * spacing, image.size).astype(int)
    near = _scaled(image.crop((*start, *end)), _BEST_SPACING / spacing)
    return _chosen(_boards(_sixes_in(near)), near.size, (*start, *end))


def _chosen(boards: list[Points], size: Pair, box: tuple[int, ...]) -> tuple[float, Array] | None:
    """If the best board is whole, return its lead, and its bases where `box` was cut from."""
    if not boards or not _is_whole(best := boards[0], size):
        return None
    rivals = [it.score for it in boards if abs(it.bases - best.bases).max() > best.spacing / 2]
    start, end = np.reshape(box, (2, 2))
    return best.score - max([_SURE, *rivals]), start + best.bases * (end - start) / size


def _is_whole(board: Points, size: Pair) -> bool:
    room = np.minimum(board.bases, size - board.bases).min(0) / board.spacing
    has_every_column = board.seen.reshape(2, 12).any(0).all()
    return bool(has_every_column and room[0] > 0.25 and room[1] > -0.3)


def _check_alone(boards: list[Points]) -> None:
    best = boards[0]
    for other in boards:
        if other.score > _SURE and abs(other.bases - best.bases).max() > 4 * best.spacing:
            raise InputError(SEVERAL_BOARDS)


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    width, height = (max(1, round(side * scale)) for side in image.size)
    return image.resize((width, height), Image.Resampling.HAMMING, reducing_gap=2)


def _sixes_in(image: Image.Image) -> list[list[Points]]:
    """Return the likely sets of six points, for the top row and for the bottom one."""
    border = _EDGE, _EDGE, _EDGE + -image.width % 8, _EDGE + -image.height % 8
    pixels = np.asarray(ImageOps.expand(image, border, OUTSIDE))
    answer = locator(Trained("locator"), as_input(pixels)[None])[0]
    return [_sixes(_marks(answer, row)) for row in (0, 1)]


def _marks(answer: Array, row: int) -> Array:
    """Return the x, the y, the spacing and the probability of each base in one kind of row."""
    likely = probability(answer[..., row])
    down, across = np.nonzero(likely > _SEEN)
    cells = answer[down, across]
    places = (np.stack([across, down], 1) + 0.5 + cells[:, 2:4]) * LOCATOR_CELL - _EDGE
    votes = np.column_stack([places, np.exp(cells[:, 4]), likely[down, across]])
    marks: list[Array] = []
    while len(votes) and len(marks) < _MOST_MARKS:
        marks.append(best := votes[votes[:, 3].argmax()])
        votes = votes[np.linalg.norm(votes[:, :2] - best[:2], axis=1) > best[2] / 2]
    return np.array(marks).reshape(-1, 4)


def _sixes(marks: Array) -> list[Points]:
    found: dict[tuple[int, ...], Points] = {}
    for places, spacing in _guesses(marks):
        distances = np.linalg.norm(places[:, None] - marks[:, :2], axis=-1)
        nearest, is_seen = distances.argmin(1), distances.min(1) < 0.3 * spacing
        key = tuple(np.where(is_seen, nearest, -1))
        if is_seen.sum() >= 4 and key not in found:
            step, first = np.polyfit(np.flatnonzero(is_seen), marks[nearest[is_seen], :2], 1)
            bases = first + np.arange(6)[:, None] * step
            errors = np.linalg.norm(bases - marks[nearest, :2], axis=1) / spacing
            seen = marks[nearest, 3] * is_seen * np.exp(-((errors / _LOOSE) ** 2))
            found[key] = Points(bases, seen, math.hypot(*step))
    return sorted(found.values(), key=lambda six: -six.score)[:_MOST_SIXES]


def _guesses(marks: Array) -> Iterator[tuple[Array, float]]:
    """Yield six places through each two marks that lie four or five points apart."""
    for first, last in combinations(sorted(marks.tolist()), 2):
        across, down, spacing = last[0] - first[0], last[1] - first[1], (first[2] + last[2]) / 2
        for start, steps in ((0, 5), (0, 4), (1, 4)):
            if abs(down) < across / 4 and 0.85 < across / steps / spacing < 1.18:
                shares = (np.arange(6)[:, None] - start) / steps
                yield first[:2] + shares * (across, down), across / steps


def _boards(sixes: list[list[Points]]) -> list[Points]:
    """Return the boards that these sixes make, the best first."""
    tops, bottoms = (
        [_row(*pair) for pair in permutations(row, 2) if _are_a_row(*pair)] for row in sixes
    )
    pairs = [
        (top, bottom) for top, bottom in product(tops, bottoms) if top.score + bottom.score > _WHOLE
    ]
    boards = [_joined(*pair) for pair in pairs if _face_each_other(*pair)]
    return sorted(boards, key=lambda board: -board.score)


def _joined(first: Points, second: Points) -> Points:
    bases, seen = np.vstack([first.bases, second.bases]), np.append(first.seen, second.seen)
    return Points(bases, seen, (first.spacing + second.spacing) / 2)


def _row(left: Points, right: Points) -> Points:
    row = _joined(left, right)
    has_bar = right.bases[0, 0] - left.bases[5, 0] > 1.2 * row.spacing
    # Without one, a half has most likely slipped onto a bar that passed for a point.
    return row if has_bar else replace(row, seen=row.seen * 0.9)


def _are_a_row(left: Points, right: Points) -> bool:
    step = (left.bases[5] - left.bases[0] + right.bases[5] - right.bases[0]) / 10
    along = complex(*(right.bases[0] - left.bases[5])) / complex(*step)
    is_alike = 0.8 < left.spacing / right.spacing < 1.25
    return is_alike and 0.85 < along.real < 4 and abs(along.imag) < 0.5


def _face_each_other(top: Points, bottom: Points) -> bool:
    step = complex(*(top.bases[5] - top.bases[0])) / 5
    way = complex(*(bottom.bases.mean(0) - top.bases.mean(0))) / step
    bars = [(row.bases[6, 0] - row.bases[5, 0]) / row.spacing for row in (top, bottom)]
    is_alike = 0.7 < top.spacing / bottom.spacing < 1.4 and abs(bars[0] - bars[1]) < 0.5
    return is_alike and 4.5 < way.imag < 26 and abs(way.real) < 0.3 * way.imag
