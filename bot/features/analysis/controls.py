"""The controls on an analysis. The Analyze buttons are in `backgammon` and `checker`."""

from dataclasses import dataclass
from typing import Literal

from bot.core.controls import Control
from bot.core.styles import Style

Study = Literal["more", "vs", "rolls", "scores"]


@dataclass(frozen=True)
class ShareAnalysis(Control):
    """Posts the analysis in the channel. `packed` is as in `Analyze`."""

    NAME = "analyze.share"
    packed: str


@dataclass(frozen=True)
class ShowPlay(Control):
    """The menu of plays. Its values come from `pack_play`."""

    NAME = "analyze.show"
    packed: str


@dataclass(frozen=True)
class OpenStudy(Control):
    """More plays, Compare, Rolls or Scores. `plays`, or a menu's value, is from `pack_plays`."""

    NAME = "st"  # short, to leave room for a position and two plays
    study: Study
    packed: str
    plays: str | None = None


@dataclass(frozen=True)
class ShareStudy(Control):
    """Posts what `OpenStudy` has shown."""

    NAME = "st.share"
    study: Study
    packed: str
    plays: str | None = None


@dataclass(frozen=True)
class StartRollout(Control):
    """Rolls out the cube, or the top plays and those in `plays`."""

    NAME = "rollout"
    packed: str
    plays: str | None = None


@dataclass(frozen=True)
class StopRollout(Control):
    """Ends a rollout with the trials that it has."""

    NAME = "rollout.stop"
    key: str


@dataclass(frozen=True)
class ShareRollout(Control):
    """Posts a rollout's result. `key` is its held row."""

    NAME = "rollout.share"
    key: str


@dataclass(frozen=True)
class ShareMoves(Control):
    """Posts a checkers analysis in the channel. `packed` is as in `AnalyzeMoves`."""

    NAME = "ck.analyze.share"
    packed: str


@dataclass(frozen=True)
class OpenLine(Control):
    """Starts to step through a line from `pack_line`. As a menu, its values are the lines."""

    NAME = "ck.line.open"
    packed: str
    line: str | None = None


@dataclass(frozen=True)
class ShowStep(Control):
    """Back, Next, Picture or Text: the board after `step` moves of a line."""

    NAME = "ck.line"
    style: Style
    packed: str
    line: str
    step: int
