"""Runs inside the sandbox, never on the host. Only modules imported here exist in there."""

import builtins
import contextlib
import importlib
import inspect
import io
import json
import random
import sys
import time
import traceback
import types
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

MODULES = """abc array bisect collections copy dataclasses datetime decimal enum fractions functools
heapq itertools json math numbers operator pprint random re statistics string textwrap time typing
unicodedata""".split()  # noqa: SIM905
_ALSO_NEEDED = ["__future__", "_strptime", "ast", "collections.abc", "difflib", "encodings.ascii"]
for _name in (*MODULES, *_ALSO_NEEDED):
    importlib.import_module(_name)

# On a syntax error CPython tries to open the file, unless its name cannot be encoded.
_FILE = "<your code\ud800>"
_KEPT_OUTPUT = 1000
_RANDOM_CASES = 30
_solution = types.ModuleType("solution")


class TooMuchOutput(BaseException):
    """Not an `Exception`, so that a student's `except Exception` does not swallow it."""


class _Screen(io.TextIOBase):
    def __init__(self, limit: int) -> None:
        self.kept, self._room = "", limit

    def write(self, text: str) -> int:
        self.kept += text[: _KEPT_OUTPUT - len(self.kept)]
        self._room -= len(text)
        if self._room < 0:
            raise TooMuchOutput
        return len(text)


class _NoSuchModule:
    def find_spec(self, name: str, *_: object) -> NoReturn:
        raise ModuleNotFoundError(f"{name} is not here. You can import: {', '.join(MODULES)}")


def _refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise RuntimeError(message)

    return refuse


def _seal(seed: int) -> None:
    """Whatever reaches for the host would stop the sandbox dead, so explain it first."""
    sys.meta_path[:] = [_NoSuchModule()]
    warnings.simplefilter("ignore")
    sys.stdin = io.StringIO()
    sys.modules["solution"] = _solution
    vars(builtins).update(
        input=_refusal("input() has no keyboard here. Use your function's arguments."),
        open=_refusal("open() has no files here. Use your function's arguments."),
        exit=sys.exit,
        quit=sys.exit,
    )
    for name in ("time", "sleep", "monotonic", "perf_counter", "process_time", "time_ns"):
        setattr(time, name, _refusal(f"time.{name}() has no clock here."))
    reseed = random.Random.seed

    def seed_without_host(self: random.Random, a: Any = None, version: int = 2) -> None:
        reseed(self, random.getrandbits(64) if a is None else a, version)

    random.seed(seed)
    random.Random.seed = seed_without_host  # type: ignore[method-assign]
    random.seed = types.MethodType(seed_without_host, vars(random)["_inst"])


def _load(source: str, seed: int) -> list[str]:
    """Run the file, and list the functions that it defines."""
    _seal(seed)
    exec(compile(source, _FILE, "exec"), vars(_solution))
    defined = vars(_solution).items()
    return [
        name
        for name, value in defined
        if callable(value) and getattr(value, "__module__", "solution") == "solution"
    ]


def _call(function: str, arguments: list[Any]) -> Any:
    return getattr(_solution, function)(*arguments)


def _describe() -> dict[str, Any]:
    """The parts of a teacher's challenge file."""
    names = vars(_solution)
    generate = names.get("random_case")
    fixed = names.get("CASES")
    drawn = [generate() for _ in range(_RANDOM_CASES)] if generate else []
    for case in (*(fixed if isinstance(fixed, list | tuple) else ()), *drawn):
        if isinstance(case, list | tuple) and not all(map(_is_plain, case)):
            raise TypeError(
                f"the case {case!r:.100} would not reach students as it is. Use strings, numbers, "
                "booleans, None, lists (not tuples or sets) and dictionaries with string keys."
            )
    return {
        **{name: names.get(name) for name in ("NAME", "FUNCTION", "STATEMENT", "CASES")},
        "parameters": list(inspect.signature(names["solution"]).parameters),
        "random": drawn,
    }


def _is_plain(value: object) -> bool:
    """Whether JSON carries it unchanged."""
    if isinstance(value, dict):
        return all(isinstance(key, str) and _is_plain(item) for key, item in value.items())
    if isinstance(value, list):
        return all(map(_is_plain, value))
    return isinstance(value, str | int | float | None)


def _unfit(value: object) -> NoReturn:
    raise TypeError(
        f"the answer holds a {type(value).__name__}. Return strings, numbers and lists only."
    )


def _failure(error: BaseException) -> dict[str, Any]:
    frames = [
        [line, frame.f_code.co_name]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == _FILE
    ]
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        frames, text = [[error.lineno or 1, "<module>"]], f"{type(error).__name__}: {error.msg}"
    else:
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        text = "".join(summary.format_exception_only())
    return {"kind": type(error).__name__, "text": text.strip()[:400], "frames": frames[-4:]}


_STEPS: dict[str, Callable[..., Any]] = {"load": _load, "call": _call, "describe": _describe}


class WitWorld:
    def handle(self, request: str) -> str:
        step, arguments, output_limit = json.loads(request)
        screen = _Screen(output_limit)
        try:
            with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
                value = _STEPS[step](*arguments)
            return json.dumps({"value": value, "printed": screen.kept}, default=_unfit)
        except MemoryError:
            vars(_solution).clear()  # makes room for the answer
            return '{"error": {"kind": "MemoryError", "text": "MemoryError", "frames": []}}'
        except BaseException as error:  # noqa: BLE001 - sys.exit() must end here too
            return json.dumps({"error": _failure(error), "printed": screen.kept})
