"""The types that cross by value. Nothing else is ever built from what the other side sends."""

import abc
import builtins
import dataclasses
import decimal
import functools
import inspect
import statistics
import sys
from collections import Counter, OrderedDict, UserList, UserString, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from datetime import date, datetime, time, timedelta, timezone
from fractions import Fraction
from itertools import chain
from operator import attrgetter
from pathlib import PosixPath, PurePosixPath
from typing import Any

IMMUTABLE_TYPE = 1 << 8  # in a class's `__flags__`
SCALARS = (type(None), bool, int, float, str)

_DAY = ("year", "month", "day")
_TIME = ("hour", "minute", "second", "microsecond", "tzinfo")
FROZEN: dict[type, tuple[Callable[[Any], Iterable[Any]], Callable[..., Any]]] = {
    tuple: (iter, lambda *items: items),
    frozenset: (iter, lambda *items: frozenset(items)),
    bytes: (lambda value: [value.hex()], bytes.fromhex),
    complex: (attrgetter("real", "imag"), complex),
    range: (attrgetter("start", "stop", "step"), range),
    slice: (attrgetter("start", "stop", "step"), slice),
    Fraction: (attrgetter("numerator", "denominator"), Fraction),
    decimal.Decimal: (lambda value: [str(value)], decimal.Decimal),
    datetime: (attrgetter(*_DAY, *_TIME), datetime),
    date: (attrgetter(*_DAY), date),
    time: (attrgetter(*_TIME), time),
    timedelta: (attrgetter("days", "seconds", "microseconds"), timedelta),
    timezone: (lambda value: [value.utcoffset(None)], timezone),
    PosixPath: (lambda value: [str(value)], PosixPath),
    PurePosixPath: (lambda value: [str(value)], PurePosixPath),
}
"""How to take each apart, and how to build it from its parts."""

BASES = (tuple, str, int, float)
"""An object of a subclass, such as a named tuple, is lent, but takes its value along."""
CONTAINERS = (list, dict, set, bytearray, deque, Counter, OrderedDict, defaultdict)


def _members(modules: str, fits: Callable[[Any], bool]) -> list[Any]:
    found = (vars(sys.modules[module]).values() for module in modules.split())
    return [member for member in chain(*found) if fits(member)]


def full_name(named: Any) -> str:
    """Name a class or a function with its module."""
    return f"{named.__module__}.{named.__qualname__}"


TOOLS = ("bdb", "doctest", "linecache", "pdb", "unittest")
"""The standard modules that run tests. Their exceptions could skip a test, or end them all."""
STANDARD: dict[str, type] = {
    full_name(member): member
    for module in list(sys.modules.values())
    for member in list(vars(module).values())
    if isinstance(member, type)
    and (package := str(member.__module__).partition(".")[0]) in sys.stdlib_module_names
    and package not in TOOLS
}
"""The standard classes. The tests' side uses one that a student names only for `isinstance`."""
_ERRORS = [
    k for k in STANDARD.values() if issubclass(k, BaseException) and k is not KeyboardInterrupt
]
INTERFACES = [abc.ABC, *_members("collections.abc numbers", lambda it: type(it) is abc.ABCMeta)]
COMMON: dict[str, Any] = {
    full_name(kind): kind
    for kind in (object, *SCALARS, *FROZEN, *CONTAINERS, *_ERRORS, *INTERFACES)
}
"""The classes that both sides take by name."""
_PURE = "abs all any enumerate filter len map max min pow reversed round sorted sum zip"
_DEFAULTS = "eq ne lt le gt ge hash init repr str"
SHARED = [
    *(NotImplemented, ..., dataclasses.MISSING, vars(dataclasses)["_FIELD"], functools.reduce),
    *(vars(builtins)[name] for name in _PURE.split()),
    *(vars(object)[f"__{name}__"] for name in _DEFAULTS.split()),
    *_members("bisect heapq math", inspect.isbuiltin),
    *(vars(statistics)[name] for name in statistics.__all__ if name.islower()),
    *_members("itertools", lambda it: getattr(it, "__module__", "") == "itertools"),
    inspect.Parameter.empty,
]
"""Harmless objects that are the same on both sides, so that `f is not sorted` means something."""


_LIKENESSES: list[tuple[Any, Any]] = [
    *((kind, kind) for kind in (int, float, bytes, tuple, list, frozenset)),
    (Mapping, dict),
    (AbstractSet, set),
    (UserList, list),
    (UserString, str),
]


def settings(container: Any) -> list[Any]:
    """Give the arguments that make an empty container like this one."""
    if isinstance(container, deque):
        return [(), container.maxlen]
    return [container.default_factory] if isinstance(container, defaultdict) else []


def contents(container: Any) -> list[Any]:
    """List what can change in it. Keys and values alternate, also for an object's attributes."""
    if type(container) in FROZEN:
        return []
    if type(container) not in CONTAINERS:
        container = vars(container)
    return list(chain(*container.items()) if isinstance(container, dict) else container)


def refill(container: Any, items: list[Any]) -> None:
    """Give a container these `contents`. If it has them already, a loop over it goes on."""
    if _are_same(contents(container), items):
        return
    if type(container) not in CONTAINERS:
        container = vars(container)
    container.clear()
    if isinstance(container, dict):
        for key, item in zip(items[::2], items[1::2], strict=True):
            container[key] = item
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def _are_same(old: Sequence[Any], new: Sequence[Any]) -> bool:
    kinds = list(map(type, old))
    if kinds != list(map(type, new)):
        return False
    if set(kinds).issubset(SCALARS):
        return old == new
    return all(
        a is b or (_are_same(a, b) if type(a) is tuple else type(a) in SCALARS and a == b)
        for a, b in zip(old, new, strict=True)
    )


def as_plain(value: Any) -> Any:
    """Give a named tuple's tuple, an `IntEnum`'s number and so on, or else `NotImplemented`."""
    if isinstance(value, str):
        return str.__str__(value)
    return next(
        (make(value) for kind, make in _LIKENESSES if isinstance(value, kind)), NotImplemented
    )


def is_plain(value: Any, depth: int = 20) -> bool:
    """Check that a value is made only of types that cross by value."""
    if depth and type(value) in (*CONTAINERS, tuple, frozenset):
        items = contents(list(value) if type(value) in FROZEN else value)
        return all(is_plain(item, depth - 1) for item in items)
    return type(value) in SCALARS or type(value) in FROZEN
