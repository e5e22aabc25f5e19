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
TIE = 0.0005  # equities that print alike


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
    def right_answers(self) -> list[CubeAction]:
        """To take or to pass a double, or both where they tie."""
        answers = {CubeAction.TAKE: self.take, CubeAction.PASS: self.drop}
        return [answer for answer, equity in answers.items() if equity <= self.doubled + TIE]

    @property
    def right_actions(self) -> list[CubeAction]:
        """Several where equities tie. Turning the cube then comes first, as players would."""
        if self.no_double > self.doubled + TIE:
            return [CubeAction.NO_DOUBLE if self.should_take else CubeAction.TOO_GOOD]
        right = self.right_answers
        if CubeAction.TAKE in right and self.no_double >= self.doubled - TIE:
            right.append(CubeAction.NO_DOUBLE)
        return right

    @property
    def action(self) -> CubeAction:
        return self.right_actions[0]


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
