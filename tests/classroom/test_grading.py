"""The built-in challenges, in Python and as answers."""

import json

import pytest

from classroom.challenges import BUILT_IN
from classroom.diagnosis import is_same
from classroom.grader import grade, inputs_file
from classroom.submission import Submission
from tests.support import solutions
from tests.support.grading import body, graded

pytestmark = pytest.mark.usefixtures("sandbox")


@pytest.mark.parametrize(("name", "source"), solutions.HONEST, ids=range(len(solutions.HONEST)))
def test_honest_solutions_pass(name, source):
    result = graded(source, name)
    assert result.failure is None
    is_function = BUILT_IN[name].brief.shape == "function"
    assert result.passed == result.total > (20 if is_function else 0)


def test_hard_coded_examples_fail():
    known = {case.arguments[0]: case.expected for case in BUILT_IN["checkerboard"].cases(seed=2)}
    result = graded(body(f"return {known!r}.get(size, '')"))
    assert 0 < result.passed < result.total


def test_json_answers():
    cases = json.loads(inputs_file("flip", None, 5))["cases"]
    answers = [BUILT_IN["flip"].solve(**case) for case in cases]
    assert grade("flip", None, Submission("json", json.dumps(answers)), 5).failure is None
    assert grade("flip", None, Submission("json", json.dumps(answers)), 6).failure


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


def test_json_feedback_does_not_give_away_a_personal_answer():
    challenge = BUILT_IN["pips"]
    answers = [case.expected if challenge.is_fixed(case) else [0, 0] for case in challenge.cases(5)]
    failure = grade("pips", None, Submission("json", json.dumps(answers)), 5).failure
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


@pytest.mark.parametrize("name", ["checkerboard", "tile", "pips", "best-tile", "row"])
def test_every_mark_is_out_of_the_same_number(name):
    assert len({len(BUILT_IN[name].cases(seed)) for seed in range(10)}) == 1
