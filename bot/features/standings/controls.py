"""The controls of `/standings`. `month` reads like `2027-01`."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class OpenTable(Control):
    """The menu of tables. Each value is a key of `TITLES`."""

    NAME = "standings.table"
    month: str


@dataclass(frozen=True)
class OpenMonth(Control):
    """Shows another month, to the presser alone."""

    NAME = "standings.month"
    month: str


@dataclass(frozen=True)
class DownloadStandings(Control):
    """Gives every table as one CSV file."""

    NAME = "standings.csv"
    month: str
