"""What tests get for `import pytest`: the parts of it that exercises use."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Number
from typing import Any, NoReturn, Self
from unittest import SkipTest


@dataclass(frozen=True)
class Mark:
    """A decorator such as `pytest.mark.skip("why")`, which only notes itself on the test."""

    name: str
    arguments: tuple[Any, ...] = ()
    keywords: Mapping[str, Any] = field(default_factory=dict)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """Mark a test, or take arguments."""
        if len(arguments) == 1 and callable(test := arguments[0]) and not keywords:
            holder = getattr(test, "__func__", test)  # that of a static method
            holder.pytestmark = [*marks_of(holder), self]
            return test
        return Mark(self.name, arguments, keywords)


def marks_of(holder: Any) -> list[Mark]:
    """List the marks of a function, a class or a module."""
    marks = getattr(holder, "pytestmark", [])
    return [
        mark for mark in (marks if type(marks) in (list, tuple) else [marks]) if type(mark) is Mark
    ]


class _Marks:
    def __getattr__(self, name: str) -> Mark:
        return Mark(name)


mark = _Marks()


class param:  # noqa: N801 - pytest's name
    """One row of `parametrize`."""

    def __init__(self, *values: Any, marks: Any = (), id: str | None = None) -> None:  # noqa: A002
        self.values, self.pytestmark, self.id = values, marks, id


@dataclass(frozen=True)
class Fixture:
    """A function that makes an argument for tests, afresh for each."""

    make: Callable[..., Any]
    autouse: bool = False
    params: Iterable[Any] | None = None


def fixture(
    make: Callable[..., Any] | None = None,
    *,
    autouse: bool = False,
    params: Iterable[Any] | None = None,
    **_: object,
) -> Any:
    """Make a fixture. This decorator works with or without arguments."""
    return Fixture(make) if make else lambda make: Fixture(make, autouse, params)


class raises:  # noqa: N801 - pytest's name
    """`with raises(ValueError, match="odd") as caught`, or `raises(ValueError, function, 3)`."""

    def __init__(self, expected: Any, *call: Any, match: str | None = None) -> None:
        self._expected, self._pattern = expected, match
        if call:
            with self:
                call[0](*call[1:])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: BaseException | None, _: object) -> bool:
        if error is None:
            kinds = self._expected if isinstance(self._expected, tuple) else [self._expected]
            fail(f"{' or '.join(kind.__name__ for kind in kinds)} not raised")
        if not isinstance(error, self._expected):
            return False
        self.type, self.value, self.typename = kind, error, kind.__name__
        return self._pattern is None or self.match(self._pattern)

    def match(self, pattern: str) -> bool:
        """Fail unless the exception's text contains the pattern."""
        if not re.search(pattern, str(self.value)):
            fail(f"The exception's message, {str(self.value)!r}, must match {pattern!r}.")
        return True


class approx:  # noqa: N801 - pytest's name
    """A value that equals numbers near its own, also within a list, a tuple or a dictionary."""

    def __init__(self, expected: Any, rel: float | None = None, abs: float | None = None) -> None:  # noqa: A002
        self._expected = expected
        self._relative = rel if rel is not None else 1e-6 if abs is None else 0
        self._absolute = 1e-12 if abs is None else abs

    def __eq__(self, actual: object) -> bool:
        return self._is_near(actual, self._expected)

    def __repr__(self) -> str:
        return f"about {self._expected!r}"

    def _is_near(self, actual: Any, expected: Any) -> bool:
        if isinstance(expected, dict):
            return (
                isinstance(actual, dict)
                and set(actual) == set(expected)
                and all(self._is_near(actual[key], item) for key, item in expected.items())
            )
        if isinstance(expected, list | tuple):
            items = list(actual) if isinstance(actual, list | tuple) else None
            return (
                items is not None
                and len(items) == len(expected)
                and all(map(self._is_near, items, expected))
            )
        if isinstance(expected, bool) or not (_is_number(actual) and _is_number(expected)):
            return bool(actual == expected)
        size = abs(complex(expected))
        gap = abs(complex(actual) - complex(expected))
        is_finite = size != float("inf")
        return actual == expected or (
            is_finite and gap <= max(self._relative * size, self._absolute)
        )


def _is_number(value: Any) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def fail(reason: str = "", **_: object) -> NoReturn:
    """Fail the test, by raising `AssertionError`."""
    raise AssertionError(reason)


def skip(reason: str = "", **_: object) -> NoReturn:
    """Skip the test, by raising `SkipTest`."""
    raise SkipTest(reason)
