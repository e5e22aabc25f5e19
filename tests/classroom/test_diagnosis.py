"""What a student is told of a slip in a function."""

import pytest

from tests.support import solutions
from tests.support.grading import body, graded

pytestmark = pytest.mark.usefixtures("sandbox")


@pytest.mark.parametrize(
    ("source", "label", "hint"),
    [
        (solutions.ENDLESS, "time limit", "never ends"),
        (body("return checkerboard(size)"), "RecursionError", "calls itself"),
        (
            "import functools\n@functools.cache\n" + body("return checkerboard(size + 1)"),
            "RecursionError",
            "calls itself",
        ),
        (body("return [0] * 10**8"), "memory limit", "128 MB"),
        (body("while True: print('again' * 9)"), "too much printing", "100,000"),
        (body("import sys", "sys.exit()"), "SystemExit", "Use `return`"),
        (body("return 'x' * 3 * 10**6"), "answer too large", "2,000,000"),
        (body("import os", "os.abort()"), "sandbox stopped", "not available here"),
        (body("print('[r]')"), "prints, no return", "Use `return`"),
        (body("return “”"), "SyntaxError", "curly quotes"),
        (body("if size:", "return 1"), "IndentationError", "same column"),
        (body("return ['[r]']"), "wrong type", "must be a string"),
        ("def checkerboard(): pass", "TypeError", "exactly the arguments"),
        ("def board(size): pass", "wrong function name", "defines `board`"),
        (
            solutions.CHECKERBOARD.replace("return board", "return board[:-1]"),
            "last newline missing",
            "row 2, column 7",
        ),
        ("Def checkerboard(size):\n    pass", "SyntaxError", "write `def`, not `Def`"),
        (body("Return size"), "SyntaxError", "write `return`"),
        (body("Return(size)"), "NameError", "write `return`"),
        (">>> def checkerboard(size):\n...     pass", "SyntaxError", "prompts of Python's shell"),
        ("function checkerboard(size) {\n  return 1;\n}", "SyntaxError", "another language"),
        ("const checkerboard = (size) => 1;", "SyntaxError", "another language"),
        ("def checkerboard(size):\n··return 1", "SyntaxError", "· only shows a space"),
        (body("return\xa0size"), "SyntaxError", "no-break space"),
        (body("return '[r]↵'"), "wrong spaces", "↵ only shows a newline"),
        (solutions.CHECKERBOARD + "n = int(input())", "NoKeyboardError", "Line 9 runs as soon"),
        (solutions.CHECKERBOARD + "import unittest\nunittest.main()", "SystemExit", "Line 10 runs"),
    ],
    ids=lambda value: value[:18],
)
def test_slips_and_limits_end_in_a_plain_hint(source, label, hint):
    failure = graded(source).failure
    assert failure.label == label
    assert hint in failure.hint


@pytest.mark.parametrize(
    ("source", "trace"),
    [
        (body("x = 1", "return sze"), "line 3, in checkerboard\n    return sze\nNameError"),
        ("def checkerboard(size)\n    pass", "line 1\n    def checkerboard(size)\nSyntaxError"),
        ("x = 1\nreturn x", "line 2\n    return x\nSyntaxError"),
        ("import numpy", "No module named 'numpy'"),
        ("size = input()", "no keyboard"),
        ("open('x')", "No such file"),
        (body("return range(3)"), "is a range"),
    ],
)
def test_a_traceback_shows_only_the_students_lines(source, trace):
    shown = graded(source).failure.trace
    assert trace in shown
    assert "guest" not in shown


@pytest.mark.parametrize(
    ("old", "new", "call"),
    [
        ("return board", "print(board)", "checkerboard(2)"),
        ("    return board", "        return board", "checkerboard(2)"),
        ("range(size)", "range(min(size, 3))", "checkerboard(4)"),
    ],
)
def test_a_failing_example_is_shown_or_else_the_smallest_case(old, new, call):
    assert graded(solutions.CHECKERBOARD.replace(old, new)).failure.call == call


def test_curly_quotes_are_blamed_only_in_the_faulty_line():
    assert "curly" not in graded(body("word = 'it’s'", "return (1")).failure.hint
    assert "curly" in graded(body("return 'it’")).failure.hint
