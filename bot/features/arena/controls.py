"""The controls on a tournament. `key` is its id, and pages count from 0."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class Standings(Control):
    """A page of all the players, from which their games are opened."""

    NAME = "arena.standings"
    key: str
    page: int


@dataclass(frozen=True)
class PickPlayer(Control):
    """A menu whose values are players' numbers."""

    NAME = "arena.player"
    key: str


@dataclass(frozen=True)
class MyProgram(Control):
    """The presser's results, with a page for each game that their program forfeited."""

    NAME = "arena.mine"
    key: str
    page: int


@dataclass(frozen=True)
class Watch(Control):
    """Opens a player's games as a replay, or with `game` the end of that one."""

    NAME = "arena.watch"
    key: str
    player: int
    game: int | None = None


@dataclass(frozen=True)
class Stop(Control):
    """On a teacher's private message only."""

    NAME = "arena.stop"
    key: str
