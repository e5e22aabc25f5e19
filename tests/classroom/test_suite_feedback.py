"""What a student is told of the visible tests, and of the first that fails."""

from dataclasses import replace

import pytest

from classroom.challenges import BUILT_IN
from classroom.exercises.suites import grade_suite
from classroom.results import Points, Verdict
from tests.support import solutions
from tests.support.exercises import tried
from tests.support.guarded import HONEST, guarded

pytestmark = pytest.mark.usefixtures("sandbox")


def test_a_crash_on_import_is_shown_even_if_the_tests_catch_it():
    tests = "try: import solution\nexcept ImportError: raise ImportError('Misnamed?') from None\n"
    suite = tried({"test_f.py": tests + "def test_f(): assert solution.f()"}).checks
    assert "No module named 'numpy'" in grade_suite(suite, "import numpy", 1).failure.trace
    assert "Line 1 runs as soon" in grade_suite(suite, "x = int(input())", 1).failure.hint


@pytest.mark.parametrize("answer", ["10**4500", "eval('[' * 25 + ']' * 25)"])
def test_an_answer_too_large_to_show_costs_only_its_own_test(answer):
    grade = grade_suite(guarded(), HONEST.replace("function(2)", answer), 1)
    assert (grade.passed, grade.failure.test) == (5, "test_lambda")


def cube(old, new, **changes):
    suite = replace(BUILT_IN["cube"].checks, **changes)
    return grade_suite(suite, solutions.CUBE.replace(old, new), 1)


def test_every_visible_test_is_listed_and_pytest_explains_the_first_failure():
    grade = cube("*= 2", "+= 1")
    assert [verdict.has_passed for verdict in grade.verdicts] == [True] * 5 + [False, True, True]
    assert grade.failure.test == grade.verdicts[5].name == "test_the_owner_can_double_again"
    assert grade.failure.explanation.split("\n")[:3] == [
        "test_cube.py:25: in test_the_owner_can_double_again",
        "    assert cube.value == 8",
        "E   assert 4 == 8",
    ]


def test_feedback_on_an_exception_that_is_missing_or_unwanted():
    missing = cube('raise ValueError("not your cube")', "return").failure
    assert "DID NOT RAISE" in missing.explanation
    unwanted = cube("self.value *= 2", "value *= 2").failure
    assert "line 9, in double\n    value *= 2\nUnboundLocalError" in unwanted.trace
    assert 'cube.double("white")' in unwanted.explanation
    assert "guest" not in unwanted.explanation


def test_a_file_that_cannot_be_loaded_still_gets_the_whole_list():
    grade = cube("class Cube", "class cube")
    assert "need `Cube`" in grade.failure.hint
    assert [verdict.has_passed for verdict in grade.verdicts] == [False] * 8


def test_the_test_that_takes_all_the_time_is_named():
    grade = cube("self.value *= 2", "while True: pass", seconds=0.5)
    assert (grade.passed, grade.failure.label, len(grade.verdicts)) == (2, "time limit", 8)
    assert grade.failure.test == "test_a_double_doubles_the_value"


def test_the_first_failure_is_the_first_as_written_though_unittest_sorts_them():
    tests = """
        import unittest
        from solution import f
        class T(unittest.TestCase):
            def test_zero(self): self.assertEqual(f(0), 1)
            def test_many(self):
                for n in (1, 2):
                    with self.subTest(n): self.assertEqual(f(n), 2)
    """
    grade = grade_suite(tried({"test_f.py": tests}).checks, "def f(n): return n", 1)
    assert grade.verdicts == [Verdict("test_zero", False), Verdict("test_many", False)]
    assert "self.assertEqual(f(0), 1)\nE   AssertionError: 0 != 1" in grade.failure.explanation


def test_a_crash_that_a_test_catches_is_shown_with_the_teachers_message():
    tests = """
        import solution
        def test_f():
            try: solution.f()
            except Exception: assert False, "Make sure that it runs"
    """
    failure = grade_suite(tried({"test_f.py": tests}).checks, "def f(): 1 / 0", 1).failure
    assert "Make sure that it runs" in failure.explanation
    assert failure.trace.startswith("line 1, in f")


GRADESCOPE = """
import unittest
from gradescope_utils.autograder_utils.decorators import *
from solution import f
class T(unittest.TestCase):
    @weight(2)
    @number("1.1")
    def test_one(self): self.assertEqual(f(1), 1)
    @hide_errors("Think of two")
    @weight(0.5)
    def test_two(self): self.assertEqual(f(2), 4)
    @partial_credit(3)
    def test_some(self, set_score): set_score(sum(f(n) == n * n for n in (0, 1, 3)))
    @weight(4)
    @visibility("after_due_date")
    def test_later(self): self.assertEqual(f(0), 0)
    def test_free(self): f(9)
"""


def test_gradescopes_decorators_give_points_numbers_and_hidden_tests():
    suite = tried({"test_f.py": GRADESCOPE, "solution.py": "def f(n): return n * n"}).checks
    grade = grade_suite(suite, "def f(n): return n", 1)
    assert grade.verdicts == [
        Verdict("1.1 test_one", True, Points(2, 2)),
        Verdict("test_two", False, Points(0, 0.5)),
        Verdict("test_some", False, Points(2, 3)),
        Verdict("test_free", True, Points(0, 0)),
    ]
    assert (grade.points, grade.hidden_points) == (Points(8, 9.5), Points(4, 4))
    assert grade.failure.explanation == "Think of two"


def test_beside_a_mark_for_points_a_test_without_one_gives_one_point():
    tests = """
        import pytest, solution
        @pytest.mark.points(3)
        def test_a(): assert solution.A
        def test_b(): assert solution.B
    """
    assert grade_suite(tried({"test_f.py": tests}).checks, "A, B = 0, 1", 1).points == Points(1, 4)


def test_a_test_that_gives_even_the_solution_a_part_of_its_points_can_be_passed():
    tests = GRADESCOPE.replace("partial_credit(3)", "partial_credit(10)")
    suite = tried({"test_f.py": tests, "solution.py": "def f(n): return n * n"}).checks
    grade = grade_suite(suite, "def f(n): return n * n", 1)
    assert (grade.failure, grade.points) == (None, Points(9.5, 16.5))
