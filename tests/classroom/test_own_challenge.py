"""A teacher's one-file challenge."""

import json

import pytest

from classroom.grader import Untyped, grade, inputs_file, try_own_challenge
from classroom.submission import Submission
from games.errors import InputError
from tests.support.grading import OWN

pytestmark = pytest.mark.usefixtures("sandbox")


def test_a_teachers_challenge():
    assert try_own_challenge(OWN).starter.startswith("def dice_moves(first, second):")
    plain_sum = Submission("python", "def dice_moves(a, b): return a + b")
    failure = grade("mine", OWN, plain_sum, 1).failure
    assert (failure.call, failure.values) == ("dice_moves(3, 3)", {"Expected": 12, "Yours": 6})
    borrowing = Submission("python", "def dice_moves(a, b): return solution(a, b)")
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


def test_a_rare_case_that_breaks_a_teachers_solution_is_found_and_costs_no_grade():
    fragile = OWN + "\ndef solution(a, b): return a // b\n"
    fragile += "def random_case(): return [random.randint(0, 200), random.randint(0, 200)]"
    with pytest.raises(InputError, match="ZeroDivisionError"):
        try_own_challenge(fragile)
    right = Submission("python", "def dice_moves(a, b): return a // b")
    assert {grade("mine", fragile, right, seed).failure for seed in range(1, 11)} == {None}


def test_so_is_that_of_a_challenge_with_few_different_cases():
    right = Submission("python", "def dice_moves(a, b): return (a + b) * (1 + (a == b))")
    marks = {grade("mine", OWN, right, seed) for seed in range(5)}
    assert [(mark.passed, mark.total) for mark in marks] == [(34, 34)]


def test_answers_to_an_inputs_file_without_the_repeats_still_count():
    cases = json.loads(inputs_file("mine", OWN, 1))["cases"]
    distinct = dict.fromkeys((case["first"], case["second"]) for case in cases)
    answers = [(a + b) * (1 + (a == b)) for a, b in distinct]
    assert len(answers) < len(cases)
    assert grade("mine", OWN, Submission("json", json.dumps(answers)), 1).passed == len(cases)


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
    failure = grade("typed", TYPED, Submission("python", f"def f(value): return {code}"), 1).failure
    assert (failure and repr(failure.values)) == shown


@pytest.mark.parametrize("key", ["n", "str(n)"])
def test_a_challenge_of_an_earlier_release_still_takes_either_kind_of_key(key):
    own = Untyped(OWN + "\ndef solution(n, m): return {n: (m,)}")
    assert (
        grade(
            "mine", own, Submission("python", f"def dice_moves(n, m): return {{{key}: [m]}}"), 1
        ).failure
        is None
    )
