import json

import pytest

from classroom.challenges import BUILT_IN
from classroom.diagnosis import is_same
from classroom.grading import grade, inputs_file, try_own_challenge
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
    assert result.passed == result.total > 20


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
        (body("return 'x' * 10**6"), "answer too large", "200,000"),
        (body("import os", "return os.listdir('.')"), "sandbox stopped", "files"),
        (body("print('[r]')"), "prints, no return", "Use `return`"),
        (body("return “”"), "SyntaxError", "curly quotes"),
        (body("if size:", "return 1"), "IndentationError", "same column"),
        (body("return ['[r]']"), "wrong type", "must be a string"),
        ("def checkerboard(): pass", "TypeError", "exactly the arguments"),
        ("def board(size): pass", "wrong function name", "defines `board`"),
        (
            solutions.CHECKERBOARD.replace("return board", "return board[:-1]"),
            "last newline missing",
            "row 1, column 4",
        ),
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
        ("import time; time.time()", "no clock"),
        (body("return {1}"), "holds a set"),
    ],
)
def test_a_traceback_shows_only_the_students_lines(source, trace):
    shown = graded(source).failure.trace
    assert trace in shown
    assert "guest" not in shown


def test_the_smallest_failing_case_is_the_one_shown():
    wrong_from_five = solutions.CHECKERBOARD.replace("range(size)", "range(min(size, 3))")
    assert graded(wrong_from_five).failure.case.arguments == [4]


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
    ],
    ids=range(5),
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
    (example,) = challenge.brief.examples
    cost = challenge.cost(example.expected, *example.arguments)
    assert cost == (1 + 2 + 3) + abs(5 - 7) + (2 + 4 + 6) + (1 + 1 + 1 + 2)
    assert f"costs {cost}." in challenge.statement


@pytest.mark.parametrize(("cell", "cause"), [("[0, 1]", "twice"), ("None", "No two tiles touch")])
def test_invalid_layouts(cell, cause):
    source = f"def place_tiles(tiles, r, c): return [[{cell}] * c] * r"
    assert cause in graded(source, "tile-layout").failure.hint


def test_a_teachers_challenge():
    assert try_own_challenge(OWN).signature == "dice_moves(first, second)"
    plain_sum = HandIn("python", "def dice_moves(a, b): return a + b")
    failure = grade("mine", OWN, plain_sum, 1).failure
    assert (failure.case.arguments, failure.case.expected, failure.actual) == ([1, 1], 4, 2)
    borrowing = HandIn("python", "def dice_moves(a, b): return solution(a, b)")
    assert grade("mine", OWN, borrowing, 1).failure.label == "NameError"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def solution", "def answer", "named `solution`"),
        ('"mine"', '"tile"', "built-in"),
        ("[6, 5]", "6", "must be a list of"),
        ("(first + second)", "'x' * 5000", "keep them small"),
        ("[6, 5]", "[(6, 5), 1]", "not tuples"),
        ("[6, 5]", "[[{6: 5}], 1]", "string keys"),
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
    assert not failure.answered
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


@pytest.mark.parametrize("name", ["checkerboard", "tile", "pips"])
def test_every_mark_is_out_of_the_same_number(name):
    assert len({len(BUILT_IN[name].cases(seed)) for seed in range(10)}) == 1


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
