import json

import pytest

from classroom.challenges import BUILT_IN
from classroom.diagnosis import is_same
from classroom.grading import Untyped, grade, inputs_file, try_own_challenge
from classroom.handin import HandIn, read_hand_in
from classroom.sandbox.session import session
from games.errors import InputError
from tests.support import solutions
from tests.support.shared import ROOT

pytestmark = pytest.mark.usefixtures("sandbox")

OWN = (ROOT / "docs/examples/mine.py").read_text()


def graded(source, name="checkerboard", seed=1):
    return grade(name, None, HandIn("python", source), seed)


def body(*lines):
    return "def checkerboard(size):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(("name", "source"), solutions.HONEST, ids=range(len(solutions.HONEST)))
def test_honest_solutions_pass(name, source):
    result = graded(source, name)
    assert result.failure is None
    assert result.passed == result.total > 0


def test_hard_coded_examples_fail():
    known = {case.arguments[0]: case.expected for case in BUILT_IN["checkerboard"].cases(seed=2)}
    result = graded(body(f"return {known!r}.get(size, '')"))
    assert 0 < result.passed < result.total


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
        (body("import datetime", "datetime.datetime.now()"), "sandbox stopped", "the date"),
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
        ("def checkerboard(size):\n··return 1", "SyntaxError", "· only stands for a space"),
        (body("return\xa0size"), "SyntaxError", "no-break space"),
        (body("return '[r]↵'"), "wrong spaces", "↵ only stands for a newline"),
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
        ("import numpy", "numpy is not here"),
        ("size = input()", "no keyboard"),
        ("open('x')", "no files"),
        ("import os; os.listdir('.')", "no files"),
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


@pytest.mark.parametrize(
    "extra",
    [
        "import unittest\nif __name__ == '__main__': unittest.main()",
        "import doctest\ndoctest.testmod()",
        "import logging\nlogging.basicConfig(format='%(asctime)s')\nlogging.warning('here')",
        "import pytest, time\ntime.sleep(60)\nprint(time.time())",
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("wrapping", ["{}", "```python\n{}```", "```py{}\n```\n"])
def test_code_as_people_save_it(encoding, wrapping):
    text = (
        wrapping.format(solutions.CHECKERBOARD).replace("\n", "\r\n").replace("    ", "\xa0 " * 2)
    )
    assert read_hand_in(text.encode(encoding)).text.strip() == solutions.CHECKERBOARD.strip()


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"#" * 50_001, "a.py", "limit is 50 KB"),
        (b"function y = f(x)", "f.m", "/challenge inputs"),
        (b"[1, 2", "a.json", "line 1, column 6"),
        (b"[" * 5000, "a.json", "JSON"),
        (b" ", "a.py", "nothing"),
        (b'{"cells": [', "a.ipynb", "damaged"),
        (b'{"cells": []}', "a.ipynb", "no code cells"),
        (b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "a.ipynb", "in `R`"),
    ],
    ids=range(8),
)
def test_unusable_files_are_named(content, name, cause):
    with pytest.raises(InputError, match=cause):
        read_hand_in(content, name)


def test_json_answers():
    cases = json.loads(inputs_file("flip", None, 5))["cases"]
    answers = [BUILT_IN["flip"].solve(**case) for case in cases]
    assert grade("flip", None, HandIn("json", json.dumps(answers)), 5).failure is None
    assert grade("flip", None, HandIn("json", json.dumps(answers)), 6).failure


def test_the_layout_example_costs_what_its_statement_says():
    challenge = BUILT_IN["tile-layout"]
    (example,) = challenge.examples
    cost = challenge.cost(challenge.solve(*example), *example)
    assert cost == (1 + 2 + 3) + abs(5 - 7) + (2 + 4 + 6) + (1 + 1 + 1 + 2)
    assert f"costs {cost}." in challenge.statement


@pytest.mark.parametrize(("cell", "cause"), [("[0, 1]", "twice"), ("None", "No two tiles touch")])
def test_invalid_layouts(cell, cause):
    source = f"def place_tiles(tiles, r, c): return [[{cell}] * c] * r"
    assert cause in graded(source, "tile-layout").failure.hint


def test_a_teachers_challenge():
    assert try_own_challenge(OWN).starter.startswith("def dice_moves(first, second):")
    plain_sum = HandIn("python", "def dice_moves(a, b): return a + b")
    failure = grade("mine", OWN, plain_sum, 1).failure
    assert (failure.call, failure.values) == ("dice_moves(3, 3)", {"Expected": 12, "Yours": 6})
    borrowing = HandIn("python", "def dice_moves(a, b): return solution(a, b)")
    assert grade("mine", OWN, borrowing, 1).failure.label == "NameError"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def solution", "def answer", "named `solution`"),
        ("return (first", "(first", "returns nothing"),
        ("[6, 5]", "6", "must be a list of"),
        ("(first + second)", "'x' * 5000", "keep them small"),
        ("[6, 5]", "[range(6), 1]", "is a range"),
        ("STATEMENT =", "TEXT =", "`STATEMENT`"),
        ("(first + second)", "(first / 0)", "ZeroDivisionError"),
        ("(first + second)", "random.random()", "second run"),
    ],
)
def test_a_faulty_challenge_is_not_accepted(old, new, cause):
    with pytest.raises(InputError, match=cause):
        try_own_challenge(OWN.replace(old, new))


