"""Runs the one file that an instance is given: a student's, or a teacher's one-file challenge."""

import ast
import atexit
import builtins
import gc
import inspect
import logging
import random
import sys
import warnings
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from posixpath import normpath
from types import ModuleType
from typing import Any

from . import console
from .bridge.conversation import Conversation
from .bridge.reports import report_to
from .disk import DISK, HOME
from .files import OWN_FILES, Importer, crash
from .filesystem import FILES
from .values import pack, unpack

_RANDOM_CASES = 30
_PATH = "solution.py"
LOADED: list[ModuleType] = []
"""The file's module, and one more for each time that a test has imported it afresh."""


def set_up(seed: int, helpers: Mapping[str, str]) -> None:
    """Make the machine ready, with a teacher's helper files to import."""
    random.seed(seed)
    sys.argv[:] = [_PATH]
    warnings.simplefilter("ignore")
    Importer(helpers)


def load(source: str) -> list[str]:
    """Run the file, and list the functions that it defines."""
    return [
        name
        for name, value in vars(_import(source, _PATH, "solution")).items()
        if callable(value) and getattr(value, "__module__", "solution") == "solution"
    ]


def _import(
    source: str, path: str, name: str, module: ModuleType | None = None, given: Any = ()
) -> ModuleType:
    """Run the file again in `module`, or as a new one that starts with the variables `given`."""
    if module is None:
        LOADED.append(module := _module(name, path))
        vars(module).update(given)
    tree = ast.parse(source, module.__file__ or path)
    match tree.body:  # a last `input("Press Enter")` only keeps a window open
        case [*rest, ast.Expr(ast.Call(ast.Name("input"))) as pause]:
            ignore = ast.ExceptHandler(ast.Name("EOFError", ast.Load()), None, [ast.Pass()])
            tree.body = [*rest, ast.copy_location(ast.Try([pause], [ignore], [], []), pause)]
    exec(compile(ast.fix_missing_locations(tree), f"{HOME}/{path}", "exec"), vars(module))
    return module


def _module(name: str, path: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = f"{HOME}/{path}", name.rpartition(".")[0]
    vars(module)["__builtins__"] = vars(builtins)  # which a test may patch
    OWN_FILES.add(module.__file__)
    return module


def serve(source: str, path: str, helpers: Collection[str]) -> None:
    """Answer the tests, which run the file by importing it. Raises `Gone` when they are done."""

    def connect(disk: Any, warn: Any, log: Any, *in_step: Any) -> None:
        FILES.disk = disk
        report_to(warn, log)
        conversation.keep_in_step(*in_step)

    conversation = Conversation(helpers)
    conversation.greet(connect, partial(_import, source, path), partial(_run_script, source, path))


def call(function: str, arguments: Any) -> Any:
    """Call a function of the loaded file. The arguments and the result are packed."""
    return pack(getattr(LOADED[-1], function)(*unpack(arguments)))


def describe() -> Any:
    """Pack the parts of a teacher's challenge file."""
    names = vars(LOADED[-1])
    generate = names.get("random_case")
    return pack(
        {
            **{name: names.get(name) for name in ("NAME", "FUNCTION", "STATEMENT", "CASES")},
            "parameters": list(inspect.signature(names["solution"]).parameters),
            "random": [generate() for _ in range(_RANDOM_CASES)] if generate else [],
        }
    )


def _run_as_main(source: str, program: ModuleType) -> None:
    exec(compile(source, str(program.__file__), "exec"), vars(program))


def run_program(source: str, typed: str) -> list[Any]:
    """Run a program.

    Give its output without and with prompts, and any crash from reading past `typed`.
    """
    console.connect(typed)
    overrun = None
    try:
        with suppress(SystemExit):
            _run_as_main(source, _module("__main__", _PATH))
    except EOFError as error:  # after the whole output, it is only a "Press Enter"
        overrun = crash(error)
    sys.stdout.flush()  # it may be a stream of their own
    return [console.OUTPUT.without_prompts(), console.OUTPUT.take(), pack(overrun)]


def _run_script(
    source: str, path: str, arguments: Sequence[str], typed: str
) -> tuple[int, str, str]:
    """Run the file for `subprocess`. Give its status, its output and its errors."""
    before = (sys.argv, sys.stdin, FILES.folder, sys.modules["__main__"], random.getstate())
    program, status = _module("__main__", path), 0
    sys.argv, handlers, logging.root.handlers = list(arguments), logging.root.handlers, []
    console.connect(typed)
    console.OUTPUT.is_piped = True
    random.seed()
    try:
        _run_as_main(source, program)
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
        if not isinstance(ending.code, int | None):
            print(ending.code, file=sys.stderr)
    except Exception as error:  # noqa: BLE001 - as Python does
        found, status = crash(error), 1
        lines = (f'  File "{path}", line {line}, in {name}' for line, name in found["frames"])
        print(
            "Traceback (most recent call last):", *lines, found["text"], sep="\n", file=sys.stderr
        )
    atexit._run_exitfuncs()
    with suppress(ValueError):  # it has closed a stream of its own
        sys.stdout.flush()
    logging.root.handlers = handlers
    vars(program).clear()
    gc.collect()  # closes, and so writes, the files that it has left open
    console.connect()
    console.OUTPUT.is_piped = False
    sys.argv, sys.stdin, FILES.folder, sys.modules["__main__"], chance = before
    random.setstate(chance)
    return status % 256, console.OUTPUT.take(), console.ERRORS.take()


def try_out(source: str, path: str, data: Mapping[str, str], typed: str, lines: str) -> list[Any]:
    """Run the file as a program, or import it and run the `lines` as Python's shell would.

    Give what it printed, and any crash.
    """
    DISK.fill({normpath(f"{HOME}/{name}"): bytes.fromhex(text) for name, text in data.items()})
    console.connect(typed)
    console.OUTPUT.echoes = True
    sys.stderr = sys.stdout
    failed = None
    try:
        with suppress(SystemExit):
            if lines:
                name = path.removesuffix(".py").replace("/", ".")
                statements = ast.Interactive(ast.parse(lines, "your call").body)
                exec(compile(statements, "your call", "single"), vars(_import(source, path, name)))
            else:
                _run_as_main(source, _module("__main__", path))
        sys.stdout.flush()
    except MemoryError:
        raise
    except BaseException as error:  # noqa: BLE001 - what it printed until then is wanted too
        failed = crash(error)
    return [console.OUTPUT.take(), pack(failed)]
