"""Rating changes. `score` is 1 for a win, 0.5 for a draw and 0 for a loss."""

from math import sqrt
from typing import NamedTuple

START = 1500.0
_ELO_K = 32


class RatingChange(NamedTuple):
    """A player's rating before and after a game, in whole points."""

    before: int
    after: int


def elo_change(own: float, other: float, score: float) -> float:
    """Return the change of a player's Elo rating after a game, with a K of 32."""
    expected: float = 1 / (1 + 10 ** ((other - own) / 400))
    return _ELO_K * (score - expected)


def fibs_change(own: float, other: float, score: float, length: int, experience: int) -> float:
    """Return the change of a player's FIBS rating after a backgammon match.

    `experience` is the sum of the lengths of the player's earlier matches.

    Until that reaches 400, a rating moves up to five times as fast.
    """
    expected: float = 1 / (1 + 10 ** ((other - own) * sqrt(length) / 2000))
    speed = max(1, 5 - (experience + length) / 100)
    return 4 * speed * sqrt(length) * (score - expected)
