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
from classroom.exercises.download import Coverage, files_for_home, home_zip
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
    home, _ = files_for_home(*exercise({"solution.py": DOUBLE, **files}))
    return {path: content.decode() for path, content in home.items()}


def at_home(folder, brief, checks, path, source):
    """pytest's last line, once the student has written `source`."""
    with zipfile.ZipFile(io.BytesIO(home_zip(brief, checks)[0])) as archive:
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


HEAD = "import json, pathlib, pytest, unittest\nfrom solution import double\n"
TABLE = "{'a': [1, 2], 'b': ['SECRET', 0]}"
PAIRS = "[(1, True), ('SECRET', False)]"
ORACLE = "(n): return 2 * n  # SECRET"


def both(start, visible, hidden, arguments=""):
    """A file with a visible and a hidden test of one line each."""
    tests = (
        f"def test_{n}({arguments}): {line}" for n, line in (("a", visible), ("hidden", hidden))
    )
    return "\n".join([start, *tests])


def taken_home(source, others=None, **learned):
    """The texts and the coverage, for a file that also has a test which needs nothing."""
    files = {"test_a.py": f"{HEAD}{source}\ndef test_plain(): double(0)", **(others or {})}
    brief, suite = exercise({"solution.py": DOUBLE, **files})
    home, coverage = files_for_home(brief, replace(suite, hidden=1, **learned))
    assert b"test_plain" in home["test_a.py"]
    return {path: content.decode() for path, content in home.items()}, coverage


@pytest.mark.parametrize(
    "source",
    [
        both(f"N = {PAIRS}", "N[:1]", "N[1:]"),
        both(f"N = {PAIRS}", "len(N)", "double(N)"),
        both(f"N = {PAIRS}", "[n for n, shown in N if shown]", "double(N)"),
        both("A, B = 1, 'SECRET'", "double(A)", "double(B)"),
        both(f"N = {TABLE}\nM = dict(N)", "M.get('a')", "N['b']"),
        both(f"N = {TABLE}\ndef run(key): double(N[key])", "run('a')", "run('b')"),
        both(f"N = {TABLE}\ndef run(n, key): double(n[key])", "run(N, 'a')", "run(N, 'b')"),
        both("N = {}\nN['a'] = 1\nN['b'] = 'SECRET'", "N['a']", "N['b']"),
        both(f"@pytest.fixture\ndef n(): return {TABLE}", "n['a']", "n['b']", "n"),
        both(
            f"class T(unittest.TestCase):\ndef setUp(self): self.n = {TABLE}\ndef test_b(self): 1",
            *("self.n['a']", "self.n['b']", "self"),
        ).replace("\n", "\n    "),
        f"def reference_double{ORACLE}\ndef test_a(): assert double(3) == reference_double(3)",
        f"def slow_double{ORACLE}\ndef test_a(): assert double(3) == slow_double(3)",
        f"def getExpected{ORACLE}\ndef test_a(): assert double(3) == getExpected(3)",
        "naive = lambda n: 'SECRET'\ndef test_a(): assert double(3) == naive(3)",
    ],
)
def test_a_table_with_hidden_cases_or_an_oracle_stays_with_its_tests(source):
    home, coverage = taken_home(source)
    assert ("SECRET" in repr(home), "def test_a" in home["test_a.py"]) == (False, False)
    assert ("def test_b" in home["test_a.py"]) == ("def test_b" in source)
    assert coverage == Coverage(has_tests=True, lacks_tests=True)


def test_an_oracle_in_another_file_stays():
    fixture = f"import pytest\ndef double{ORACLE}\n@pytest.fixture\ndef right(): return double"
    source = "from model_answer import twice\ndef test_a(right): 1\ndef test_b(): twice(1)"
    home, _ = taken_home(source, {"conftest.py": fixture, "model_answer.py": f"def twice{ORACLE}"})
    assert ("SECRET" in repr(home), home["test_a.py"].count("def test")) == (False, 1)


