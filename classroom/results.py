"""What came of running a student's code, and the grade that follows, as plain data."""

from dataclasses import dataclass
from typing import Any

from classroom.challenge import Case

TIME_UP = "time limit"
STACK_FULL = "RecursionError"
TOO_LARGE = "answer too large"
STOPPED = "sandbox stopped"


@dataclass(frozen=True)
class Crash:
    kind: str
    """The exception's name, or one of the constants above."""
    text: str = ""
    frames: tuple[tuple[int, str], ...] = ()
    """The student's own innermost lines, each with its function's name."""


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    printed: str = ""
    crash: Crash | None = None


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
