"""The controls on an analysis. The Analyze button is among those of `backgammon`."""

from dataclasses import dataclass

from bot.core.controls import Control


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