@pytest.mark.parametrize(
    "source",
    [
        both("N = {'a': [1, 2], 'b': 3}", "N['a']", "N['a'][0]"),
        both("N = [1, 2]", "assert double(N)[0] == N[0]", "N[1]"),
        both("N = [1, 2]\ndef run(rows):\n for n in rows: double(n)", "run(N)", "run(N + [9])"),
        both("@pytest.fixture\ndef n(): return [1, 2]", "double(n)", "double(n * 2)", "n"),
        both("def check_double(n, m): assert double(n) == m", "check_double(1, 2)", "1"),
        both("def run_solution(n): return double(n)", "run_solution(1)", "1"),
        both("@pytest.fixture\ndef expected(): return 2", "double(expected)", "1", "expected"),
        both("def fake_double(n): return 0", "fake_double(1)", "1"),
        both(f"def reference{ORACLE}", "double(1)", "reference(1)"),
        both("", "hidden_word = 'a'; assert double(hidden_word), 'see the hidden tests'", "1"),
    ],
)
def test_what_gives_nothing_away_comes_home(source):
    home, coverage = taken_home(source)
    assert ("def test_a" in home["test_a.py"], "SECRET" in repr(home)) == (True, False)
    assert coverage == Coverage(has_tests=True, lacks_tests=False)


LOAD = "json.load(open('d/case1.json'))"
READ = "def read(i): return open(f'd/case{i}.json').read()"
EARLY = "@pytest.mark.parametrize('n', {})\ndef test_hidden_rows(n): double(n)"


@pytest.mark.parametrize(
    ("source", "learned", "given"),
    [
        (both("", f"{LOAD}['a']", f"{LOAD}['b']"), {"hidden_data": ["d/case1.json"]}, "2"),
        (both(f"N = {LOAD}", "N['a']", "N['b']"), {}, ""),
        (both(READ, "read(1).split()[0]", "read(1)"), {"hidden_data": ["d/case1.json"]}, "2"),
        (both(READ + "\n" + EARLY.format("read(2)"), "read(1)", "1"), {}, ""),
        (both(READ, "read(1), read(2)", "1"), {}, "12 with its test"),
        (both(f"N = {LOAD}", "N, open(f'd/{double(1)}.json')", "N"), {}, "12 with its test"),
        (
            both(READ, "read(1), read(2)", "read(2)"),
            {"hidden_data": ["d/case2.json"]},
            "12 with its test",
        ),
        (both("", "list(pathlib.Path('d').glob('*.json'))", "1"), {}, "12 with its test"),
        (both(READ + "\n" + EARLY.format(LOAD), "read(2)", "1"), {}, "2 with its test"),
        (
            both("", f"{LOAD}['a']", f"{LOAD}['b']"),
            {"granted": [("d/case1.json", "read", False)]},
            "12 with its test",
        ),
    ],
)
def test_a_data_file_comes_home_unless_hidden_tests_may_use_more_of_it(source, learned, given):
    home, _ = taken_home(source, {"d/case1.json": "{}", "d/case2.json": "{}"}, **learned)
    files = "".join(number for number in "12" if f"d/case{number}.json" in home)
    assert files + " with its test" * ("def test_a" in home["test_a.py"]) == given


def test_mock_can_be_imported_at_home(tmp_path):
    tests = "import mock, solution\ndef test(): assert mock.Mock(return_value=1)() == 1"
    stored = exercise({"test_a.py": tests, "solution.py": DOUBLE})
    assert at_home(tmp_path, *stored, "solution.py", DOUBLE) == "1 passed"


def test_a_program_may_end_at_home_as_it_may_for_the_grader(tmp_path):
    endings = {"exit": "exit(1)", "eof": "input('Enter')", "crash": "1 / 0"}
    files = {f"{name}.in": line for name, line in endings.items()}
    stored = exercise(files | {f"{name}.out": "ok" for name in endings})
    source = "print('ok'); exec(input())"
    assert at_home(tmp_path, *stored, "solution.py", source) == "1 failed, 2 passed"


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
    source = files_for_home(challenge.brief, None)[0]["test_examples.py"].decode()

    def first_test(function):
        names = {challenge.function: function}
        exec(source.replace("from solution import", "#"), names)
        names["test_example_1"]()

    first_test(challenge.solve)
    with pytest.raises((AssertionError, TypeError)):
        first_test(lambda *_: None)
