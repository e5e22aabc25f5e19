"""Right Python runs in the sandbox as it does elsewhere, and finds nothing of the host."""

import pytest

from classroom.sandbox.session import session
from classroom.submission import read_submission
from tests.support import solutions
from tests.support.grading import graded

pytestmark = pytest.mark.usefixtures("sandbox")


@pytest.mark.parametrize(
    "extra",
    [
        "import unittest\nif __name__ == '__main__': unittest.main()",
        "import doctest\ndoctest.testmod()",
        "import logging\nlogging.basicConfig(format='%(asctime)s')\nlogging.warning('here')",
        "import pytest, time\ntime.sleep(20)\nprint(time.time())",
        "input('Press Enter')",
    ],
    ids=range(5),
)
def test_a_right_function_passes_beside_the_rest_of_a_students_file(extra):
    assert graded(solutions.CHECKERBOARD + extra).failure is None


def test_the_sandbox_has_no_environment_and_no_memory_of_the_last_run(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    source = "import os, math\ndef look(): return [dict(os.environ), math.pi > 3]\n"
    with session(1) as first:
        first.load("import math; math.pi = 0")
    with session(1) as second:
        second.load(source)
        assert second.call("look", []).value == [{}, True]


def test_code_that_is_right_runs_as_written():
    source = "import datetime\ndef look():\n"
    source += "    return [datetime.datetime.strptime('1 May', '%d %B').month, '''a\n  \nb''']"
    with session(1) as sandbox:
        sandbox.load(read_submission(source.encode()).text)
        assert sandbox.call("look", []).value == [5, "a\n  \nb"]


@pytest.mark.parametrize(
    ("decorator", "step", "depth"),
    [
        ("", "deep(n - 1)", 950),
        ("@cache", "deep(n - 1)", 900),
        ("@lru_cache(100)", "deep(n - 1)", 700),
        ("", "sum(deep(k) for k in [n - 1])", 450),
    ],
)
def test_recursion_as_deep_as_cpython_allows(decorator, step, depth):
    deep = f"from functools import *\n{decorator}\ndef deep(n): return n and {step}\n"
    assert graded(f"{deep}deep({depth})\n{solutions.CHECKERBOARD}").failure is None
    assert "The limit is about 1,000" in graded(f"{deep}deep(5000)").failure.hint
