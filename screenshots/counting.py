"""From the reader's guesses at each stack to the likeliest board of 15 a side, and its doubts."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from games.backgammon.board import BAR, CHECKERS, HOME, OFF, POINTS
from screenshots.networks import (
    COUNTS,
    NUMBERS,
    SAME_SIDE,
    Array,
    probabilities,
    probability,
    row_and_column,
)
from screenshots.reading import Place
from screenshots.things import Thing

_CAUTION = 1.5  # divides the reader's scores, since it has seen only made-up boards
_POSSIBLE = 1e-4
_PATTERN = 0.2  # the chance that what looks like a number on the bar is only marbling
_LEAST_SPREAD = 0.2  # of one side's looks, as a squared distance
_KEPT = 200  # boards, while the stacks are added one by one
_DOUBT = 0.05  # the chance of another reading of a place
_SURE_TRAY = 0.6
_TRAY_ROWS = [0, 1], [1, 0]


@dataclass(frozen=True)
class _Stack:
    """A point, or a single checker on the bar."""

    place: Place
    counts: Array
    """The probability of each count from 0 to 15."""
    look: Array


@dataclass(frozen=True)
class Count:
    """The checkers of two sides, 0 and 1, of which it is not yet known which is the lighter."""

    sides: Array
    """By side and `Place`."""
    doubtful: Sequence[Place]
    unseen_off: Sequence[int]
    """The sides whose missing checkers were not counted in a tray."""
    likelihood: float


def count_checkers(stacks: Array, bar: Sequence[Thing]) -> Count:
    """Choose the board that fits the reader's answers best."""
    counts, looks = probabilities(stacks[..., :COUNTS] / _CAUTION), stacks[..., COUNTS:]
    on_board = [
        _Stack(place, counts[row, column + 1], looks[row, column + 1])
        for place in POINTS
        for row, column in [row_and_column(place)]
    ] + [_on_the_bar(checker) for checker in sorted(bar, key=lambda checker: -checker.numbers[1])]
    filled = [stack for stack in on_board if stack.counts[0] < 0.5]
    typical = _typical_looks(filled)
    # Two similar colours are still told apart if each side's stacks are all alike.
    spread = _LEAST_SPREAD + sum(_distances(it.look, typical).min() / len(filled) for it in filled)
    on_board = [replace(stack, look=stack.look / spread**0.5) for stack in on_board]
    typical /= spread**0.5
    boards, scores = _likeliest_boards(on_board, typical)
    boards[..., OFF] = CHECKERS - boards.sum(-1)

    # Each side has its tray in one of the two rows.
    in_trays = counts[:, [0, -1]].max(1)
    in_trays[:, 0] = counts[:, [0, -1], 0].min(1)
    unseen = _unseen_off(boards)
    fits = np.array([(in_trays[rows, boards[..., OFF]] + unseen).prod(1) for rows in _TRAY_ROWS])
    scores += np.log(fits.max(0))
    in_trays = in_trays[_TRAY_ROWS[fits[:, scores.argmax()].argmax()]]
    best = boards[scores.argmax()]
    differs = probabilities(scores) @ (boards != best).any(1)
    # Where only the sum of 15 decided, the image may as well hold a wrong number of checkers.
    at_sight = np.zeros((1, 2, BAR + 1), int)
    for stack in on_board:
        side, count = divmod(int(_chances(stack, typical).argmax()), COUNTS)
        at_sight = _with(at_sight, stack.place, side, count)
    is_doubtful = (differs > _DOUBT) | (at_sight[0] != best).any(0)
    uncounted = [s for s in (0, 1) if best[s, OFF] and in_trays[s, best[s, OFF]] < _SURE_TRAY]
    doubtful = [place for place in (*POINTS, BAR) if is_doubtful[place]]
    return Count(best, doubtful, uncounted, float(scores.max()))


def _unseen_off(boards: Array) -> Array:
    """Return the chance of each side's number off, whatever the trays seem to show."""
    fullest_quarter = boards[..., 1:BAR].reshape(-1, 2, 4, HOME).sum(-1).max(-1)
    may_be_home = fullest_quarter + boards[..., OFF] == CHECKERS
    return np.select([boards[..., OFF] == 0, may_be_home], [0.3, 0.1], 0.004)


def _on_the_bar(checker: Thing) -> _Stack:
    counts = checker.numbers[NUMBERS.index(0) : COUNTS] ** (1 / _CAUTION)
    counts[:2] = 0, max(counts[1], _PATTERN)
    counts *= checker.likely / counts.sum()
    counts[0] = max(1 - checker.likely, _POSSIBLE)
    return _Stack(BAR, counts, checker.look)


def _typical_looks(stacks: Sequence[_Stack]) -> Array:
    """Split the stacks' looks in two, and return the middle of each side."""
    looks = np.array([stack.look for stack in stacks])
    best, least = np.empty(0), math.inf
    for seeds in combinations(looks, 2):
        is_second = _distances(looks, np.array(seeds)).argmin(-1) == 1
        if is_second.any():
            middles = np.array([looks[~is_second].mean(0), looks[is_second].mean(0)])
            if (spread := _distances(looks, middles).min(-1).sum()) < least:
                best, least = middles, spread
    are_two_sides = sum(stack.counts.argmax() for stack in stacks) > CHECKERS
    if len(best) and (are_two_sides or _distances(best[0], best)[1] > SAME_SIDE / 2):
        return best
    # One side has borne off all its checkers.
    only = looks.mean(0) if len(looks) else np.zeros(1)
    return np.array([only, only + SAME_SIDE])


def _distances(looks: Array, middles: Array) -> Array:
    squares: Array = np.square(looks[..., None, :] - middles).sum(-1)
    return squares


def _chances(stack: _Stack, typical: Array) -> Array:
    """Return the probability of each side and count. An empty place counts as side 0's."""
    first, second = _distances(stack.look, typical)
    is_second = probability((first - second) / 2)
    chances = np.outer([1 - is_second, is_second], stack.counts)
    chances[:, 0] = max(stack.counts[0], _POSSIBLE), 0
    return chances


def _likeliest_boards(stacks: Sequence[_Stack], typical: Array) -> tuple[Array, Array]:
    """Return boards with at most 15 a side, by side and place, and the log of their chances."""
    boards, scores = np.zeros((1, 2, BAR + 1), int), np.zeros(1)
    for stack in stacks:
        grown = list(_grown(boards, scores, stack, _chances(stack, typical)))
        boards, scores = (np.concatenate(parts) for parts in zip(*grown, strict=True))
        kept = np.argsort(-scores)[:_KEPT]
        boards, scores = boards[kept], scores[kept]
    return boards, scores


def _grown(
    boards: Array, scores: Array, stack: _Stack, chances: Array
) -> Iterator[tuple[Array, Array]]:
    for side, count in np.argwhere(chances >= _POSSIBLE):
        grown = _with(boards, stack.place, side, count)
        fits = grown[:, side].sum(-1) <= CHECKERS
        yield grown[fits], scores[fits] + np.log(chances[side, count])


def _with(boards: Array, place: Place, side: int, count: int) -> Array:
    """Add a stack. On the bar, a checker's number counts the plain ones, which come before it."""
    boards = boards.copy()
    boards[:, side, place] = np.maximum(boards[:, side, place] + min(count, 1), count)
    return boards
