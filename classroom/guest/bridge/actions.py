"""What one side does to its own objects when the other asks, and what the tests' side refuses."""

import copy
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, MethodType, new_class
from typing import Any
from unittest import TestCase
from unittest.mock import NonCallableMock

from ..machine import BUILT_IN
from . import awaiting
from .handles import COMPARISONS, SPECIALS
from .plain import as_plain


def _inherit(_: type, name: str, bases: Any, members: Any, /, **keywords: Any) -> type:
    return new_class(name, bases, keywords, lambda body: body.update(members))


_FOR_TESTS: dict[str, Callable[..., Any]] = {
    "inherit": _inherit,
    "super": super,
    "size": sys.getsizeof,
}
_ACTIONS: dict[str, Callable[..., Any]] = {
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "__repr__": repr,
    "__str__": str,
    "hash": hash,
    "dir": dir,
    "list": list,
    "reversed": reversed,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "as plain": as_plain,
    "advance": awaiting.advance,
    "cancel": awaiting.cancel,
    "outcome": awaiting.outcome,
    **_FOR_TESTS,
}
_MEMBERS_OF = vars(type)["__dict__"].__get__  # which no twin forwards
_METHODS = SPECIALS | COMPARISONS
_HARMLESS = """__name__ __qualname__ __module__ __doc__ __dataclass_fields__ _field_type _asdict
_fields _replace""".split()  # noqa: SIM905
_OF_A_SIGNATURE = """__annotations__ __code__ __defaults__ __kwdefaults__ co_argcount co_flags
co_kwonlyargcount co_name co_posonlyargcount co_varnames""".split()  # noqa: SIM905
_OF_PROPS = {*_METHODS, "__init__", "__init_subclass__", "__hash__", "__dict__"}


def perform(target: Any, action: str, arguments: Any, keywords: Any) -> Any:
    """Do an action on our own objects. Raises `TypeError`, or whatever the action raises."""
    if action == "__call__":
        return target(*arguments, **keywords)
    if action in _ACTIONS or action not in _METHODS:
        return _ACTIONS[action](target, *arguments, **keywords)
    if (method := _special(target, action)) is None:
        raise TypeError(f"{type(target).__name__!r} object has no {action}")
    bind = _special(method, "__get__")
    return (bind(method, target, type(target)) if bind else method)(*arguments)


def _special(target: Any, name: str) -> Any:
    """Look up a special method as Python does: in the class alone."""
    members = map(_MEMBERS_OF, type.mro(type(target)))
    return next((each[name] for each in members if name in each), None)


def guard(target: Any, action: str, arguments: Any, keywords: Any) -> None:
    """Keep a student's code from reaching the tests through something that they lent it.

    Raises `AttributeError` for an attribute, and `TypeError` for a class, that is out of bounds.
    """
    # A handle could answer one way here, and another way when it is used.
    is_text = type(action) is str and all(type(name) is str for name in keywords)
    if not is_text or type(arguments) is not tuple or (keywords and action != "__call__"):
        raise TypeError("the other sandbox sent a broken question")
    if action in ("getattr", "setattr", "delattr"):
        name = arguments[0]
        if not (type(name) is str and _is_open(target, name, is_reading=action == "getattr")):
            raise AttributeError(f"only the tests may use {name!r}")
    elif action in _FOR_TESTS:
        raise TypeError("your code cannot inherit from a class of the tests")
    elif isinstance(target, type) and (
        issubclass(target, type | TestCase | NonCallableMock | FunctionType)
        or target.__module__.startswith("unittest")
    ):
        raise TypeError(f"only the tests may use {target.__name__}")


def is_teachers(kind: type) -> bool:
    """Check whether a class comes from a teacher's file."""
    return kind.__module__ not in BUILT_IN.modules


def _is_open(target: Any, name: str, *, is_reading: bool) -> bool:
    is_class = isinstance(target, type)
    if is_reading and (name in _HARMLESS or (name in _METHODS and not is_class)):
        return True
    if is_class and name in ("format", "format_map", "mro"):  # `str`'s reads "{0.__globals__}"
        return False
    if isinstance(target, CodeType):  # its constants may be the answer
        return name in _OF_A_SIGNATURE
    if _is_prop(target if is_class else type(target)):
        is_special = name.startswith("__") and name.endswith("__")
        return name in _OF_PROPS or not is_special
    if name.startswith("_") or is_class or isinstance(target, MethodType):
        return is_reading and type(target) is FunctionType and name in _OF_A_SIGNATURE
    return not any(
        isinstance(target, tool) and hasattr(tool, name) for tool in (TestCase, NonCallableMock)
    )


def _is_prop(kind: type) -> bool:
    """Check for a class that the tests have made for the student's code, such as a fake clock."""
    is_a_test = kind.__name__.startswith("Test") or issubclass(kind, TestCase | NonCallableMock)
    return is_teachers(kind) and not is_a_test
