"""What an analysis says, as plain data. Equities are the roller's, for a 1-cube."""

from dataclasses import dataclass
from enum import StrEnum

from games.backgammon.board import Side
from games.backgammon.position import Offer, Position
from games.backgammon.rules import Play
from games.errors import InputError

ENGINE = "Open Sage"
DEPTH = "3-ply"
"""In the engine's own counting. GNU Backgammon calls the same depth 2-ply."""
MAX_AWAY = 25


@dataclass(frozen=True)
class Chances:
    win: float
    gammon: float
    lose_gammon: float
    backgammon: float
    lose_backgammon: float

    @property
    def points(self) -> float:
        """What a game is worth on average, without the cube."""
        won = self.win + self.gammon + self.backgammon
        return won - (1 - self.win + self.lose_gammon + self.lose_backgammon)

    def turned(self) -> "Chances":
        return Chances(
            1 - self.win, self.lose_gammon, self.gammon, self.lose_backgammon, self.backgammon
        )


@dataclass(frozen=True)
class Rated:
    play: Play
    equity: float
    chances: Chances
    screened_rank: int
    """Its place, from 1, in the quick look at every legal play."""


@dataclass(frozen=True)
class PlayAnalysis:
    ranked: tuple[Rated, ...]
    """The plays that were searched, best first, all at the same depth."""
    legal: int
    asked: Rated | None = None


class CubeAction(StrEnum):
    NO_DOUBLE = "No double"
    TAKE = "Double, take"
    PASS = "Double, pass"
    TOO_GOOD = "Too good, pass"


@dataclass(frozen=True)
class CubeAnalysis:
    no_double: float
    take: float
    """After a beaver, where `beaver` is set."""
    drop: float
    beaver: bool = False
    chances: Chances | None = None

    @property
    def doubled(self) -> float:
        return min(self.take, self.drop)

    @property
    def should_take(self) -> bool:
        return self.take < self.drop

    @property
    def action(self) -> CubeAction:
        if self.should_take:
            return CubeAction.TAKE if self.take > self.no_double else CubeAction.NO_DOUBLE
        return CubeAction.TOO_GOOD if self.no_double > self.drop else CubeAction.PASS


def check_analysable(position: Position) -> None:
    """The engine checks nothing, and would answer these with made-up numbers."""
    position.check_playable()
    if position.offer not in (None, Offer.DOUBLE):
        raise InputError(
            "The engine rates a double, not what follows a beaver. Write the dice as `D`."
        )
    if position.match_is_over:
        raise InputError("At that score the match is already over, so there is nothing to analyse.")
    if max(position.away(side) for side in Side) > MAX_AWAY:
        raise InputError(
            f"The engine's match tables end where a side needs {MAX_AWAY} points, so it cannot "
            "analyse this score. Edit the position into a money game to get close."
        )
