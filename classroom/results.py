"""What came of running a student's code, and the grade that follows, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

TIME_UP = "time limit"
STACK_FULL = "RecursionError"
TOO_LARGE = "answer too large"
STOPPED = "sandbox stopped"


@dataclass(frozen=True)
class Crash:
    """The reason why code gave no answer: it raised an exception, or the sandbox ended it."""

    kind: str
    """The exception's name, or one of the constants above."""
    text: str = ""
    frames: tuple[tuple[int, str], ...] = ()
    """The student's own innermost lines, each with its function's name."""

    @classmethod
    def read(cls, sent: Any) -> Self:
        """Read what a sandbox sent, which a student's code may have written."""
        match sent:
            case {"kind": str(kind), "text": str(text), "frames": list(frames)} if all(
                isinstance(frame, list) and list(map(type, frame)) == [int, str] for frame in frames
            ):
                return cls(kind, text, tuple(map(tuple, frames[:5])))
        return cls(STOPPED)


@dataclass(frozen=True)
class Outcome:
    """The value and the output of one call, or of loading the code, or else its crash."""

    value: Any = None
    printed: str = ""
    crash: Crash | None = None


@dataclass(frozen=True)
class Words:
    """A description in place of a value, such as `raises ValueError`."""

    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Failure:
    """One mistake as the student is told of it. Any part but the label may be empty."""

    label: str
    """The kind of mistake, in a few words that contain none of the student's text."""
    hint: str = ""
    test: str = ""
    """The name of the test, or of the input."""
    call: str = ""
    typed: str = ""
    """A program's input."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """The values by title, such as `Expected` and `Yours`."""
    explanation: str = ""
    """pytest's own words: the test's line, and what it found."""
    trace: str = ""
    printed: str = ""


HIDDEN_FAILURE = Failure(
    "hidden test", "Only hidden tests fail. Think about cases that you have not tried yet."
)


@dataclass(frozen=True)
class Points:
    """The points that were earned, and the most that could be."""

    earned: float
    most: float


@dataclass(frozen=True)
class Verdict:
    """The result of one visible test, or of one visible input of a program."""

    name: str
    has_passed: bool
    points: Points | None = None


@dataclass(frozen=True)
class Grade:
    """The number of cases that passed, and their total. `failure` is `None` if all of them did."""

    passed: int
    total: int
    failure: Failure | None = None
    """The one that teaches most."""
    cost: int | None = None
    """The score of a passed challenge that has one."""
    drawing: str = ""
    """The answer to the largest case, where the challenge can draw it."""
    hidden_passed: int = 0
    hidden_total: int = 0
    """Hidden tests are counted in `passed` and `total` too."""
    inputs_key: str | None = None
    """A hash of the cases that answers from another language were for."""
    verdicts: Sequence[Verdict] = ()
    """The visible tests, in the order in which they are written."""
    points: Points | None = None
    """Of all tests, where the tests give points."""
    hidden_points: Points | None = None
    """The hidden tests' part of `points`."""
