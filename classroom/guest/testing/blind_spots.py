"""What a test could measure in its own interpreter, and would miss in the student's.

Each is either made to look at the student's code, or it has the exercise refused.
"""

import ast
import asyncio
import builtins
import doctest
import gc
import inspect
import logging
import os
import platform
import shutil
import signal
import sys
import time
import timeit
import tracemalloc
import unittest.mock
import weakref
from collections.abc import Callable, Mapping
from functools import partial
from traceback import walk_stack
from types import FrameType, ModuleType
from typing import Any, NoReturn

import _pytest.monkeypatch

from ..bridge.actions import is_teachers
from ..bridge.handles import Twin, is_stand_in
from ..disk import HOME
from .stand_in import StandIn
from .student import Student

_APART = "which cannot see the student's code: that runs in another interpreter."
_LOCAL = {
    asyncio: "all_tasks",
    gc: "get_objects get_referrers get_referents is_tracked isenabled",
    sys: "addaudithook getallocatedblocks getrefcount set_int_max_str_digits",
    weakref: "ref proxy finalize getweakrefcount WeakSet WeakKeyDictionary WeakValueDictionary",
}
"""These concern only the interpreter that calls them."""
_WITHOUT_POINTERS = (str, bytes, bytearray, int, float)
_MONITORS = range(6)


class Unseen(BaseException):
    """A test that cannot work here. It is no `Exception`, so that no test can expect it."""


