"""What one side does to its own objects when the other asks, and what the tests' side refuses."""

import copy
import operator
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any
from unittest import TestCase
from unittest.mock import NonCallableMock

from .handles import COMPARISONS, SPECIALS
from .plain import as_plain

_ACTIONS: dict[str, Callable[..., Any]] = {
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "__repr__": repr,
    "__str__": str,
    "hash": hash,
    "dir": dir,
    "list": list,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "as plain": as_plain,
    **{name: getattr(operator, name) for name in COMPARISONS},
}
_HARMLESS = ("__name__", "__doc__", "_asdict", "_fields", "_replace")


def perform(target: Any, action: str, arguments: Any, keywords: Any) -> Any:
    """Do an action on our own objects. Raises whatever the action raises."""
    if action == "__call__":
        return target(*arguments, **keywords)
    if action in _ACTIONS or action not in SPECIALS:
        return _ACTIONS[action](target, *arguments)
    if isinstance(target, type):
        return getattr(type(target), action)(target, *arguments)
    return getattr(target, action)(*arguments)


def guard(target: Any, action: str, arguments: Any) -> None:
    """Keep a student's code from reaching the tests through something that they lent it.

    Raises `AttributeError` for an attribute, and `TypeError` for a class, that is out of bounds.
    """
    if action in ("getattr", "setattr", "delattr"):
        name = arguments[0]
        if not (type(name) is str and _is_open(target, name, is_reading=action == "getattr")):
            raise AttributeError(f"only the tests may use {name!r}")
    elif isinstance(target, type) and (
        issubclass(target, type | TestCase | NonCallableMock | FunctionType)
        or target.__module__.startswith("unittest")
    ):
        raise TypeError(f"only the tests may use {target.__name__}")


def _is_open(target: Any, name: str, *, is_reading: bool) -> bool:
    if name.startswith("_") or isinstance(target, type | MethodType):
        return is_reading and name in _HARMLESS
    return not any(
        isinstance(target, tool) and hasattr(tool, name) for tool in (TestCase, NonCallableMock)
    )
