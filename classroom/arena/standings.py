"""The scores of a round robin: 1 for a win, and a half for a draw."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Result(NamedTuple):
    """The result of one game. Players are known by their numbers."""

    black: int
    white: int
    winner: int | None


@dataclass(frozen=True)
class Line:
    """One player's line of the cross-table."""

    player: int
    total: float
    against: list[float | None]
    """Their points against each player, in the table's order, or `None` if they did not meet."""


def cross_table(players: Sequence[int], results: Iterable[Result]) -> list[Line]:
    """Rank the players, the best first. Players with equal totals stay in their order."""
    scored: dict[int, dict[int, float]] = {player: defaultdict(float) for player in players}
    for black, white, winner in results:
        for player, opponent in ((black, white), (white, black)):
            scored[player][opponent] += 0.5 if winner is None else winner == player
    totals = {player: sum(points.values()) for player, points in scored.items()}
    order = sorted(players, key=lambda player: -totals[player])
    return [
        Line(
            player=player,
            total=totals[player],
            against=[scored[player].get(opponent) for opponent in order],
        )
        for player in order
    ]