class BlindSpots:
    """The watch over the tests' interpreter."""

    def __init__(self, student: Student, suite: Mapping[str, Any], source: str) -> None:
        """Start to watch. `source` is the student's."""
        self.found: tuple[str, str] | None = None
        """The place and the reason of the first test that cannot work."""
        self.missing: list[tuple[str, int, str]] = []
        """The path, the line and the name of each thing that a test looked for in vain."""
        self._student, self._files, self._visible = student, suite["files"], suite["visible_files"]
        student.before_each_use = self._check
        self._note_what_is_missing()
        self._watch_patches()
        for module, names in _LOCAL.items():
            self._keep_from_tests(module, names.split())
        vars(inspect)["stack"] = self._not_while_called(inspect.stack)
        vars(sys)["getsizeof"] = self._size
        vars(builtins)["issubclass"] = _is_subclass
        theirs = (source, *(self._files[path] for path in suite["helpers"]))
        self._stop_the_clocks_on_the_bridge(all_of_them=not any("time" in text for text in theirs))
        self._keep_handlers_from_tests()
        self._take_the_teachers_doctests()

    def refuse(self, reason: str) -> NoReturn:
        """Note the teacher's line that is running, and raise `Unseen`."""
        path, line = _place(sys._getframe())
        self.found = self.found or (f"{path}, line {line}" if path else "", reason)
        raise Unseen(reason)

    def _check(self) -> None:
        if sys.gettrace() or sys.getprofile() or any(map(sys.monitoring.get_tool, _MONITORS)):  # type: ignore[attr-defined]
            sys.settrace(None)
            sys.setprofile(None)
            self.refuse(f"It runs under a tracer or a profiler, {_APART}")
        if tracemalloc.is_tracing():
            self.refuse(f"It uses `tracemalloc`, {_APART}")
        if any(is_teachers(f if isinstance(f, type) else type(f)) for f in sys.meta_path):
            self.refuse(f"It has an importer in `sys.meta_path`, {_APART}")

    def _keep_from_tests(self, module: ModuleType, names: list[str]) -> None:
        """Leave these names to the libraries."""
        blind_spots = self

        class Guarded(ModuleType):
            def __getattribute__(self, name: str) -> Any:
                if name in names and sys._getframe(1).f_code.co_filename.startswith(HOME):
                    blind_spots.refuse(f"It uses `{module.__name__}.{name}`, {_APART}")
                return super().__getattribute__(name)

        module.__class__ = Guarded

    def _keep_handlers_from_tests(self) -> None:
        def handlers(logger: logging.Logger) -> Any:
            if sys._getframe(1).f_code.co_filename.startswith(HOME):
                self.refuse(f"It uses a logger's `handlers`, {_APART} Use `caplog`.")
            return vars(logger)["handlers"]

        kept = property(handlers, lambda logger, value: vars(logger).update(handlers=value))
        logging.Logger.handlers = kept  # type: ignore[assignment]

    def _watch_patches(self) -> None:
        """Have `mock.patch` and `monkeypatch` tell the mirror of their targets."""

        def watching(change: Callable[..., None]) -> Callable[..., None]:
            def watched(target: Any, name: str, *value: Any) -> None:
                mirror = self._student.conversation.mirror
                is_a_patch = sys._getframe(1).f_code.co_name in ("__enter__", "setattr", "delattr")
                is_theirs = is_stand_in(target) or issubclass(type(target), StandIn)
                if is_a_patch and mirror and not is_theirs:
                    mirror.expect_patch(target, name)
                change(target, name, *value)

            return watched

        for tool in (unittest.mock, _pytest.monkeypatch):
            vars(tool).update(setattr=watching(setattr), delattr=watching(delattr))

    def _not_while_called(self, stack: Callable[..., Any]) -> Callable[..., Any]:
        def refusing(*arguments: Any, **keywords: Any) -> Any:
            if self._student.conversation.answering:
                self.refuse(f"It uses `inspect.stack`, {_APART}")
            return stack(*arguments, **keywords)[1:]

        return refusing

    def _size(self, value: Any, *default: int, measure: Any = sys.getsizeof) -> int:
        """Give the size on a 64-bit machine, for which a test's limits are meant."""
        size = self._student.do(value, "size") if is_stand_in(value) else measure(value, *default)
        return int(size) * (1 if isinstance(value, _WITHOUT_POINTERS) else 2)

    def _stop_the_clocks_on_the_bridge(self, *, all_of_them: bool) -> None:
        """Else the crossing would outweigh the difference between quick code and slow code.

        The time of day must go on if their code reads it too, since a test may compare the two.
        """
        read, student = time.perf_counter, self._student

        def seconds() -> float:
            return read() - student.on_the_bridge

        for name in ("perf_counter", "process_time", *("time", "monotonic") * all_of_them):
            vars(time).update({name: seconds, f"{name}_ns": lambda: round(seconds() * 10**9)})
        for function in (timeit.Timer.__init__, timeit.timeit, timeit.repeat):
            function.__defaults__ = tuple(
                seconds if each is read else each for each in function.__defaults__ or ()
            )
        vars(timeit)["default_timer"] = seconds

    def _take_the_teachers_doctests(self) -> None:
        """The student's own could be deleted, or be anything."""
        find = doctest.DocTestFinder.find

        def find_teachers(finder: Any, where: Any, *rest: Any, **more: Any) -> Any:
            if not (is_stand_in(where) or isinstance(where, StandIn)):
                return find(finder, where, *rest, **more)
            paths = [path for path in self._visible if path.endswith(".txt")]
            if not paths:
                self.refuse("It runs the student's own doctests. Put yours into the solution.")
            read = doctest.DocTestParser().get_doctest
            return [read(self._files[path], {}, path, path, 0) for path in paths]

        doctest.DocTestFinder.find = find_teachers  # type: ignore[method-assign,assignment]

    def _note_what_is_missing(self) -> None:
        """A test may skip itself for lack of a module, a system's function or a program."""

        def lacking(module: str, name: str) -> NoReturn:
            self._note(sys._getframe(1), f"{module}.{name}")
            raise AttributeError(f"module {module!r} has no attribute {name!r}")

        def which(name: str, *_: object, **__: object) -> str | None:
            if name.startswith("python"):
                return sys.executable
            self._note(sys._getframe(1), name)
            return None

        sys.meta_path.append(self)
        for module in (os, signal, time):
            vars(module)["__getattr__"] = partial(lacking, module.__name__)
        vars(shutil)["which"] = which
        vars(platform)["system"] = lambda: "Linux"

    def _note(self, caller: FrameType, name: str) -> None:
        if caller.f_code.co_filename.startswith(HOME) and "__" not in name:
            path, line = _place(caller)
            if not _has_a_fallback(self._files.get(path, ""), line):
                self.missing.append((path, line, name))

    def find_spec(self, name: str, package: Any = None, *_: object) -> None:
        """Note a module that nobody else has found."""
        frames = (frame for frame, _ in walk_stack(sys._getframe(1)))
        modules = ((frame, frame.f_globals.get("__name__", "")) for frame in frames)
        importer = next(
            f for f, m in modules if not m.startswith(("importlib", "_pytest.outcomes"))
        )
        if package is None:
            self._note(importer, name)


def _place(frame: FrameType) -> tuple[str, int]:
    """Find the innermost line of a teacher's file."""
    paths = ((each.f_code.co_filename, line) for each, line in walk_stack(frame))
    path, line = next((place for place in paths if place[0].startswith(HOME)), ("", 0))
    return path.removeprefix(f"{HOME}/"), line


def _has_a_fallback(source: str, line: int) -> bool:
    """Check for a `try` around the line, whose `except` imports something else."""
    return any(
        isinstance(inner, ast.Import | ast.ImportFrom)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Try) and node.lineno <= line <= (node.body[-1].end_lineno or 0)
        for handler in node.handlers
        for inner in ast.walk(handler)
    )


def _is_subclass(kind: Any, parents: Any) -> bool:
    """Act as `issubclass`, and know that a student's class inherits from `list`, say."""
    like = kind.__like__ if type(kind) is Twin else None
    return issubclass(kind, parents) or (like is not None and issubclass(like, parents))
