"""The machine as code finds it: its modules, its sleep and its event loop."""

import builtins
import importlib
import io
import sys
import time
import warnings
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import wit_world

from . import console, filesystem

_NOT_LIBRARIES = ("antigravity", "ensurepip", "idlelib", "pydoc_data", "this", "turtledemo", "venv")


class TooMuchWaiting(BaseException):
    """Sleep past the limit. It is no `Exception`, so that `except Exception` cannot catch it."""


class Sleep:
    """`time.sleep`, which only moves the clock on."""

    def __init__(self) -> None:
        self.limit = self.so_far = 0.0

    def sleep(self, seconds: float) -> None:
        """Sleep. Raises `TooMuchWaiting` past the limit, and `ValueError` below 0."""
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.so_far += seconds
        if self.so_far > self.limit:
            raise TooMuchWaiting
        wit_world.sleep(round(seconds * 10**9))


SLEEP = Sleep()
vars(time)["sleep"] = SLEEP.sleep
filesystem.connect(for_imports=False)

import asyncio  # noqa: E402 - only now, so that it finds the functions above


class _Loop(asyncio.BaseEventLoop):
    """An event loop for a machine without sockets and threads."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> None:
        SLEEP.sleep(float("inf") if timeout is None else timeout)

    def _process_events(self, _: object = None) -> None:
        pass

    _write_to_self = _process_events

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Any:  # type: ignore[override]
        async def run() -> Any:
            return func(*args)

        return self.create_task(run())


def _import_all(name: str) -> None:
    """Import a module with its parts, since only what is imported at build time exists."""
    with suppress(Exception):  # WASI lacks what it needs, or it is no module
        for folder in getattr(importlib.import_module(name), "__path__", ()):
            for part in {entry.partition(".")[0] for entry in sys.modules["posix"].listdir(folder)}:
                if not part.startswith(("__", "test")):
                    _import_all(f"{name}.{part}")


def import_libraries() -> None:
    """Import pytest, and every standard module that works here."""
    standard = sorted(sys.stdlib_module_names.difference(_NOT_LIBRARIES))
    with warnings.catch_warnings(action="ignore"):
        for name in ("pytest", "_pytest", "pluggy", "packaging.requirements"):
            _import_all(name)
        usual = {*sys.modules}
        for name in standard:
            _import_all(name)
    BUILT_IN.not_yet_imported = {n for n in standard if n in sys.modules and n[0] != "_"} - usual


class _BuiltIn:
    """An importer of what the build has imported, for a module that was taken from the cache."""

    def __init__(self) -> None:
        self.modules: dict[str, ModuleType] = {}
        self.not_yet_imported: set[str] = set()
        """The standard modules that a real run of pytest would not have in `sys.modules`."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self.modules[spec.name]

    def exec_module(self, _: ModuleType) -> None:
        pass


BUILT_IN = _BuiltIn()


def seal() -> None:
    """End the build: from here on, imports read the disk in memory."""
    filesystem.connect(for_imports=True)
    BUILT_IN.modules = dict(sys.modules)
    sys.meta_path.append(BUILT_IN)
    sys.path.clear()
    sys.path_importer_cache.clear()
    sys.dont_write_bytecode = True
    sys.executable = "/usr/bin/python3"
    sys.platform = "linux"  # or a test that is meant for Linux would skip itself
    vars(sys.modules["tempfile"]).update(tempdir="/tmp")
    vars(io)["DEFAULT_BUFFER_SIZE"] = 8192  # as before Python 3.14; tests size their data by it
    sys.maxsize = 2**63 - 1  # code uses it for infinity
    sys.set_int_max_str_digits(0)
    vars(builtins).update(input=console.read_line, exit=sys.exit, quit=sys.exit, display=print)
    vars(asyncio.events)["_get_event_loop_policy"]()._loop_factory = _Loop
