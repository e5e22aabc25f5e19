"""What came of running a piece of a student's code."""

from dataclasses import dataclass
from typing import Any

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
