"""The machine as code finds it. Whatever reaches for the host would stop the sandbox dead."""

import builtins
import importlib
import io
import linecache
import os
import random
import sys
import time
import types
import warnings
from typing import Any, NoReturn

from . import console

MODULES = """abc array base64 bisect calendar cmath collections contextlib copy csv dataclasses
datetime decimal doctest enum fractions functools graphlib hashlib heapq io itertools json logging
math numbers operator pprint queue random re secrets statistics string struct sys textwrap threading
time typing unicodedata unittest""".split()  # noqa: SIM905
# The standard library imports many of these only at their first use.
_ALSO_NEEDED = """__future__ _ast_unparse _pylong _sha2 _strptime _suggestions annotationlib ast
collections.abc difflib encodings.ascii encodings.latin_1 encodings.unicode_escape encodings.utf_16
errno gc locale pathlib pkgutil unittest.mock""".split()  # noqa: SIM905
for _name in (*MODULES, *_ALSO_NEEDED):  # only what is imported at build time exists
    importlib.import_module(_name)

_TICK = 0.001


class _Clock:
    """A clock that moves on at every reading, so that a loop which watches it ends."""

    def __init__(self) -> None:
        self._seconds = 0.0

    def read(self) -> float:
        self._seconds += _TICK
        return self._seconds

    def read_nanoseconds(self) -> int:
        return round(self.read() * 1e9)

    def sleep(self, seconds: float) -> None:
        self._seconds += seconds


class _NoSuchModule:
    def find_spec(self, name: str, *_: object) -> NoReturn:
        message = f"{name} is not available. You can import: {', '.join(MODULES)}"
        raise ModuleNotFoundError(message, name=name)


def seal(seed: int) -> None:
    """Replace all that needs the host with something harmless or a readable error."""
    sys.meta_path[:] = [_NoSuchModule()]
    sys.argv[:] = ["solution.py"]
    sys.set_int_max_str_digits(0)
    warnings.simplefilter("ignore")
    vars(builtins).update(input=console.read_line, exit=sys.exit, quit=sys.exit, display=print)
    _without_files()
    _without_clock()
    _without_chance(seed)


def _without_files() -> None:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise OSError("there are no files here.")

    def open_file(file: object, mode: str = "r", *_: object, **__: object) -> Any:
        if file in (0, "/dev/stdin"):
            return sys.stdin.buffer if "b" in mode else sys.stdin
        refuse()

    vars(builtins)["open"] = vars(io)["open"] = open_file
    refused = ("fstat", "listdir", "lstat", "open", "read", "scandir", "stat", "write")
    vars(os).update(dict.fromkeys(refused, refuse), getcwd=lambda: "/")
    vars(linecache).update(checkcache=lambda *_: None, updatecache=lambda *_: [])


def _without_clock() -> None:
    clock = _Clock()
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        vars(time).update({name: clock.read, f"{name}_ns": clock.read_nanoseconds})
    vars(time)["sleep"] = clock.sleep


def _without_chance(seed: int) -> None:
    reseed = random.Random.seed

    def seed_without_host(self: random.Random, a: Any = None, version: int = 2) -> None:
        reseed(self, random.getrandbits(64) if a is None else a, version)

    random.seed(seed)
    random.Random.seed = seed_without_host  # type: ignore[method-assign]
    random.seed = types.MethodType(seed_without_host, vars(random)["_inst"])
    vars(random)["_urandom"] = vars(os)["urandom"] = random.Random(seed).randbytes
