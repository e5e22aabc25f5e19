"""The controls of `/club queue`. `key` is an entry's row, and `page` counts from 0."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class ShowQueue(Control):
    """One page of the queue."""

    NAME = "club.queue"
    page: int


@dataclass(frozen=True)
class OpenEntry(Control):
    """The menu of a page's positions. Each value is an entry's key."""

    NAME = "club.entry"


@dataclass(frozen=True)
class RemoveEntry(Control):
    """Takes one position out."""

    NAME = "club.remove"
    key: str


@dataclass(frozen=True)
class AskToClear(Control):
    """Asks again before the whole queue goes."""

    NAME = "club.ask"


@dataclass(frozen=True)
class ClearQueue(Control):
    """Takes every position out."""

    NAME = "club.clear"


@dataclass(frozen=True)
class OpenQueueForm(Control):
    """Opens the form, which keeps the line breaks that an option would lose."""

    NAME = "club.form"


@dataclass(frozen=True)
class QueueForm(Control):
    """The form that holds positions or analyses, and perhaps a note."""

    NAME = "club.pasted"
