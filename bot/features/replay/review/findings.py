"""The mistakes that a review has found, in the same form for every game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.replies import Button, Reply, Row
from bot.core.styles import View
from bot.features.kinds.recording import Frame
from bot.features.replay.controls import Part


class Finding(NamedTuple):
    """`seat` is an index into `Findings.players`, and `mark` is `?` or `??`."""

    game: int
    move: int
    """The step of the replay."""
    number: int
    """That step's `Frame.number`."""
    part: Part
    seat: int
    mark: str
    made: str
    best: str
    sentence: str
    """Markdown that names both moves and the cost."""
    is_omission: bool = False
    """For a missed double, which no list of moves shows."""
    files_loss: float | None = None
    """The equity that it loses, if that is by the file's own analysis and not by our engine."""

    @property
    def place(self) -> str:
        """Such as `Game 2, move 14`."""
        return f"Game {self.game}, move {self.number}"

    @property
    def entry(self) -> str:
        """Its line in a list."""
        return f"**{self.mark}** {self.place}: {self.sentence}"


@dataclass(frozen=True)
class Findings:
    """`credit` says who has found them."""

    players: Sequence[str] = ()
    worst_first: Sequence[Finding] = ()
    credit: str = ""

    def of(self, seat: int) -> list[Finding]:
        """One player's, the worst first."""
        return [finding for finding in self.worst_first if finding.seat == seat]

    def at(self, game: int, move: int) -> list[Finding]:
        """Those of one turn."""
        return [each for each in self.worst_first if (each.game, each.move) == (game, move)]

    def listed(self, game: int, move: int, frame: Frame) -> str:
        """A turn's line in a list of moves, with the mark of each mistake in it."""
        found = self.at(game, move)
        marks = [each.mark for each in found if not each.is_omission]
        omitted = [f"({each.made} {each.mark})" for each in found if each.is_omission]
        return " ".join([f"{frame.number}. {frame.label}", *marks, *omitted])

    def remarks(self, game: int, move: int) -> list[str]:
        """A line for each mistake of a turn, to go with its board."""
        return [f"**{each.mark}** {each.sentence}" for each in self.at(game, move)]


class Scene(NamedTuple):
    """The position in which a mistake was made."""

    kind: str
    """A key of `KINDS`."""
    packed: str
    """With the move that was made, by that game's `packing`."""
    caption: str
    buttons: tuple[Button, ...]
    draw: Callable[[str, View, tuple[Row, ...]], Reply]
    """The move made and the best one. Takes the text, the view and the controls."""
