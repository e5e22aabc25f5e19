"""The control of `/help`."""

from dataclasses import dataclass

from bot.core.controls import Control

OVERVIEW = "overview"


@dataclass(frozen=True)
class PickTopic(Control):
    """The menu of topics. Each value is a topic's key, or `OVERVIEW`."""

    NAME = "help"
