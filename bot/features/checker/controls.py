"""The controls on a checkers position, which `packing.pack` packs, and on a plain board."""

from dataclasses import dataclass

from bot.core.controls import Control
from bot.core.styles import Style


@dataclass(frozen=True)
class ShowPosition(Control):
    """Picture, Text or Flip: another view of the position, for the presser."""

    NAME = "ck"
    style: Style
    packed: str


@dataclass(frozen=True)
class SharePosition(Control):
    """Posts the position in the channel."""

    NAME = "ck.share"
    style: Style
    packed: str


@dataclass(frozen=True)
class AnalyzeMoves(Control):
    """The analysis feature answers it. A move in `packed` is yet to be played, and is rated."""

    NAME = "ck.analyze"
    packed: str


@dataclass(frozen=True)
class AskForMove(Control):
    """Quiz: the quiz feature answers it, and asks the channel about the position."""

    NAME = "ck.quiz"
    packed: str


@dataclass(frozen=True)
class ShowPlainBoard(Control):
    """Picture or Text: the plain board in another style, for the presser."""

    NAME = "ck.plain"
    style: Style
    size: int


@dataclass(frozen=True)
class SharePlainBoard(Control):
    """Posts the plain board in the channel."""

    NAME = "ck.plain.share"
    style: Style
    size: int
