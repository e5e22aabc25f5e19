"""The code that is written for a download: tests of pairs and examples, and pytest's hooks."""

from importlib import resources
from pathlib import PurePosixPath

from classroom.brief import Brief
from classroom.exercises.exercise import Program

ASYNC_HOOKS = '''\
import asyncio
import functools
import inspect

LOOP = asyncio.new_event_loop()


def without_async(function):
    """Let an `async` test or fixture run without a plugin."""

    @functools.wraps(function)
    def call(*arguments, **keywords):
        return LOOP.run_until_complete(function(*arguments, **keywords))

    @functools.wraps(function)
    def generate(*arguments, **keywords):
        steps = function(*arguments, **keywords)
        yield LOOP.run_until_complete(anext(steps))
        LOOP.run_until_complete(anext(steps, None))

    if inspect.isasyncgenfunction(function):
        return generate
    return call if inspect.iscoroutinefunction(function) else function


def pytest_pyfunc_call(pyfuncitem):
    pyfuncitem.obj = without_async(pyfuncitem.obj)


def pytest_fixture_setup(fixturedef):
    fixturedef.func = without_async(fixturedef.func)
'''
_WORKING_IN = '''\
import os
from pathlib import Path


def pytest_sessionstart():
    """Run the tests in the exercise's own folder."""
    os.chdir(Path(__file__).parent / {folder!r})
'''
_PROGRAM = '''\
"""Runs solution.py with each input in the folder `pairs`, and compares its output."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from close_numbers import with_forgiven_numbers

HERE = Path(__file__).parent
NAMES = {names!r}
IMPORT_FROM = {folders!r}
TOLERANCE = {tolerance!r}
RUN = """
import runpy, sys
try:
    runpy.run_path("solution.py", run_name="__main__")
except (SystemExit, EOFError) as ending:  # these are fine after the whole output
    print(repr(ending), file=sys.stderr)
"""
WITHOUT_PROMPTS = """
import builtins
builtins.input = lambda prompt="", read=input: read()
"""


def lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def output(typed, code):
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code],
        input=typed,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        cwd=HERE,
        env={{**os.environ, "PYTHONPATH": os.pathsep.join(IMPORT_FROM)}},
        timeout={seconds},
    )
    return lines(run.stdout), run.returncode


def forgiving(expected, actual):
    pairs = zip(expected, actual + [""] * len(expected))
    return [with_forgiven_numbers(wanted, given, TOLERANCE) for wanted, given in pairs]


@pytest.mark.parametrize("name", NAMES)
def test_output(name):
    typed = (HERE / "pairs" / f"{{name}}.in").read_text("utf-8")
    expected = lines((HERE / "pairs" / f"{{name}}.out").read_text("utf-8"))
    actual, exit_code = output(typed, RUN)
    if actual != forgiving(expected, actual):  # the prompts of input() do not count
        actual, exit_code = output(typed, WITHOUT_PROMPTS + RUN)
    assert actual == forgiving(expected, actual)
    assert exit_code == 0
'''
_FUNCTION = '''\
"""Calls the function in solution.py with the statement's examples."""

from math import inf, nan

from solution import {function}
{comparing}
{tests}'''
_COMPARING = '''

def plain(value):
    """Let a tuple count as a list, and allow for rounding."""
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {{{key}: plain(item) for key, item in value.items()}}
    return float(f"{{value:.9g}}") if isinstance(value, float) and value % 1 else value
'''
_DRAWING = '''

def plain(drawing):
    """Take a list of rows, or one string."""
    rows = drawing.removesuffix("\\n").split("\\n") if isinstance(drawing, str) else list(drawing)
{titles}    return rows
'''
_BARE_TITLES = '    rows[0], rows[-1] = rows[0].strip(" "), rows[-1].strip(" ")\n'


def working_in(folder: str) -> str:
    """Write a `conftest.py` that changes to a folder beside it."""
    return _WORKING_IN.format(folder=folder)


def for_program(program: Program) -> dict[str, str]:
    """Give the visible pairs and their test, by path."""
    pairs = [pair for pair in program.pairs if not pair.is_hidden]
    folders = {str(folder) for path in program.helpers for folder in PurePosixPath(path).parents}
    test = _PROGRAM.format(
        names=[pair.name for pair in pairs],
        folders=sorted({".", *folders}),
        tolerance=getattr(program, "tolerance", None),
        seconds=2 * program.seconds,
    )
    return {
        "test_program.py": test,
        "close_numbers.py": (resources.files(__package__) / "tolerance.py").read_text("utf-8"),
        **{f"pairs/{pair.name}.in": pair.typed for pair in pairs},
        **{f"pairs/{pair.name}.out": pair.expected for pair in pairs},
    }


def for_function(brief: Brief) -> dict[str, str]:
    """Give the test of a function challenge's examples, by path."""
    comparing = _COMPARING.format(key="str(key)" if brief.compares_as_json else "key")
    check = "plain({given}) == plain({answer!r})"
    if brief.answer_form == "one of many":
        comparing, check = "", "{given} is not None  # many answers are right"
    elif brief.answer_form != "value":
        comparing = _DRAWING.format(titles="" if brief.answer_form == "drawing" else _BARE_TITLES)
    tests = (
        f"\ndef test_example_{number}():\n    assert {check.format_map(vars(example))}\n"
        for number, example in enumerate(brief.examples, 1)
    )
    function = brief.examples[0].given.partition("(")[0] if brief.examples else "*"
    text = _FUNCTION.format(function=function, comparing=comparing, tests="\n".join(tests))
    return {"test_examples.py": text}
