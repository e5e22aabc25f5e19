"""The download for working at home: real pytest runs on it, and nothing hidden is in it."""

import io
import os
import subprocess
import sys
import textwrap
import zipfile
from dataclasses import replace

import pytest

from classroom.challenge import Challenge
from classroom.challenges import BUILT_IN
from classroom.exercises.discovery import find_exercises
from classroom.exercises.download import files_for_home, home_zip
from classroom.exercises.exercise import Suite

DOUBLE = "def double(n): return 2 * n"


def exercise(files, beside=None):
    """As it is stored after a trial in which every data file was opened early."""
    files = {f"ex/{path}": text for path, text in {"README.md": "Do it.", **files}.items()}
    contents = {p: textwrap.dedent(t).encode() for p, t in (files | (beside or {})).items()}
    (found,) = find_exercises(contents, "top")
    checks = found.content.checks
    if isinstance(checks, Suite):
        checks = replace(checks, visible_data=[*checks.data])
    return found.content.brief, checks


def texts(files):
    home = files_for_home(*exercise({"solution.py": DOUBLE, **files}))
    return {path: content.decode() for path, content in home.items()}


def at_home(folder, brief, checks, path, source):
    """pytest's last line, once the student has written `source`."""
    with zipfile.ZipFile(io.BytesIO(home_zip(brief, checks))) as archive:
        archive.extractall(folder)
        (folder / path).chmod(archive.getinfo(path).external_attr >> 16 & 0o777)
    with (folder / path).open("a") as file:
        file.write(source)
    alone = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": "", "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-I", "-m", "pytest", "-q"]
    run = subprocess.run(
        command, cwd=folder, env=os.environ | alone, capture_output=True, text=True
    )
    return run.stdout.splitlines()[-1].partition(" in ")[0]


MIXED = '''
    """Tests of doubling."""
    import json, unittest
    import pytest, pytest_asyncio
    from gradescope_utils.autograder_utils.decorators import visibility, weight
    import SECRET_tools
    from solution import double

    private = pytest.mark.hidden
    SMALL = [1, 2]  # two are enough
    # SECRET comment
    LARGE = ["SECRET"]
    LARGE.append("SECRET too")
    ONLY_IN_A_ROW = SET_UP_ONLY = "SECRET"

    @pytest.fixture
    def large():
        return LARGE

    # the easy ones
    @pytest.mark.parametrize("n", SMALL)
    def test_small(n, one):
        large = 2 * n * one  # a local name
        assert double(n) == large

    # SECRET: about the next test
    def test_hidden_large(large, other):
        assert SECRET_tools.check(json.load(open("SECRET.json")))
        # SECRET at its end

    @private
    def test_alias(): assert "SECRET"

    @pytest.mark.parametrize("n", [
        3, pytest.param(ONLY_IN_A_ROW, marks=private),  # SECRET
        pytest.param("SECRET", marks=[pytest.mark.hidden]),
        *[pytest.param(n, marks=private) for n in "SECRET"],
    ], ids=["three", "SECRET", "SECRET"])
    def test_rows(n):
        assert double(n) == int(open("six.txt").read())

    @pytest.mark.parametrize("n", [pytest.param(1, marks=private)])
    def test_only_rows(n): assert "SECRET"

    class TestMarked:
        pytestmark = [private]
        def test_a(self): assert "SECRET"

    class Graded(unittest.TestCase):
        BIG = "SECRET"

        def setUp(self):
            self.n = 4
            self.late = SET_UP_ONLY

        # def test_hidden_old(self): SECRET
        @weight(2)
        @visibility("visible")
        def test_shown(self):
            self.assertEqual(double(self.n), 8)

        @visibility("after_due_date")
        def test_late(self):
            self.helper(self.BIG + self.late)

        def helper(self, value): assert "SECRET"

    class Late(unittest.TestCase):
        def setUp(self): self.n = "SECRET"

        @visibility("after_published")
        def test_late(self): pass

    @pytest_asyncio.fixture
    async def two():
        yield 2

    @pytest.mark.asyncio
    async def test_async(one, two):
        assert double(one) == two
'''
CONFTEST = """
    import pytest

    def pytest_configure(config):
        config.addinivalue_line("markers", "hidden: only counted")

    @pytest.fixture
    def one(): return 1

    @pytest.fixture
    def other(): return "SECRET"

    @pytest.fixture
    def third(): return "SECRET"
"""


