"""The controls on a challenge. `name` is the challenge's."""

from dataclasses import dataclass

from bot.core.controls import Control


@dataclass(frozen=True)
class Submit(Control):
    """Opens the form for code."""

    NAME = "challenge.submit"
    name: str


@dataclass(frozen=True)
class CodeForm(Control):
    """The form that holds a student's code."""

    NAME = "challenge.code"
    name: str


@dataclass(frozen=True)
class StatementPage(Control):
    """A page of a long statement, from 0."""

    NAME = "challenge.page"
    name: str
    page: int


@dataclass(frozen=True)
class ListPage(Control):
    """A page of the list of challenges, from 0."""

    NAME = "challenge.list"
    page: int


@dataclass(frozen=True)
class StatusPage(Control):
    """A page of the presser's results, from 0."""

    NAME = "challenge.status"
    page: int
