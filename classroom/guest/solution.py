"""Runs the one file that an instance is given: a student's, or a teacher's one-file challenge."""

import ast
import importlib
import inspect
import sys
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

from . import console, machine
from .bridge.conversation import Conversation
from .files import OWN_FILE, Importer, compiled, crash
from .values import pack, unpack

_RANDOM_CASES = 30
LOADED: list[ModuleType] = []
"""The file's module, and one more for each time that a test has imported it afresh."""


def set_up(seed: int, helpers: Mapping[str, str]) -> None:
    """Make the machine ready, with a teacher's helper files to import."""
    machine.seal(seed)
    Importer(helpers)


def load(source: str) -> list[str]:
    """Run the file, and list the functions that it defines."""
    return [
        name
        for name, value in vars(_run(source, "solution", is_fresh=True)).items()
        if callable(value) and getattr(value, "__module__", "solution") == "solution"
    ]


def _run(source: str, name: str, is_fresh: bool) -> ModuleType:
    if is_fresh:
        LOADED.append(ModuleType(name))
    module = sys.modules[name] = LOADED[-1]
    module.__file__ = f"/{name}.py"
    exec(compiled(source, OWN_FILE, _without_pause), vars(module))
    return module


def _without_pause(tree: ast.Module) -> ast.Module:
    """Drop a last `input("Press Enter")`, which only keeps a window open."""
    match tree.body:
        case [*rest, ast.Expr(ast.Call(ast.Name("input")))]:
            tree.body = rest
    return tree


def serve(source: str, name: str, helpers: Collection[str]) -> None:
    """Answer the tests, which run the file by importing it. Raises `Gone` when they are done."""
    Conversation(helpers).greet(partial(_run, source, name), importlib.import_module)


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


def run_program(source: str, typed: str) -> list[Any]:
    """Run a program.

    Give its output without and with prompts, and any crash from reading past `typed`.
    """
    program = sys.modules["__main__"] = ModuleType("__main__")
    program.__file__ = "/solution.py"
    console.connect(typed)
    overrun = None
    try:
        with suppress(SystemExit):
            exec(compiled(source, OWN_FILE), vars(program))
    except EOFError as error:  # after the whole output, it is only a "Press Enter"
        overrun = crash(error)
    sys.stdout.flush()  # it may be a stream of their own
    return [console.OUTPUT.without_prompts(), console.OUTPUT.take(), pack(overrun)]
