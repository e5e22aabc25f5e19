"""A rollout's result so far. It is made in rounds, so that it can stop after any of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from games.backgammon.analysis import TIE

TRIALS_A_ROUND = 36  # one for each first roll
ROUNDS = 36
TRUNCATION = 7  # turns, after which a trial is evaluated and not played on
_SURE = 1.96  # standard errors, for 95%


class Estimate(NamedTuple):
    """An equity and its standard error."""

    equity: float
    error: float

    def is_surely_above(self, other: "Estimate") -> bool:
        """Tell whether the gap is too wide for the errors of the two to explain."""
        return self.equity - other.equity > max(_SURE * math.hypot(self.error, other.error), TIE)


def pooled(rounds: Sequence[Estimate]) -> Estimate:
    """Combine independent rounds of equal size into one estimate."""
    error = math.hypot(*(each.error for each in rounds)) / len(rounds)
    return Estimate(fmean(each.equity for each in rounds), error)


@dataclass(frozen=True)
class Rollout:
    """An estimate for each play, or else for no double and a take. With no `trials`, none."""

    trials: int = 0
    estimates: Sequence[Estimate] = ()

    @classmethod
    def of(cls, rounds: Sequence[Sequence[Estimate]]) -> "Rollout":
        """Combine rounds, each of which has its estimates in the same order."""
        columns = zip(*rounds, strict=True)
        return cls(len(rounds) * TRIALS_A_ROUND, [pooled(column) for column in columns])
