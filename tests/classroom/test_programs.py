"""Exercises with input and output."""

import time

import pytest

from classroom.exercises.exercise import Pair, Program
from classroom.exercises.programs import TolerantProgram, grade_program
from classroom.exercises.tolerance import with_forgiven_numbers
from classroom.results import HIDDEN_FAILURE, Verdict, Words
from games.errors import InputError
from tests.support.exercises import tried

pytestmark = pytest.mark.usefixtures("sandbox")

SUM = Program([Pair("big", "70\n7\n", "Sum:\n77\n", True), Pair("1", "1\n2", "Sum: \n3\n\n")])
READ = "a, b = int(input()), int(input())\n"


@pytest.mark.parametrize(
    "source",
    [
        READ + "print('Sum:  ')\nprint(a + b, end='')",
        "print('Sum:', int(input('A? ')) + int(input('B?\\n')), sep='\\n')\ninput('Press Enter')",
        "import sys\nprint('Sum:\\n%d' % sum(map(int, sys.stdin)))\nsys.exit()",
        "import sys\nprint('x', file=sys.stderr)\n"
        "n = sum(map(int, sys.stdin.buffer.read().split()))\n"
        "sys.stdout.buffer.write(b'Sum:\\n%d' % n)\nsys.stdout.close()",
        "if __name__ == '__main__': print('Sum:\\n' + str(sum(map(int, open(0)))))",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n"
        "print('Sum:')\nprint(int(input('A? ')) + int(input()))",
    ],
    ids=range(6),
)
def test_right_programs_pass(source):
    grade = grade_program(SUM, source)
    assert (grade.passed, grade.total, grade.failure) == (2, 2, None)


@pytest.mark.parametrize(
    ("printed", "label", "values"),
    [
        ("'Sum:\\n', a + b", "wrong spaces", {"Expected line 2": "3", "Your line 2": " 3"}),
        (
            "'Sum:'",
            "too few lines",
            {"Expected line 2": "3", "Your line 2": Words("(no more lines)")},
        ),
        ("'sum:'", "wrong answer", {"Expected line 1": "Sum:", "Your line 1": "sum:"}),
    ],
)
def test_feedback_has_the_input_and_the_first_line_that_differs(printed, label, values):
    failure = grade_program(SUM, f"{READ}print({printed})").failure
    assert (failure.test, failure.typed) == ("1", "1\n2")
    assert (failure.label, failure.values) == (label, values)


@pytest.mark.parametrize(
    ("source", "label"),
    [
        (READ + "input()", "EOFError"),
        (READ + "print('Sum:\\n3')\n1 / 0", "ZeroDivisionError"),
        ("while True: print('again' * 99)", "too much printing"),
        ("import sys\nsys.exit(0)", "no output"),
    ],
)
def test_a_program_that_breaks_off_fails(source, label):
    grade = grade_program(SUM, source)
    assert (grade.passed, grade.failure.label) == (0, label)


def test_a_hidden_pair_gives_only_a_count():
    grade = grade_program(SUM, "print('Sum:\\n3')")
    assert (grade.passed, grade.hidden_passed, grade.failure) == (1, 0, HIDDEN_FAILURE)


def test_prompts_in_a_saved_output_do_not_count():
    files = {"1.in": "2", "1.out": "Die? 4\n", "solution.py": "print(2 * int(input('Die? ')))"}
    exercise = tried(files)
    assert exercise.brief.examples[0].answer == "4\n"
    assert grade_program(exercise.checks, "print(2 * int(input('Number: ')))").failure is None


def test_the_solution_is_tried_on_hidden_pairs_too():
    files = {"secret/1.in": "2", "secret/1.ans": "5", "solution.py": "print(4)"}
    with pytest.raises(InputError, match=r"fails at `secret/1`.*Expected line 1: `'5'`"):
        tried(files)


def test_each_pair_meets_a_fresh_program_with_its_helpers():
    files = {"README.md": "Use `counter`.", "counter.py": "seen = []"}
    files |= {"1.in": "", "1.out": "1", "2.in": "", "2.out": "1"}
    solution = "from counter import seen\nseen.append(0)\nprint(len(seen))"
    exercise = tried(files | {"solution.py": solution})
    assert grade_program(exercise.checks, solution).passed == 2
    assert exercise.brief.files == {"counter.py": "seen = []"}


