"""What `/class add` makes of an exercise with tests."""

from dataclasses import replace

import pytest

from classroom.challenges import BUILT_IN
from classroom.exercises.trial import try_exercise
from games.errors import InputError
from tests.support import solutions
from tests.support.exercises import tried

pytestmark = pytest.mark.usefixtures("sandbox")


def test_the_built_in_suite_is_as_a_trial_would_leave_it():
    cube = replace(BUILT_IN["cube"], solution=solutions.CUBE)
    checks = try_exercise(cube).checks
    for field in ("visible", "visible_names", "plain_results"):
        assert getattr(checks, field) == getattr(cube.checks, field)


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        ("def test_f(): assert solution.f() == 2", "`test_f` `test_f.py, line 2`. `assert 1 == 2`"),
        ("def test_f(): pass", "pass with an empty file"),
        ("def check_f(): pass", "1 to 500 tests"),
        ("import numpy", "line 2`.*No module named 'numpy'"),
        ("def test_f(database): pass", "fixture 'database' not found"),
        ("def test_f(:", r"SyntaxError.*line 2"),
        ("def test_f(): open('data.txt')", "No such file.*data.txt"),
        ("import doctest\ndef test_f(): doctest.testmod(solution)", "line 3.*own doctests"),
    ],
    ids=range(8),
)
def test_an_unsound_exercise_is_refused_with_its_cause(tests, cause):
    with pytest.raises(InputError, match=cause):
        tried({"test_f.py": f"import solution\n{tests}", "solution.py": "def f(): return 1"})


def test_tests_that_only_pytests_settings_name_are_not_dropped_silently():
    tests = "import solution\ndef test_f(): assert solution.f()"
    files = {"test_f.py": tests, "check_f.py": tests}
    with pytest.raises(InputError, match=r"`check_f\.py` must be named like"):
        tried(files | {"pytest.ini": "[pytest]\npython_files = test_*.py\n    check_*.py"})
