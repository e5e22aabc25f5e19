"""The controls on a backgammon position. `packed` is that position, from `packing.pack`."""

from dataclasses import dataclass

from bot.core.controls import Control
from bot.core.styles import Style


@dataclass(frozen=True)
class ShowBoard(Control):
    """Picture or Text: the same position in another style, for the presser."""

    NAME = "bg"
    style: Style
    packed: str


@dataclass(frozen=True)
class ShareBoard(Control):
    """Posts the position in the channel."""

    NAME = "bg.share"
    style: Style
    packed: str


@dataclass(frozen=True)
class Flip(Control):
    """The position from the other side."""

    NAME = "bg.flip"
    style: Style
    packed: str


@dataclass(frozen=True)
class ListIds(Control):
    """The position in every format."""

    NAME = "bg.ids"
    packed: str


@dataclass(frozen=True)
class Edit(Control):
    """Opens the Edit form."""

    NAME = "bg.edit"
    style: Style
    packed: str


@dataclass(frozen=True)
class SaveEdit(Control):
    """The Edit form."""

    NAME = "bg.save"
    style: Style
    packed: str


@dataclass(frozen=True)
class Analyze(Control):
    """The analysis feature answers it. A play in `packed` is the one to rate."""

    NAME = "analyze"
    packed: str


@dataclass(frozen=True)
class AskChannel(Control):
    """Quiz: the quiz feature answers it, and asks the channel about the position."""

    NAME = "quiz"
    packed: str
