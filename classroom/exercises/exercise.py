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
    """The checks of an exercise with tests. The trial sets the fields from `visible` on."""

    module: str
    """The name under which the tests import the student's file."""
    path: str = "solution.py"
    """Where the student's file lies among the teacher's."""
    files: Mapping[str, str]
    """The tests, the teacher's other Python files and pytest's settings, by path."""
    data: Mapping[str, bytes] = field(default_factory=dict)
    """The files that tests or code may open. The path of one beside the folder starts `../`."""
    visible_files: Sequence[str]
    hidden_files: Sequence[str] = ()
    helpers: Sequence[str] = ()
    """The only paths that the student's code can import too."""
    handed_out: Sequence[str] = ()
    """The data files that the statement or the starter gives to students."""
    defined: Sequence[str] = ()
    """The names in the teacher's solution and starter, which `import *` may bring in."""
    visible: int = 0
    hidden: int = 0
    """How many tests a submission must pass, so that it gains nothing by hiding some."""
    visible_points: float = 0
    hidden_points: float = 0
    """Both are 0 where the tests give no points."""
    visible_data: Sequence[str] = ()
    hidden_data: Sequence[str] = ()
    """The data files that were opened before the first hidden test, and after it."""
    visible_names: Sequence[str] = ()
    """For the list of a student whose file stops the tests from loading."""
    open_ended: Sequence[str] = ()
    """The tests that award a part of their points even to the solution, and so pass with any."""
    granted: Sequence[tuple[str, str, bool]] = ()
    """What the solution did with the data files: a path, a use, and whether in a hidden test."""
    is_strict: bool = False
    """False for tests that pass only by the simpler rules of `guest.testing.leniency`."""
    compares_itself: bool = False
    """Whether the solution's objects have an `==` of their own for plain values."""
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