def test_json_feedback_does_not_give_away_a_personal_answer():
    challenge = BUILT_IN["pips"]
    answers = [case.expected if challenge.is_fixed(case) else [0, 0] for case in challenge.cases(5)]
    failure = grade("pips", None, HandIn("json", json.dumps(answers)), 5).failure
    assert not failure.values
    assert f"answer {answers.index([0, 0], 1) + 1} in your file" in failure.hint


@pytest.mark.parametrize(
    ("expected", "actual", "same"),
    [
        (0.1 * 30, 3, True),
        ({"m": [0.1 * 3]}, {"m": [0.3]}, True),
        (3, 0.1 * 30, True),
        (3, 3.0000000000000004, True),
        (3.0000000000000004, 3, True),
        (5 * 10**9, 5 * 10**9 + 0.5, False),
        (1, True, False),
        (10**18, 10**18 + 1, False),
        (0.5, 10**400, False),
    ],
    ids=range(9),
)
def test_rounding_is_forgiven_and_nothing_else(expected, actual, same):
    assert is_same(expected, actual) == same


def test_a_rare_case_that_breaks_a_teachers_solution_is_found_and_costs_no_grade():
    fragile = OWN + "\ndef solution(a, b): return a // b\n"
    fragile += "def random_case(): return [random.randint(0, 200), random.randint(0, 200)]"
    with pytest.raises(InputError, match="ZeroDivisionError"):
        try_own_challenge(fragile)
    right = HandIn("python", "def dice_moves(a, b): return a // b")
    assert {grade("mine", fragile, right, seed).failure for seed in range(1, 11)} == {None}


@pytest.mark.parametrize("name", ["checkerboard", "tile", "pips", "best-tile", "row"])
def test_every_mark_is_out_of_the_same_number(name):
    assert len({len(BUILT_IN[name].cases(seed)) for seed in range(10)}) == 1


def test_so_is_that_of_a_challenge_with_few_different_cases():
    right = HandIn("python", "def dice_moves(a, b): return (a + b) * (1 + (a == b))")
    marks = {grade("mine", OWN, right, seed) for seed in range(5)}
    assert [(mark.passed, mark.total) for mark in marks] == [(34, 34)]


def test_answers_to_an_inputs_file_without_the_repeats_still_count():
    cases = json.loads(inputs_file("mine", OWN, 1))["cases"]
    distinct = dict.fromkeys((case["first"], case["second"]) for case in cases)
    answers = [(a + b) * (1 + (a == b)) for a, b in distinct]
    assert len(answers) < len(cases)
    assert grade("mine", OWN, HandIn("json", json.dumps(answers)), 1).passed == len(cases)


TYPED = """
NAME, FUNCTION = "typed", "f"
STATEMENT = "Give it back."
CASES = [[{1: (2, 3)}], [None], [{4, 5}], [(6,)]]
def solution(value): return value
"""


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("value", None),
        ("[6] if value == (6,) else value", None),
        ("value and {'1': (2, 3)}", "{'Expected': {1: (2, 3)}, 'Yours': {'1': (2, 3)}}"),
        ("value or 0", "{'Expected': None, 'Yours': 0}"),
        ("[4, 5] if type(value) is set else value", "{'Expected': {4, 5}, 'Yours': [4, 5]}"),
    ],
)
def test_none_tuples_sets_and_keys_keep_their_types(code, shown):
    failure = grade("typed", TYPED, HandIn("python", f"def f(value): return {code}"), 1).failure
    assert (failure and repr(failure.values)) == shown


@pytest.mark.parametrize("key", ["n", "str(n)"])
def test_a_challenge_of_an_earlier_release_still_takes_either_kind_of_key(key):
    own = Untyped(OWN + "\ndef solution(n, m): return {n: (m,)}")
    assert (
        grade(
            "mine", own, HandIn("python", f"def dice_moves(n, m): return {{{key}: [m]}}"), 1
        ).failure
        is None
    )


@pytest.mark.parametrize(("text", "way"), [('["print(1)"]', "json"), ("[print(1)]", "python")])
def test_answers_are_told_from_a_program(text, way):
    assert read_hand_in(text.encode()).way == way


def notebook(*cells):
    listed = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]
    return json.dumps({"cells": listed, "metadata": {"kernelspec": {"language": "python"}}})


def test_a_notebooks_code_cells_are_read():
    content = notebook(
        ("markdown", "# My answer"),
        ("code", "!pip install numpy\n%matplotlib inline\nlen?"),
        ("code", "%%bash\nls -l"),
        ("code", "%%time\nNOTE = '''\n!kept\n'''\nassert NOTE.strip() == '!kept'"),
        ("code", "pip install x\n?len\nfiles = !ls\n%time odd = (3\n  %len('ab'))\ndisplay(odd)"),
        ("code", "%%writefile solution.py" + solutions.CHECKERBOARD),
    )
    assert graded(read_hand_in(content.encode(), "Untitled.IPYNB").text).failure is None


def test_code_that_is_right_runs_as_written():
    source = "import datetime\ndef look():\n"
    source += "    return [datetime.datetime.strptime('1 May', '%d %B').month, '''a\n  \nb''']"
    with session(1) as sandbox:
        sandbox.load(read_hand_in(source.encode()).text)
        assert sandbox.call("look", []).value == [5, "a\n  \nb"]


def test_curly_quotes_are_blamed_only_in_the_faulty_line():
    assert "curly" not in graded(body("word = 'it’s'", "return (1")).failure.hint
    assert "curly" in graded(body("return 'it’")).failure.hint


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
    assert "the limit is about 1,000" in graded(f"{deep}deep(5000)").failure.hint
