"""What a test patches, such as `input` or `random.randint`, is patched for the student too."""

import builtins
import importlib
import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Collection
from operator import is_
from types import ModuleType
from typing import Any


class Patches:
    """A watcher of some of the standard library, and of the teacher's helpers."""

    def __init__(self, do: Callable[..., Any], their_import: Any, helpers: Collection[str]) -> None:
        """Start watching.

        `do` runs an action in the student's instance, and `their_import` is a handle.
        """
        self._do, self._their_import = do, their_import
        self._share_seeds()
        modules = [builtins, math, random, statistics, sys, time]
        modules += map(importlib.import_module, helpers)
        self._originals = {module: dict(_members(module)) for module in modules}
        self._known = dict(self._originals)
        self._their_originals: dict[tuple[ModuleType, str], Any] = {}

    def share(self) -> None:
        """Pass on what has changed since the last time."""
        for module, known in self._known.items():
            if all(map(is_, _members(module).values(), known.values())):
                continue
            now = self._known[module] = dict(_members(module))
            for name in now.keys() & self._originals[module].keys():
                if now[name] is not known.get(name):
                    self._patch(module, name, now[name])

    def _patch(self, module: ModuleType, name: str, value: Any) -> None:
        theirs = self._theirs(module)
        if (module, name) not in self._their_originals:
            self._their_originals[module, name] = self._do(theirs, "getattr", name)
        is_undone = value is self._originals[module][name]
        self._do(
            theirs, "setattr", name, self._their_originals[module, name] if is_undone else value
        )

    def _theirs(self, module: ModuleType) -> Any:
        return self._do(self._their_import, "__call__", module.__name__)

    def _share_seeds(self) -> None:
        seed_here = random.seed

        def seed_both(a: Any = None) -> None:
            seed_here(a)
            self._do(self._do(self._theirs(random), "getattr", "seed"), "__call__", a)

        vars(random)["seed"] = seed_both


def _members(module: ModuleType) -> dict[str, Any]:
    """List what to watch. Output needs no patch: it is written to the tests' `sys.stdout`."""
    return {"stdin": sys.stdin} if module is sys else vars(module)
