"""The result of reviewing a match."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.backgammon.analysis import check_analysable
from games.backgammon.board import Side
from games.backgammon.match.record import Act, Turn
from games.errors import InputError


@dataclass(frozen=True)
class Verdict:
    """The engine's word on one decision by `side`. `game` and `move` count from 1."""

    game: int
    move: int
    side: Side
    loss: float | None
    """The equity given up, or `None` where there was no choice."""
    made: str
    best: str
    chance: float | None = None
    """White's chance to win the game after a play."""


def can_be_judged(turn: Turn) -> bool:
    """Whether the engine can rate it: a play, double, take or pass with no fault, in its range."""
    try:
        check_analysable(turn.position)
    except InputError:
        return False
    return not turn.fault and turn.act not in (Act.BEAVER, Act.END)


def losses(verdicts: Iterable[Verdict], side: Side) -> list[float]:
    """What each of a side's real decisions cost."""
    return [v.loss for v in verdicts if v.side is side and v.loss is not None]
