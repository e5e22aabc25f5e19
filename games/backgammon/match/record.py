"""The record of a match. The first player is White throughout."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from games.backgammon.board import Side
from games.backgammon.position import MAX_POINTS, Offer, Position
from games.backgammon.rules import Play


class Act(StrEnum):
    """A player's action. `BEAVER` stands for a raccoon too, and `END` is where the record stops."""

    PLAY = "play"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    END = "end"


@dataclass(frozen=True)
class Turn:
    """A position, and what was done in it. The colours are the match's, whoever is on roll."""

    position: Position
    act: Act
    play: Play | None = None
    """The play, in the mover's numbers. It is `None` if a record only calls it illegal."""
    fault: str = ""
    """The reason that the play is illegal, or that the game cannot be followed any further."""
    could_double: bool = False
    """Whether the player chose to roll, and not to double."""
    comment: str = ""
    """The comment of the file's author on this turn."""
    row: int = field(default=0, compare=False)
    """The number that the file gives its row, or 0. `Game.numbers` has one for every turn."""

    @property
    def actor(self) -> Side:
        """The side that acts: the player on roll, or whoever must answer the cube."""
        # After a beaver it is the doubler who answers.
        answers = self.position.offer in (Offer.DOUBLE, Offer.RACCOON)
        return self.position.turn.other if answers else self.position.turn


@dataclass(frozen=True)
class Game:
    """One game as it was counted. `winner` is `None`, with 0 points, if the record shows none."""

    turns: tuple[Turn, ...]
    """The turns. The last is `Act.END`, with the position in which the game stopped."""
    winner: Side | None
    points: int
    remarks: tuple[str, ...] = ()
    """Notes on where the record contradicts itself or the rules, and on what was counted."""

    @property
    def numbers(self) -> list[int]:
        """Each turn's move number: its row in the file, or else on a score sheet."""
        rows = zip(self.turns, sheet_rows(self.turns), strict=True)
        return [turn.row or usual for turn, usual in rows]

    @property
    def score_after(self) -> tuple[int, int]:
        """White's points, then Red's, with this game counted and none beyond the match length."""
        end = self.turns[-1].position
        white, red = (end.points(side) + self.points * (side is self.winner) for side in Side)
        return replace(end, score=(min(white, MAX_POINTS), min(red, MAX_POINTS))).capped_score


@dataclass(frozen=True)
class Match:
    """A whole record. `players` is White's name, then Red's, and a `length` of 0 is for money."""

    players: tuple[str, str]
    length: int
    games: tuple[Game, ...]
    has_variations: bool = field(default=False, compare=False)
    """Whether the file has other lines beside these, which are its main ones."""
    played_on: date | None = field(default=None, compare=False)


def sheet_rows(turns: Sequence[Turn]) -> list[int]:
    """Return each turn's row on a score sheet with White on the left. A bare end takes no cell."""
    rows, row, has_room = [], 0, False
    for turn in turns:
        if turn.act is not Act.END or turn.position.dice or not row:
            row += not (has_room and turn.actor is Side.RED)
            has_room = turn.actor is Side.WHITE
        rows.append(row)
    return rows
