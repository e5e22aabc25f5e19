"""Who plays whom in a league or a knockout, and who wins it.

A player is a seed, counted from 0. Two players meet at most once, so the rounds follow from the
results alone, and a result that changes takes the later rounds with it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

Pair = tuple[int, int]
Winner = Literal["first", "second", "draw", "neither"]
"""The end of a match. With `neither`, both have lost."""
_POINTS = {"first": (1, 0), "second": (0, 1), "draw": (0.5, 0.5), "neither": (0, 0)}


class Match(NamedTuple):
    """A place in a round. A player is `None` while unknown, or as the opponent in a bye."""

    first: int | None
    second: int | None
    winner: Winner | None = None

    @property
    def pair(self) -> Pair | None:
        """Both players, if there are two."""
        return None if self.first is None or self.second is None else (self.first, self.second)

    @property
    def won_by(self) -> int | None:
        """The player who has won."""
        return {"first": self.first, "second": self.second}.get(self.winner or "")


Rounds = Sequence[Sequence[Match]]


def league(size: int, results: Mapping[Pair, Winner], absent: Sequence[int]) -> Rounds:
    """Pair everybody with everybody. The top two seeds meet last, and the first place alternates.

    Those who are `absent` lose each match that has no result. Of two, the earlier in it loses.
    """
    circle = size - 1 + size % 2  # one more player stays outside, or stands for the bye
    rounds = []
    for number in range(circle):
        total = (number + 2) % circle  # of the two seeds in each match
        pairs = [(low, (total - low) % circle) for low in range(circle)]
        pairs = [(low, circle if high == low else high) for low, high in pairs if low <= high]
        pairs = [(a, b) if (a + b) % 2 else (b, a) for a, b in pairs if b < size]
        rounds.append([_match(pair, results, absent) for pair in pairs])
    return rounds


def knockout(size: int, results: Mapping[Pair, Winner], absent: Sequence[int]) -> Rounds:
    """Draw a bracket in which the top seeds get the byes and meet last.

    Those who are `absent` lose as in a `league`.
    """
    seeds = [0]
    while len(seeds) < size:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]

    def match(first: int | None, second: int | None) -> Match:
        if first is None or second is None:
            return Match(first, second)
        return _match((first, second), results, absent)

    pairs = zip(seeds[::2], seeds[1::2], strict=True)
    rounds = [[match(a, b) if b < size else Match(a, None, "first") for a, b in pairs]]
    while len(last := rounds[-1]) > 1:
        feeding = zip(last[::2], last[1::2], strict=True)
        rounds.append([match(upper.won_by, lower.won_by) for upper, lower in feeding])
    return rounds


def _match(pair: Pair, results: Mapping[Pair, Winner], absent: Sequence[int]) -> Match:
    if pair in results or (loser := next((seed for seed in absent if seed in pair), None)) is None:
        return Match(*pair, results.get(pair))
    return Match(*pair, "second" if loser == pair[0] else "first")


class Record(NamedTuple):
    """A player's line in a league's table."""

    seed: int
    points: float
    among_tied: float
    """The points against the others who have as many."""
    sonneborn_berger: float
    """The points of those whom they beat, and half the points of those with whom they drew."""
    won: int
    drawn: int
    lost: int


def league_table(size: int, matches: Iterable[Match], withdrawn: Collection[int]) -> list[Record]:
    """Rank the players by the figures of `Record` in turn, and then by seed. The withdrawn last."""
    scored: list[dict[int, float]] = [{} for _ in range(size)]
    for match in matches:
        if match.pair and match.winner:
            first, second = match.pair
            scored[first][second], scored[second][first] = _POINTS[match.winner]
    totals = [sum(own.values()) for own in scored]

    def record(seed: int, own: Mapping[int, float]) -> Record:
        tied = (other for other in own if totals[other] == totals[seed] and other not in withdrawn)
        weighted = sum(points * totals[other] for other, points in own.items())
        times = Counter(own.values())
        among_tied = sum(own[other] for other in tied)
        return Record(seed, totals[seed], among_tied, weighted, times[1], times[0.5], times[0])

    return sorted(
        (record(seed, own) for seed, own in enumerate(scored)),
        key=lambda r: (r.seed in withdrawn, -r.points, -r.among_tied, -r.sonneborn_berger, r.seed),
    )


def knockout_places(rounds: Rounds) -> dict[int, int]:
    """Give a place to each player who is out, and to the winner. A round's losers share theirs."""
    places = {
        seed: len(matches) + 1
        for matches in rounds
        for match in matches
        for seed in match.pair or ()
        if match.won_by not in (None, seed)
    }
    winner = rounds[-1][0].won_by
    return places if winner is None else places | {winner: 1}