def test_each_visible_pair_has_a_verdict_even_after_a_limit():
    pairs = [Pair(name, name, "1") for name in "123"] + [Pair("secret", "1", "1", True)]
    grade = grade_program(Program(pairs), "n = input()\nwhile n == '2': print(n * 999)\nprint(1)")
    assert grade.verdicts[:2] == [Verdict("1", True), Verdict("2", False)]
    assert [verdict.name for verdict in grade.verdicts] == ["1", "2", "3"]


def matches(expected, actual, tolerance=None):
    return with_forgiven_numbers(expected, actual, tolerance) == actual


@pytest.mark.parametrize(
    ("one", "other", "by_default", "with_tolerance"),
    [
        ("0.3", "0.30000000000000004", True, True),
        ("x=0.3, y=-3.0.", "x=0.30000000000000004, y=-2.9999999999999996.", True, True),
        ("0.3333333333333333", "0.33333333333333337", True, True),
        ("1234567890.12", "1234567890.1200001", True, True),
        ("1.21e+22", "1.2100000000000001e+22", True, True),
        ("0.1", "0.10000000000000001", True, True),
        ("0.0", "-0.0", True, True),
        ("0.30", "0.3", False, True),
        ("0.30", "0.30000000000000004", False, True),
        ("3", "3.0", False, True),
        ("7", "007", False, True),
        ("0.5", "+.5", False, True),
        ("0.001", "1E-3", False, True),
        ("0.3", "0.301", False, True),
        ("5000.0", "5004.0", False, False),
        ("3.14159265359", "3.141592653589793", False, True),
        ("3.14159265358979323846", "3.141592653589793", False, True),
        ("1234567890123456.0", "1234567890123457.0", False, True),
        ("0.3", "0.3011", False, False),
        ("0.3", "-0.3", False, False),
        ("12345678901234567890", "12345678901234567891", False, False),
        ("1e999", "2e999", False, False),
        ("1.2.3", "1.2.30", False, False),
        ("x=0.3", "y=0.30000000000000004", False, False),
        ("0.3", "0.3 0.3", False, False),
    ],
)
def test_numbers_match_within_the_tolerance(one, other, by_default, with_tolerance):
    for pair in ((one, other), (other, one)):
        found = [matches(*pair, tolerance) for tolerance in (None, 0.001, 0)]
        assert found == [by_default, with_tolerance, False]


def test_noise_passes_for_zero_but_zero_not_for_a_tiny_answer():
    assert matches("0.0", str(0.1 + 0.2 - 0.3))
    assert not matches("1.6021766339999998e-19", "0.0")


def test_the_first_difference_is_not_a_forgiven_number():
    pairs = [Pair("1", "", "0.3\n0.3 apples\n")]
    source = "print(0.1 + 0.2)\nprint(0.1 + 0.2, 'pears')"
    failure = grade_program(Program(pairs), source).failure
    assert "line 2, column 21: I expected `a`, but found `p`" in failure.hint
    assert failure.values["Expected line 2"] == "0.3 apples"
    assert "line 1" in grade_program(TolerantProgram(pairs, tolerance=0), source).failure.hint


@pytest.mark.parametrize("tolerance", [None, 0.001])
def test_the_longest_output_is_compared_quickly(tolerance):
    started = time.process_time()
    assert matches("0.3 " * 5000, "0.30000000000000004 " * 5000, tolerance)
    assert not matches("1.5 " * 25_000, "2.5 " * 25_000, tolerance)
    assert not matches("1" * 100_000, "1" * 99_996 + ".1.1", tolerance)
    assert not matches("1.5", "1" * 99_998 + ".5", tolerance)
    assert time.process_time() - started < 1


def test_a_tolerance_does_not_grow_with_the_number():
    given = ("1250.01", "1250.0100000000002", "1250.02", "1262.00")
    assert [matches("1250.00", number, 0.01) for number in given] == [True, True, False, False]
