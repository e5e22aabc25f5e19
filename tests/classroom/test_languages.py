"""The files for MATLAB and JavaScript, run by the real programs, and their answers."""

import json
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.answers import as_json, as_meant
from classroom.diagnosis import is_same
from classroom.grader import grade, inputs_file
from classroom.guest.values import pack, unpack
from classroom.inputs import inputs_name
from classroom.submission import read_submission

RUNNERS = {"matlab": ["octave", "--no-gui", "--norc", "--eval"], "javascript": ["node"]}
STUBS = {"matlab": "answer = [];", "javascript": "return null;"}
ECHO = """
NAME, FUNCTION = "echo", "echo_it"
STATEMENT = "Give it back."
CASES = [[v, [], 0] for v in (
    None, True, 2.5, 10**9, "", "it's é 100%\\n", [7], [], [1, 2], [[1, 2]], [[1], [2]], ["a"], {3},
    [[1, 2], [3]], [None, "b"], (4, 5), {1: "a", 2: [6]}, {},
)]
def solution(value, end, new): return value
"""
BODIES = {
    ("echo", "matlab"): "answer = value;",
    ("echo", "javascript"): "return value;",
    ("best-tile", "matlab"): "answer = max([0; sum(tiles, 2)]);",
    (
        "row",
        "javascript",
    ): "return (first == 'r' ? '[r][b]' : '[b][r]').repeat(size).slice(0, 3 * size);",
    ("tile", "matlab"): "n = circshift(numbers, 1 - north); "
    "answer = sprintf('  %2d  \\n%2d  %2d\\n  %2d  ', n([1 4 2 3]));",
    (
        "tile-layout",
        "matlab",
    ): "answer = repmat({cell(1, columns)}, 1, rows); answer{1}{1} = [0 1]; "
    "if columns > 1, answer{1}{2} = [1 1]; else, answer{2}{1} = [1 1]; end",
}


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(("name", "language"), BODIES)
def test_the_file_runs_a_students_function_and_its_answers_pass(tmp_path, name, language):
    if not shutil.which(RUNNERS[language][0]):
        pytest.skip(f"needs {RUNNERS[language][0]}")
    own, path = ECHO if name == "echo" else None, tmp_path / inputs_name(name, language)
    given = inputs_file(name, own, 3, language).decode()
    path.write_text(given.replace(STUBS[language], BODIES[name, language]), "utf-8")
    target = path.stem if language == "matlab" else path.name
    subprocess.run([*RUNNERS[language], target], cwd=tmp_path, check=True, capture_output=True)
    answers = tmp_path / f"{name}-answers.json"
    assert grade(name, own, read_submission(answers.read_bytes(), answers.name), 3).failure is None


@pytest.mark.parametrize(
    ("answer", "expected", "same"),
    [
        (7, [7], True),
        ([1, 2], [[1, 2]], True),
        ([1, 2], [[1], [2]], True),
        ([[2, 1]], {(2, 1)}, True),
        (7, [7, 7], False),
        ([7, 8], [7], False),
        ([], [7], False),
        ([], [[]], False),
        ([], 0, False),
        ([1, 2, 3], [1, 2], False),
    ],
)
def test_octaves_lists_of_one_item(answer, expected, same):
    assert is_same(expected, as_meant(answer, expected)) == same


KEYS = st.integers() | st.tuples(st.integers(), st.text(max_size=2))
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False) | st.text(max_size=3) | st.sets(KEYS),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=6,
)


@given(VALUES)
def test_a_value_survives_the_sandbox_and_another_language(value):
    copy = unpack(json.loads(json.dumps(pack(value))))
    assert (copy, type(copy)) == (value, type(value))
    assert is_same(value, as_meant(json.loads(json.dumps(as_json(value))), value))
