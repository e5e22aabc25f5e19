"""Where a player loses equity, as figures that add up over many matches."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.backgammon.board import HOME, Side
from games.backgammon.match.record import Act, Game
from games.backgammon.match.review import ANSWERS, DOUBLES, PR_SCALE, Verdict
from games.backgammon.race import is_bear_off, is_race
from games.backgammon.reader import STARTS
from games.backgammon.rules import apply_play

_OPENING_TURNS = 8  # of both players together
_TELLING_PLAYS = 16  # no two matches have so many rolls and plays in common


class Area(StrEnum):
    """A kind of decision, named by what goes wrong in it. Stored figures hold the values."""

    OPENING = "Opening"
    MIDDLE = "Middle game"
    LATE = "Late contact"
    RACE = "Race"
    BEAR_OFF = "Bear-off"
    NO_DOUBLE = "Missed doubles"
    DOUBLE = "Wrong doubles"
    TAKE = "Wrong takes"
    PASS = "Wrong passes"


CUBE = (Area.NO_DOUBLE, Area.DOUBLE, Area.TAKE, Area.PASS)
CHECKER_PLAY = tuple(area for area in Area if area not in CUBE)
_BY_ACTION = dict(zip((*DOUBLES, *ANSWERS), CUBE, strict=True))


@dataclass(frozen=True)
class Tally:
    """Some decisions, the mistakes among them, and the equity that they have all lost."""

    decisions: int = 0
    mistakes: int = 0
    cost: float = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.decisions + other.decisions, self.mistakes + other.mistakes, self.cost + other.cost
        )

    @property
    def pr(self) -> float | None:
        """The performance rating, or `None` with no decision."""
        return PR_SCALE * self.cost / self.decisions if self.decisions else None


Tallies = Mapping[Area, Tally]


def total(matches: Iterable[Tallies], areas: Collection[Area] = tuple(Area)) -> Tally:
    """Add up some areas over some matches. So a PR weighs each match by its decisions."""
    return sum((each[area] for each in matches for area in areas if area in each), Tally())


class Identity(NamedTuple):
    """What a match is known by in any format, under any names, and with either player first."""

    key: str
    """It follows from the first plays, so a record that stops early has it too."""
    plays: int


@dataclass(frozen=True)
class Performance:
    """One player's figures in one match."""

    name: str
    starts: bool
    """Whether they make the first play, which tells the players apart in any file."""
    tallies: Tallies


@dataclass(frozen=True)
class MatchFigures:
    """All that outlasts a match's review. `players` has White first, and money has `length` 0."""

    identity: Identity
    length: int
    players: Sequence[Performance]


def identity(games: Sequence[Game]) -> Identity:
    """Work out what a match is known by."""
    plays = [
        (turn.position.for_roller(), turn.play)
        for game in games
        for turn in game.turns
        if turn.act is Act.PLAY and turn.play and turn.play.steps and not turn.fault
    ]
    told = [
        (position.length, position.dice, apply_play(position, play).board.vector)
        for position, play in plays[:_TELLING_PLAYS]
    ]
    return Identity(hashlib.sha256(repr(told).encode()).hexdigest()[:16], len(plays))


def match_figures(
    names: Sequence[str], games: Sequence[Game], verdicts: Iterable[Verdict]
) -> MatchFigures:
    """Sort a whole review's verdicts by player and area."""
    tallies: dict[Side, dict[Area, Tally]] = {side: {} for side in Side}
    for verdict in verdicts:
        if verdict.loss is not None:
            own, area = tallies[verdict.side], _area(games[verdict.game - 1], verdict)
            own[area] = own.get(area, Tally()) + Tally(1, int(bool(verdict.mark)), verdict.loss)
    first = next(turn for game in games for turn in game.turns if turn.act is not Act.END)
    players = [
        Performance(name, side is first.actor, tallies[side])
        for side, name in zip(Side, names, strict=True)
    ]
    return MatchFigures(identity(games), first.position.length, players)


def _area(game: Game, verdict: Verdict) -> Area:
    if verdict.is_cube:
        return _BY_ACTION[verdict.made]
    board = game.turns[verdict.move - 1].position.board
    if is_race(board):
        return Area.BEAR_OFF if is_bear_off(board) else Area.RACE
    if verdict.move <= _OPENING_TURNS and game.turns[0].position.board in STARTS.values():
        return Area.OPENING
    is_one_home = any(not any(board.checkers(side)[HOME + 1 :]) for side in Side)
    return Area.LATE if is_one_home else Area.MIDDLE
