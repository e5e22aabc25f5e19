"""What a student reads of a challenge, whatever its shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from classroom import limits

Shape = Literal["function", "program", "tests"]
"""What is graded: one function's answers, a program's output, or a module under tests."""
AnswerForm = Literal["value", "drawing", "drawing with titles", "one of many"]
"""How a function's answer is compared with an example's."""


@dataclass(frozen=True)
class Example:
    """A call with its answer, or a program's input with its output."""

    given: str
    answer: Any


@dataclass(frozen=True, kw_only=True)
class Brief:
    """The part of a challenge that students may see."""

    name: str
    shape: Shape
    summary: str
    """The challenge's line in the list."""
    statement: str
    starter: str = ""
    examples: Sequence[Example] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    """The files that students get, by name."""
    seconds: int = limits.SECONDS
    """The time for all cases together, or 0 where the statement gives another limit."""
    has_only_fixed_cases: bool = False
    """True for a one-file challenge with no `random_case`, whose answers can simply be typed."""
    answer_form: AnswerForm = "value"
    compares_as_json: bool = False
    """True for a one-file challenge that takes a list for a tuple, and "1" for the key 1."""
