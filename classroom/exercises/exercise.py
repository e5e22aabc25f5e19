"""What an exercise consists of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from classroom import limits
from classroom.brief import Brief


@dataclass(frozen=True)
class Pair:
    """An input for a program, and the output that it must print."""

    name: str
    typed: str
    expected: str
    is_hidden: bool = False


@dataclass(frozen=True)
class Program:
    """The checks of an exercise with input and output."""

    pairs: Sequence[Pair]
    helpers: Mapping[str, str] = field(default_factory=dict)
    """Files that it can import, by path."""
    seconds: int = limits.SECONDS


@dataclass(frozen=True, kw_only=True)
class Suite:
    """The checks of an exercise with tests. The trial sets the last four fields."""

    module: str
    """The name under which the tests import the student's file."""
    files: Mapping[str, str]
    """The tests and the teacher's other Python files, by path."""
    visible_files: Sequence[str]
    hidden_files: Sequence[str] = ()
    helpers: Sequence[str] = ()
    """The only paths that the student's code can import too."""
    defined: Sequence[str] = ()
    """The names in the teacher's solution and starter, which `import *` may bring in."""
    visible: int = 0
    hidden: int = 0
    """How many tests a submission must pass, so that it gains nothing by hiding some."""
    plain_results: Sequence[str] = ()
    """The functions and attributes that gave only plain values in the teacher's solution."""
    seconds: int = limits.SECONDS


Checks = Program | Suite


@dataclass(frozen=True)
class Exercise:
    """A challenge that is checked by a program's output or by tests."""

    brief: Brief
    checks: Checks
    solution: str | None = None
    """The teacher's solution, for the trial only. It is not stored."""

    @property
    def name(self) -> str:
        """The name that students type."""
        return self.brief.name