def test_only_the_visible_tests_come_home_and_they_pass(tmp_path):
    files = {"tests.py": MIXED, "conftest.py": CONFTEST, "SECRET_tools.py": "", "six.txt": "6"}
    files |= {"SECRET.json": "", "test_hidden.py": "def test(third): assert 'SECRET'"}
    files |= {"test_b.py": "import pytest\npytestmark = pytest.mark.hidden\ndef test(): 'SECRET'"}
    files |= {"README.md": "Double. <!-- SECRET -->\n\n[//]: # (SECRET)\n\n`<!-- shown -->`"}
    home = texts(files)
    assert "SECRET" not in repr(home)
    assert "`<!-- shown -->`" in home["README.md"]
    assert "left out" not in home["README.md"]
    assert "# the easy ones" in home["tests.py"]
    assert "# two are enough" in home["tests.py"]
    stored = exercise(files | {"solution.py": DOUBLE})
    assert at_home(tmp_path, *stored, "solution.py", DOUBLE) == "5 passed"


@pytest.mark.parametrize(
    "files",
    [
        {"test_a.py": "def test_SECRET(): new syntax"},
        {"test_a.py": "def test_SECRET(): 1" + " + 1" * 600},
        {"test_a.py": "def test_SECRET(): ...\ntest_SECRET = pytest.mark.hidden(test_SECRET)"},
        {"test_a.py": "for n in 'SECRET': globals()[f'test_hidden_{n}'] = lambda: n"},
        {"test_a.py": "N = [1, 'SECRET']\ndef test(): N[:1]\ndef test_hidden(): N[1:]"},
        {
            "a/test_a.py": "def test_SECRET(): ...",
            "a/conftest.py": "def pytest_itemcollected(item): item.add_marker('hidden')",
        },
    ],
)
def test_a_file_that_may_hide_more_is_left_out(files):
    home = texts({"test_b.py": "import solution\ndef test(): ...", **files})
    assert "SECRET" not in repr(home)
    assert "test_a.py`" in home["README.md"].partition("left out")[2]
    assert "test_b.py" in home


def test_a_reference_solution_stays_with_the_teacher():
    tests = """
        import model, solution
        def test_same(): assert solution.double(7) == model.double(7)
        def test_two(): assert solution.double(1) == 2
    """
    home = texts({"test_a.py": tests, "model.py": DOUBLE})
    assert home["test_a.py"] == "import solution\ndef test_two(): assert solution.double(1) == 2\n"
    assert "2 * n" not in repr(home)
    assert "teacher's solution" in home["README.md"]


def test_a_test_library_is_no_reference_solution():
    tests = "import solution\nfrom kit.marks import double\n@double\ndef test(): ..."
    library = {"kit/marks.py": "def double(test): ...", "kit/run.py": "import unittest"}
    assert {"test_a.py", "kit/marks.py"} <= {*texts({"test_a.py": tests, **library})}


@pytest.mark.skipif(sys.platform == "win32", reason="it starts a script by its first line")
def test_a_script_with_doctests_settings_and_data_beside_its_folder(tmp_path):
    tests = """
        import subprocess  # and the doctests
        def check_it():
            assert subprocess.getoutput("./twice.py < ../inputs/2.txt") == "4"
    """
    settings = "[tool.pytest.ini_options]\npython_functions = ['check_*']\naddopts = '--cov'"
    files = {"test.py": tests, "pyproject.toml": settings}
    files |= {"solution.py": 'def double(n):\n    """\n    >>> double(1)\n    2\n    """'}
    stored = exercise(files, {"inputs/2.txt": "2"})
    script = f"{DOUBLE}\nif __name__ == '__main__': print(double(int(input())))"
    assert at_home(tmp_path, *stored, "ex/twice.py", script) == "2 passed"


def test_a_program_comes_with_its_visible_pairs(tmp_path):
    files = {"1.in": "0.1", "1.out": "0.3 \n\n", "2.in": "1", "2.out": "7"}
    stored = exercise(files | {"hidden/3.in": "SECRET", "hidden/3.out": "SECRET"})
    assert "SECRET" not in repr(files_for_home(*stored))
    source = "print(float(input('Number? ')) + 0.2)"
    assert at_home(tmp_path, *stored, "solution.py", source) == "1 failed, 1 passed"


@pytest.mark.parametrize("name", [n for n, c in BUILT_IN.items() if isinstance(c, Challenge)])
def test_a_function_challenge_comes_with_a_test_of_its_examples(name):
    challenge = BUILT_IN[name]
    source = files_for_home(challenge.brief, None)["test_examples.py"].decode()

    def first_test(function):
        names = {challenge.function: function}
        exec(source.replace("from solution import", "#"), names)
        names["test_example_1"]()

    first_test(challenge.solve)
    with pytest.raises((AssertionError, TypeError)):
        first_test(lambda *_: None)
