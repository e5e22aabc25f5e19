"""A game and its players, from the challenge to the result."""

from dataclasses import dataclass
from typing import Literal

from bot.core.styles import Style
from bot.features.kinds.backgammon_table import BackgammonTable
from bot.features.kinds.checkers_table import CheckersTable
from bot.features.kinds.table import Table
from games.checkers.live import LiveGame
from games.checkers.position import AMERICAN, INTERNATIONAL
from games.levels import Level

Kind = Literal["backgammon", "checkers", "draughts"]

CHALLENGE_HOURS = 24
IDLE_DAYS = 14
KEPT_DAYS = 365
_VARIANTS = {"checkers": AMERICAN, "draughts": INTERNATIONAL}


@dataclass(frozen=True)
class Player:
    user_id: int
    user_name: str
    pressed_at: int | None
    """Empty for someone who has been challenged, and has not answered."""


@dataclass(frozen=True)
class Game:
    id: str
    kind: Kind
    points: int
    style: Style
    level: Level | None
    """Set where the bot has the seat without a player."""
    players: tuple[Player | None, Player | None]
    table: Table | None = None
    """Empty until the challenge is accepted."""
    version: int = 0
    rematched: bool = False

    @property
    def stage(self) -> Literal["challenge", "playing", "over"]:
        if self.table is None:
            return "challenge"
        return "over" if self.table.to_act is None else "playing"

    @property
    def lifetime(self) -> int:
        """The seconds from the last press until it is forgotten."""
        hours = {"challenge": CHALLENGE_HOURS, "playing": 24 * IDLE_DAYS, "over": 24 * KEPT_DAYS}
        return 3600 * hours[self.stage]

    @property
    def on_turn(self) -> Player | None:
        seat = self.table.to_act if self.table else None
        return None if seat is None else self.players[seat]

    @property
    def is_bots_turn(self) -> bool:
        return self.stage == "playing" and self.on_turn is None

    @property
    def title(self) -> str:
        if self.kind != "backgammon":
            return _VARIANTS[self.kind].title
        return f"Backgammon to {self.points} points" if self.points > 1 else "Backgammon"

    def seat_of(self, user_id: int) -> int | None:
        return next((i for i, p in enumerate(self.players) if p and p.user_id == user_id), None)


def new_table(kind: Kind, points: int) -> Table:
    if kind == "backgammon":
        return BackgammonTable.new(points)
    return CheckersTable(LiveGame(_VARIANTS[kind]))


def load_table(kind: Kind, stored: str) -> Table:
    return BackgammonTable.load(stored) if kind == "backgammon" else CheckersTable.load(stored)
