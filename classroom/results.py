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
    """Why the code gave no answer: it raised an exception, or the sandbox ended it."""

    kind: str
    """The exception's name, or one of the constants above."""
    text: str = ""
    frames: tuple[tuple[int, str], ...] = ()
    """The student's own innermost lines, each with its function's name."""


@dataclass(frozen=True)
class Outcome:
    """What one call, or loading the code, returned and printed, or else how it crashed."""

    value: Any = None
    printed: str = ""
    crash: Crash | None = None


@dataclass(frozen=True)
class Failure:
    """One mistake as the student is told of it. `case` is `None` if no single case is to blame."""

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
    """How many cases passed, out of how many. `failure` is `None` if all of them did."""

    passed: int
    total: int
    failure: Failure | None = None
    """The smallest case that failed."""
    cost: int | None = None
    """The score of a passed challenge that has one."""
    drawing: str = ""
    """The answer to the largest case, where the challenge can draw it."""
