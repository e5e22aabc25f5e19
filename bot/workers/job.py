"""Work for a worker process: a function and its time limit, with arguments that mypy checks.

    ANALYZE_CUBE = Job(analyze_cube, seconds=60)
    cube = await pool.run(ANALYZE_CUBE(position), user_id)

The function, its arguments and its result travel by pickle, so it is a module's own function.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Report = Callable[[int, int], None]
"""Takes how many steps are done, and of how many. It is cheap enough to call at every step."""


@dataclass(frozen=True)
class Call(Generic[T]):
    """A job with its arguments, ready for `Pool.run`."""

    function: Callable[..., T]
    arguments: tuple[Any, ...]
    keywords: Mapping[str, Any]
    seconds: float
    takes_report: bool = False
    is_remembered: bool = False


@dataclass(frozen=True)
class Job(Generic[P, T]):
    """A worker that needs more than `seconds` for it is ended. Waiting in line does not count."""

    function: Callable[P, T]
    seconds: float
    is_remembered: bool = False
    """For a function that always gives the same answer, and whose arguments can be hashed."""

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Call[T]:
        """Takes what the function takes, and runs nothing yet."""
        return Call(
            self.function, arguments, keywords, self.seconds, is_remembered=self.is_remembered
        )


@dataclass(frozen=True)
class ReportingJob(Generic[P, T]):
    """A job whose function gets a `Report` from the worker as its first argument."""

    function: Callable[Concatenate[Report, P], T]
    seconds: float

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Call[T]:
        """Takes what the function takes after its `Report`, and runs nothing yet."""
        return Call(self.function, arguments, keywords, self.seconds, takes_report=True)
