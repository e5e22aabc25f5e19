"""Exercises with input and output."""

import pytest

from classroom.exercises.exercise import Pair, Program
from classroom.exercises.programs import grade_program
from classroom.results import HIDDEN_FAILURE, Words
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
