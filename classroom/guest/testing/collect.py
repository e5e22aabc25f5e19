"""Finds the tests in a file, in the order in which they are written."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, update_wrapper
from itertools import product
from types import FunctionType, ModuleType
from typing import Any
from unittest import FunctionTestCase, TestCase

from ..bridge.handles import Twin
from ..files import MARK
from . import fixtures
from .pytest import Fixture, Mark, marks_of, param


@dataclass(frozen=True)
class Test:
    """One test, or one row of a parametrized one."""

    name: str
    case: TestCase
    is_hidden: bool
    path: str
    """Of the file that it is written in, which need not be the one that imported it."""


def collect(module: ModuleType, conftests: Sequence[ModuleType]) -> Iterator[Test]:
    """List the tests that the teacher has not switched off. Raises as `_pytest_style` does."""
    known = fixtures.BUILT_IN | _fixtures_in(*conftests, module)
    return _within(_Place((module,), known, set()))


@dataclass(frozen=True)
class _Place:
    holders: tuple[Any, ...]
    """A module, and the classes within it that lead here."""
    fixtures: Mapping[str, Fixture]
    set_up: set[Any]
    """The module's holders whose set-up has run."""


def _within(place: _Place) -> Iterator[Test]:
    holder = place.holders[-1]
    is_class = isinstance(holder, type)
    if is_class:  # with those that it inherits
        for name in _methods(holder):
            yield from _pytest_style(place, name)
    for name, member in list(vars(holder).items()):
        if type(member) is FunctionType and name.startswith("test") and not is_class:
            yield from _pytest_style(place, name)
        elif issubclass(type(member), type) and type(member) is not Twin:
            if issubclass(member, TestCase):
                yield from _unittest_style(place.holders[0], member)
            elif name.startswith("Test"):
                known = {**place.fixtures, **_fixtures_in(member)}
                yield from _within(_Place((*place.holders, member), known, place.set_up))


def _methods(owner: type) -> list[str]:
    names = dict.fromkeys(name for base in reversed(owner.__mro__) for name in vars(base))
    return [name for name in names if name.startswith("test") and callable(getattr(owner, name))]


def _unittest_style(module: ModuleType, owner: type[TestCase]) -> Iterator[Test]:
    for name in _methods(owner):
        holders = (module, owner, getattr(owner, name))
        marks = [mark for holder in holders for mark in marks_of(holder)]
        if not _is_off(holders, marks):
            yield Test(name, owner(name), _is_hidden(holders, marks), _path(holders[-1]))


def _pytest_style(place: _Place, name: str) -> Iterator[Test]:
    """Make tests of a function.

    Raises `LookupError` for an unknown fixture, and `TypeError` for an async test.
    """
    function = getattr(place.holders[-1], name)
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise TypeError(f"{name} would never run: a test cannot use async or yield")
    holders = (*place.holders, function)
    marks = [mark for holder in holders for mark in marks_of(holder)]
    known = dict(place.fixtures)
    used = [n for mark in marks if mark.name == "usefixtures" for n in mark.arguments]
    known |= {n: replace(known[n], autouse=True) for n in used if n in known}
    needed = [*fixtures.needed_by(function, known), *(n for n in used if n not in known)]
    tables = [_rows(*m.arguments, **m.keywords) for m in marks if m.name == "parametrize"]
    tables += [_rows(n, known[n].params) for n in needed if n in known and known[n].params]
    for rows in product(*tables):
        given = {key: value for row in rows for key, value in row.values.items()}
        all_marks = marks + [mark for row in rows for mark in row.marks]
        if _is_off(holders, all_marks):
            continue
        if unknown := [n for n in needed if n not in known and n not in given]:
            raise LookupError(f"{name} needs the fixture {unknown[0]}, which is not available")
        title = name + (f"[{'-'.join(row.title for row in rows)}]" if rows else "")
        run = update_wrapper(partial(_run, replace(place, fixtures=known), name, given), _run)
        yield Test(title, FunctionTestCase(run), _is_hidden(holders, all_marks), _path(function))


def _run(place: _Place, name: str, given: Mapping[str, Any]) -> None:
    for holder in (holder for holder in place.holders if holder not in place.set_up):
        _hook(holder, "setup_class" if isinstance(holder, type) else "setup_module", holder)
        place.set_up.add(holder)
    owner = place.holders[-1]
    holder, kind = (owner(), "method") if isinstance(owner, type) else (owner, "function")
    test = getattr(holder, name)
    _hook(holder, f"setup_{kind}", test)
    try:
        fixtures.call_with_fixtures(test, place.fixtures, given, holder)
    finally:
        _hook(holder, f"teardown_{kind}", test)


def _hook(holder: Any, name: str, argument: Any) -> None:
    if inspect.isroutine(hook := getattr(holder, name, None)):
        hook(*[argument][: len(fixtures.wanted_by(hook))])


def _fixtures_in(*holders: Any) -> dict[str, Fixture]:
    members = (item for holder in holders for item in inspect.getmembers(holder))
    return {name: member for name, member in members if type(member) is Fixture}


@dataclass(frozen=True)
class _Row:
    title: str
    values: Mapping[str, Any]
    marks: list[Mark]


def _rows(argnames: Any, argvalues: Any, ids: Any = None) -> list[_Row]:
    """Read the arguments of `parametrize`."""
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
        mark.name == "skip" or (mark.name in ("skipif", "xfail") and _applies(mark))
        for mark in marks
    )


def _applies(mark: Mark) -> bool:
    """Check a mark's condition. A student may have written a string, so it never skips a test."""
    conditions = mark.arguments or [mark.keywords.get("condition", True)]
    return any(condition for condition in conditions if not isinstance(condition, str))


def _is_hidden(holders: tuple[Any, ...], marks: list[Mark]) -> bool:
    names = [getattr(holder, "__name__", "") for holder in holders] + [mark.name for mark in marks]
    return any("hidden" in name.lower() for name in names)


def _path(test: Any) -> str:
    code = getattr(inspect.unwrap(test), "__code__", None)
    return str(code.co_filename).removesuffix(MARK) if code else ""
