"""Finds the tests in a file, in the order in which they are written."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from types import FunctionType, ModuleType
from typing import Any
from unittest import FunctionTestCase, TestCase

from ..bridge.handles import Twin
from . import fixtures
from .pytest import Fixture, Mark, marks_of, param


@dataclass(frozen=True)
class Test:
    """One test, or one row of a parametrized one."""

    name: str
    case: TestCase
    is_hidden: bool


def collect(module: ModuleType) -> Iterator[Test]:
    """Those that the teacher has not switched off. Raises as `_pytest_style` does."""
    for name, member in list(vars(module).items()):
        if type(member) is FunctionType and name.startswith("test"):
            yield from _pytest_style(module, None, name)
        elif issubclass(type(member), type) and type(member) is not Twin:
            if issubclass(member, TestCase):
                yield from _unittest_style(module, member)
            elif name.startswith("Test"):
                for method in _methods(member):
                    yield from _pytest_style(module, member, method)


def _methods(owner: type) -> list[str]:
    names = dict.fromkeys(name for base in reversed(owner.__mro__) for name in vars(base))
    return [name for name in names if name.startswith("test") and callable(getattr(owner, name))]


def _unittest_style(module: ModuleType, owner: type[TestCase]) -> Iterator[Test]:
    for name in _methods(owner):
        holders = (module, owner, getattr(owner, name))
        marks = [mark for holder in holders for mark in marks_of(holder)]
        if not _is_off(holders, marks):
            yield Test(name, owner(name), _is_hidden(marks))


def _pytest_style(module: ModuleType, owner: type | None, name: str) -> Iterator[Test]:
    """Raises `LookupError` for a fixture that is not here, and `TypeError` for an async test."""
    function = getattr(owner or module, name)
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise TypeError(f"{name} would never run: a test cannot use async or yield")
    holders = (module, owner, function)
    marks = [mark for holder in holders for mark in marks_of(holder)]
    known = fixtures.BUILT_IN | _fixtures_in(sys.modules.get("conftest"), module, owner)
    needed = fixtures.needed_by(function, known)
    tables = [_rows(*m.arguments, **m.keywords) for m in marks if m.name == "parametrize"]
    tables += [_rows(n, known[n].params) for n in needed if n in known and known[n].params]
    for rows in product(*tables):
        given = {key: value for row in rows for key, value in row.values.items()}
        if unknown := [n for n in needed if n not in known and n not in given]:
            raise LookupError(f"{name} needs the fixture {unknown[0]}, which is not here")
        all_marks = marks + [mark for row in rows for mark in row.marks]
        if not _is_off(holders, all_marks):
            title = name + (f"[{'-'.join(row.title for row in rows)}]" if rows else "")
            run = _runner(module, owner, name, known, given)
            yield Test(title, FunctionTestCase(run), _is_hidden(all_marks))


def _runner(
    module: ModuleType,
    owner: type | None,
    name: str,
    known: Mapping[str, Fixture],
    given: Mapping[str, Any],
) -> Callable[[], None]:
    def run() -> None:
        holder = owner() if owner else module
        test = getattr(holder, name)
        kind = "method" if owner else "function"
        _hook(owner or module, "setup_class" if owner else "setup_module", owner or module)
        _hook(holder, f"setup_{kind}", test)
        try:
            fixtures.call_with_fixtures(test, known, given, holder)
        finally:
            _hook(holder, f"teardown_{kind}", test)

    return run


def _hook(holder: Any, name: str, argument: Any) -> None:
    if inspect.isroutine(hook := getattr(holder, name, None)):
        hook(*[argument][: len(fixtures.wanted_by(hook))])


def _fixtures_in(*holders: Any) -> dict[str, Fixture]:
    members = (item for holder in holders if holder for item in inspect.getmembers(holder))
    return {name: member for name, member in members if type(member) is Fixture}


@dataclass(frozen=True)
class _Row:
    title: str
    values: Mapping[str, Any]
    marks: list[Mark]


def _rows(argnames: Any, argvalues: Any, ids: Any = None) -> list[_Row]:
    """Takes what `parametrize` takes."""
    is_text = isinstance(argnames, str)
    names = argnames.replace(",", " ").split() if is_text else list(argnames)
    rows = []
    for index, row in enumerate(argvalues):
        if not isinstance(row, param):
            row = param(row) if is_text and len(names) == 1 else param(*row)
        title = row.id or (ids[index] if isinstance(ids, list | tuple) else str(index + 1))
        rows.append(_Row(str(title), dict(zip(names, row.values, strict=True)), marks_of(row)))
    return rows


def _is_off(holders: tuple[Any, ...], marks: list[Mark]) -> bool:
    flags = ("__unittest_skip__", "__unittest_expecting_failure__")
    return any(getattr(holder, flag, False) for holder in holders for flag in flags) or any(
        mark.name in ("skip", "xfail") or (mark.name == "skipif" and any(mark.arguments))
        for mark in marks
    )


def _is_hidden(marks: list[Mark]) -> bool:
    return any(mark.name == "hidden" for mark in marks)
