"""The state of an interpreter that is no module's attribute, and how to read and set each part."""

import decimal
import logging
import os
import random
import sys
from collections import UserString
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..filesystem import FILES

_USUAL_LIMIT = sys.getrecursionlimit()
_FOR_THE_BRIDGE = 15  # the frames that it takes to send an answer
_CONTEXT = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp")
_SIGNALS = sorted(decimal.getcontext().traps, key=str)
_ENVIRONMENT, _CHANCE = os.environ, vars(random)["_inst"]
_get_limit, _set_limit = sys.getrecursionlimit, sys.setrecursionlimit
_get_context = decimal.getcontext


@dataclass(frozen=True)
class Setting:
    """One part. It is kept in step only where the tests have a word that could concern it."""

    changed_by: str
    measured_by: str
    """Without one of these words, the student's code cannot change it for the tests."""
    read: Callable[[], Any]
    write: Callable[[Any], object]


def _depth() -> int:
    frame, depth = sys._getframe(), 0
    while frame.f_back:
        frame, depth = frame.f_back, depth + 1
    return depth


def _read_limit() -> tuple[int, int]:
    """Give the limit, and for a lowered one the calls that are left, as the two depths differ."""
    limit = _get_limit()
    return limit, max(limit - _depth(), 0) + _FOR_THE_BRIDGE if limit < _USUAL_LIMIT else 0


def _read_context() -> tuple[Any, ...]:
    context = _get_context()
    signals = [(context.traps[signal], context.flags[signal]) for signal in _SIGNALS]
    return (*(getattr(context, name) for name in _CONTEXT), *signals)


def _write_context(values: tuple[Any, ...]) -> None:
    context = _get_context()
    for name, value in zip(_CONTEXT, values, strict=False):
        setattr(context, name, value)
    for signal, (is_trapped, is_set) in zip(_SIGNALS, values[len(_CONTEXT) :], strict=True):
        context.traps[signal], context.flags[signal] = is_trapped, is_set


def _read_environment() -> tuple[tuple[str, str], ...]:
    """List the variables, but not pytest's own: one of those names the test."""
    return tuple(pair for pair in _ENVIRONMENT.items() if not pair[0].startswith("PYTEST_"))


def _write_environment(pairs: tuple[tuple[str, str], ...]) -> None:
    for name, _ in _read_environment():
        del _ENVIRONMENT[name]
    _ENVIRONMENT.update(pairs)


def _show_import_path(folders: tuple[str, ...]) -> None:
    """Add the student's folders as `UserString`s, which a test can see and no import follows."""
    sys.path[:] = (folder for folder in sys.path if not isinstance(folder, UserString))
    sys.path += map(UserString, folders)  # type: ignore[arg-type]


def _read_loggers() -> tuple[Any, ...]:
    manager = logging.root.manager
    loggers = (each for each in manager.loggerDict.values() if isinstance(each, logging.Logger))
    levels = ((each.name, each.level, each.propagate) for each in (logging.root, *loggers))
    return (manager.disable, *sorted(levels))


def _write_loggers(values: tuple[Any, ...]) -> None:
    logging.disable(values[0])
    for name, level, propagates in values[1:]:
        logger = logging.root if name == "root" else logging.root.manager.getLogger(name)
        logger.setLevel(level)
        logger.propagate = propagates


LOGGING = "logging caplog assertLogs assertNoLogs"
SETTINGS = {
    "recursion": Setting(
        "setrecursionlimit",
        "getrecursionlimit",
        _read_limit,
        lambda sent: _set_limit(_depth() + sent[1] if sent[1] else sent[0]),
    ),
    "decimal": Setting("decimal", "getcontext localcontext", _read_context, _write_context),
    "environment": Setting(
        "environ setenv delenv subprocess", "environ getenv", _read_environment, _write_environment
    ),
    "folder": Setting(
        "chdir subprocess",
        "getcwd cwd chdir",
        lambda: FILES.folder,
        lambda to: setattr(FILES, "folder", to),
    ),
    "arguments": Setting(
        "argv", "argv", lambda: tuple(sys.argv), lambda sent: setattr(sys, "argv", list(sent))
    ),
    "import path": Setting("", "path", lambda: tuple(sys.path), _show_import_path),
    "chance": Setting("seed setstate", "seed getstate", _CHANCE.getstate, _CHANCE.setstate),
    "loggers": Setting(LOGGING, LOGGING, _read_loggers, _write_loggers),
}
