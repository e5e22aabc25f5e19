"""The result of grading, as plain data."""

from dataclasses import dataclass
from typing import Any

from classroom.challenge import Case


@dataclass(frozen=True)
class Failure:
    label: str
    """The kind of mistake, in a few words that hold none of the student's text."""
    hint: str = ""
    case: Case | None = None
    actual: Any = None
    answered: bool = False
    trace: str = ""
    printed: str = ""


@dataclass(frozen=True)
class Grade:
    passed: int
    total: int
    failure: Failure | None = None
    """The smallest case that failed."""
    cost: int | None = None
    """The score of a passed challenge that has one."""
    drawing: str = ""
    """The answer to the largest case, where the challenge can draw it."""
