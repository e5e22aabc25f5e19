"""What a student is told of the first test that fails."""

from dataclasses import replace

import pytest

from classroom.challenges import BUILT_IN
from classroom.exercises.suites import grade_suite
from classroom.results import Words
from tests.support import solutions
from tests.support.exercises import tried
from tests.support.guarded import HONEST, guarded

pytestmark = pytest.mark.usefixtures("sandbox")


def test_a_crash_on_import_is_shown_even_if_the_tests_catch_it():
    tests = "try: import solution\nexcept ImportError: raise ImportError('Misnamed?') from None\n"
    suite = tried({"test_f.py": tests + "def test_f(): assert solution.f()"}).checks
    assert "numpy is not available" in grade_suite(suite, "import numpy", 1).failure.trace
    assert "Line 1 runs as soon" in grade_suite(suite, "x = int(input())", 1).failure.hint


@pytest.mark.parametrize("answer", ["10**4500", "eval('[' * 25 + ']' * 25)"])
def test_an_answer_too_large_to_show_costs_only_its_own_test(answer):
    grade = grade_suite(guarded(), HONEST.replace("function(2)", answer), 1)
    assert (grade.passed, grade.failure.test) == (5, "test_lambda")


def cube_failure(old, new):
    return grade_suite(BUILT_IN["cube"].checks, solutions.CUBE.replace(old, new), 1).failure


def test_feedback_has_the_test_the_calls_and_both_values():
    failure = cube_failure("*= 2", "+= 1")
    assert failure.test == "test_the_owner_can_double_again"
    assert failure.call.split("\n") == [
        "cube = Cube()",
        "cube.double('red')",
        "cube.double('white')",
        "cube.double('red')",
        "cube.value",
    ]
    assert failure.values == {"Expected": 8, "Yours": 4}


def test_feedback_on_an_exception_that_is_missing_or_unwanted():
    missing = cube_failure('raise ValueError("not your cube")', "return")
    assert missing.values == {
        "Expected": Words("raises ValueError"),
        "Yours": Words("raises nothing"),
    }
    other = cube_failure("raise ValueError", "raise KeyError")
    assert (other.values, other.label) == ({"Expected": Words("raises ValueError")}, "KeyError")
    unwanted = cube_failure("self.value *= 2", "value *= 2")
    assert "line 9, in double\n    value *= 2\nUnboundLocalError" in unwanted.trace
    assert "need `Cube`" in cube_failure("class Cube", "class cube").hint


@pytest.mark.parametrize(
    "check",
    [
        "self.assertEqual(f(1), 2)",
        "self.assertEqual(2, f(1))",
        "two = 2; self.assertEqual(two, f(1))",
        "result = f(1); f(5); self.assertIs(result, 2)",
        "assert 2 == f(1), 'one more'",
    ],
)
def test_expected_and_got_are_told_apart_in_either_order(check):
    tests = f"""
        import unittest
        from solution import f
        class T(unittest.TestCase):
            def test_f(self): {check}
    """
    suite = tried({"test_f.py": tests}).checks
    failure = grade_suite(suite, "def f(n): return n * 10", 1).failure
    assert (failure.call, failure.values) == ("f(1)", {"Expected": 2, "Yours": 10})


@pytest.mark.parametrize(
    ("members", "expected"),
    [("pass", "Tile(north=2)"), ("def __repr__(self): pass", "a Tile")],
)
def test_an_object_without_a_working_repr_is_still_shown(members, expected):
    source = HONEST.replace("north + 1", "north") + f"    {members}"
    assert grade_suite(guarded(), source, 1).failure.values["Expected"] == Words(expected)


def test_a_list_that_the_code_should_have_changed_is_the_students():
    tests = """
        import solution
        def test_f():
            good, hand = [1, 3], [3, 1]
            solution.f(hand)
            assert good == hand
    """
    failure = grade_suite(tried({"test_f.py": tests}).checks, "def f(hand): pass", 1).failure
    assert failure.values == {"Expected": [1, 3], "Yours": [3, 1]}


def test_the_call_that_takes_all_the_time_is_named():
    endless = solutions.CUBE.replace("self.value *= 2", "while True: pass")
    grade = grade_suite(replace(BUILT_IN["cube"].checks, seconds=0.5), endless, 1)
    assert (grade.passed, grade.failure.label) == (2, "time limit")
    assert grade.failure.call.endswith("cube.double('white')")
