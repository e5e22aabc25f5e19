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
"""A function that takes the steps done and their total. It is cheap to call at every step."""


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
    """A function with a time limit, after which its worker is ended. Waiting does not count."""

    function: Callable[P, T]
    seconds: float
    is_remembered: bool = False
    """Whether results are cached. The function must be pure, and its arguments hashable."""

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Call[T]:
        """Bind the function's arguments, without running it."""
        return Call(
            self.function, arguments, keywords, self.seconds, is_remembered=self.is_remembered
        )


@dataclass(frozen=True)
class ReportingJob(Generic[P, T]):
    """A job whose function gets a `Report` from the worker as its first argument."""

    function: Callable[Concatenate[Report, P], T]
    seconds: float

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Call[T]:
        """Bind the arguments that follow the function's `Report`, without running it."""
        return Call(self.function, arguments, keywords, self.seconds, takes_report=True)
