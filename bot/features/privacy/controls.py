"""The buttons of `/privacy`. They act on the presser, whoever that is."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class ShowSummary(Control):
    """Keep it: back to what `/privacy` shows."""

    NAME = "privacy"


@dataclass(frozen=True)
class Export(Control):
    """Sends all that is kept, as a file."""

    NAME = "privacy.export"


@dataclass(frozen=True)
class AskToDelete(Control):
    """Delete: asks first."""

    NAME = "privacy.delete"


@dataclass(frozen=True)
class DeleteEverything(Control):
    """Deletes, with no further question."""

    NAME = "privacy.erase"
