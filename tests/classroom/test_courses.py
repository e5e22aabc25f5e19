"""Tests as courses have them: with files, packages, scripts, coroutines and doctests."""

from dataclasses import replace

import pytest

from classroom.exercises.exercise import Suite
from classroom.exercises.suites import grade_suite
from games.errors import InputError
from tests.support.exercises import tried

pytestmark = pytest.mark.usefixtures("sandbox")

FILES_SOLUTION = """
import csv, shutil, sqlite3, zipfile
from pathlib import Path
def total(path):
    with open(path, newline="") as file: return sum(int(row[1]) for row in csv.reader(file))
def rate(): return float((Path(__file__).parent / "rate.txt").read_text())
def note(text):
    with open("diary.txt", "a") as diary: print(text, file=diary)
def pack(folder):
    with zipfile.ZipFile(folder / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*.txt")): archive.write(path, path.name)
    shutil.rmtree(folder / "in")
def ask(): return sqlite3.connect(":memory:").execute("select 6 * 7").fetchone()
"""
FILES_TESTS = """
import datetime, os, shlex, shutil, tempfile, zipfile
from pathlib import Path
from src import scores
from .cases import CASES

def test_data(): assert scores.total(Path(__file__).parent / "scores.csv") == CASES[0]
def test_beside_the_module(): assert scores.rate() == 1.5
def test_the_working_folder():
    Path("diary.txt").write_text("a\\\\n")
    scores.note("é")
    assert open("diary.txt").read().split() == ["a", "é"]
def test_tmp_path(tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    shutil.copy("src/rate.txt", tmp_path / "in" / "deep" / "one.txt")
    scores.pack(tmp_path)
    assert os.listdir(tmp_path) == ["all.zip"]
    assert zipfile.ZipFile(tmp_path / "all.zip").read("one.txt") == b"1.5"
def test_tempfile():
    with tempfile.NamedTemporaryFile("w") as file:
        print("Ann,4", file=file, flush=True)
        assert scores.total(file.name) == 4
    assert not os.path.exists(file.name)
def test_the_rest(): assert scores.ask() == (42,) and datetime.date.today().year >= 2025
""".replace("\\\\", "\\")


def test_packages_data_files_and_folders_to_write_in():
    files = {"src/scores.py": FILES_SOLUTION, "src/rate.txt": "1.5", "test/__init__.py": ""}
    files |= {"test/test_scores.py": FILES_TESTS, "test/scores.csv": "Ann,3\nBob,4\n"}
    suite = tried(files | {"test/cases.py": "CASES = [7]"}).checks
    assert suite.visible == 6
    overwriting = FILES_SOLUTION.replace('"a"', '"w"')
    assert grade_suite(suite, overwriting, 1).failure.test == "test_the_working_folder"


SCRIPT = """#!/usr/bin/env python3
import argparse, sys
parser = argparse.ArgumentParser()
parser.add_argument("word")
parser.add_argument("-o", type=argparse.FileType("w"), default=sys.stdout)
if __name__ == "__main__":
    given = parser.parse_args()
    print((sys.stdin.read() if given.word == "-" else given.word).upper(), file=given.o)
    open(__file__).close()  # which is no reason to lose what it has printed
"""
SCRIPT_TESTS = """
import os, runpy, subprocess, sys
from subprocess import PIPE, getoutput, getstatusoutput
def test_exists(): assert os.access("./shout.py", os.X_OK)
def test_usage():
    status, text = getstatusoutput("./shout.py")
    assert (status, text[:15]) == (2, "usage: shout.py")
def test_words(): assert getoutput('./shout.py "a > b"') == "A > B"
def test_files():
    open("in.txt", "w").write("low")
    assert getoutput("python3 shout.py - -o out.txt < in.txt") == ""
    assert open("out.txt").read() == "LOW\\n"
def test_run():
    done = subprocess.run([sys.executable, "shout.py", "-"], input=b"hi", capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"HI\\n", b"")
def test_popen():
    with subprocess.Popen("python -u shout.py -".split(), stdin=PIPE, stdout=PIPE, text=True) as it:
        assert it.communicate("a", 1) == ("A\\n", None)
def test_runpy(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["shout.py", "b"])
    runpy.run_path("shout.py", run_name="__main__")
    assert capsys.readouterr().out == "B\\n"
"""


def test_a_test_can_start_the_students_script():
    suite = tried({"test.py": SCRIPT_TESTS, "solution.py": SCRIPT}).checks
    grade = grade_suite(suite, SCRIPT.replace("upper", "lower"), 1)
    assert (grade.passed, grade.total) == (2, 7)
    assert "assert 'a > b' == 'A > B'" in grade.failure.explanation


def test_a_scripts_streams_have_their_usual_names():
    script = "import sys\nprint(sys.stdin.name, sys.stdout.name, sys.stderr.name)"
    tests = """import subprocess
def test_names(): assert subprocess.getoutput("python solution.py") == "<stdin> <stdout> <stderr>"
"""
    suite = tried({"test.py": tests, "solution.py": script}).checks
    assert grade_suite(suite, script, 1).passed == 1


ASYNC_SOLUTION = """
import asyncio
async def slow(n):
    await asyncio.sleep(1)
    return n
async def both(fetch): return await asyncio.gather(fetch(1), fetch(2))
async def count(n):
    for each in range(n): yield await slow(each)
"""
ASYNC_TESTS = """
import asyncio, pytest, pytest_asyncio, time, unittest
from solution import *

@pytest_asyncio.fixture
async def three(): yield await slow(3)
@pytest.mark.asyncio
async def test_fixture(three): assert [n async for n in count(three)] == [0, 1, 2]
async def test_side_by_side():
    async def fetch(n): return await asyncio.sleep(2, n * 10)
    start = time.monotonic()
    assert await both(fetch) == [10, 20]
    assert await asyncio.gather(slow(1), slow(2)) == [1, 2]
    assert time.monotonic() - start < 4.5
def test_run(): assert asyncio.run(slow(5)) == 5
class T(unittest.IsolatedAsyncioTestCase):
    async def test_timeout(self):
        with self.assertRaises(TimeoutError): await asyncio.wait_for(slow(1), 0.1)
"""


def test_coroutines_run_side_by_side():
    suite = tried({"test_slow.py": ASYNC_TESTS, "solution.py": ASYNC_SOLUTION}).checks
    in_turn = ASYNC_SOLUTION.replace(
        "await asyncio.gather(fetch(1), fetch(2))", "[await fetch(1), await fetch(2)]"
    )
    grade = grade_suite(suite, in_turn, 1)
    assert (grade.passed, grade.failure.test) == (3, "test_side_by_side")


DOCTESTS = '''
class Foul(Exception): pass
def pips(roll):
    """
    >>> pips((3, 3))
    12
    >>> pips(())
    Traceback (most recent call last):
    solution.Foul: no dice
    """
    if not roll: raise Foul("no dice")
    return sum(roll) * (2 if roll[0] == roll[1] else 1)
'''


def test_the_teachers_doctests_count_and_not_the_students():
    suite = tried({"solution.py": DOCTESTS}).checks
    failure = grade_suite(suite, DOCTESTS.replace("12", "6").replace("(2 if", "(1 if"), 1).failure
    assert failure.test == "pips"
    assert grade_suite(suite, f"{DOCTESTS}print(pips((1, 2)))", 1).failure is None
    assert "Expected:\n    12\nGot:\n    6" in failure.explanation


CLASSES_SOLUTION = """
class Positive:
    def __set_name__(self, owner, name): self.name = "_" + name
    def __get__(self, it, owner): return getattr(it, self.name)
    def __set__(self, it, value):
        if value <= 0: raise ValueError
        setattr(it, self.name, value)
class Player:
    def __init__(self, name): self.name = name
    def greet(self): return f"{self.title()} {self.name}"
class Word(str):
    def __eq__(self, other): return self.lower() == other.lower()
def strict(function):
    import functools, inspect
    @functools.wraps(function)
    def wrapper(*args): return function(*inspect.signature(function).bind(*args).args)
    return wrapper
def year():
    import datetime
    return datetime.date.today().year
def evens(): return (n for n in (0, 2))
"""
CLASSES_TESTS = """
import copy, datetime, inspect, pytest, types
from solution import *
def test_a_descriptor():
    class Stake: size = Positive()
    stake = Stake()
    stake.size = 2
    with pytest.raises(ValueError): stake.size = 0
    assert stake.size == 2
def test_inheritance():
    class Master(Player):
        def __init__(self): super().__init__("Ann")
        def title(self): return "GM"
    assert Master().greet() == "GM Ann" and isinstance(Master(), Player)
def test_a_decorator_and_a_fake_clock(monkeypatch):
    class Then(datetime.date):
        @classmethod
        def today(cls): return cls(1999, 1, 1)
    monkeypatch.setattr(datetime, "date", Then)
    assert strict(lambda n: n + year())(1) == 2000 and copy.copy(Player("Bob")).name == "Bob"
def test_its_own_equality(): assert Word("Hey") == "hEY"
def test_introspection():
    assert list(inspect.signature(Player.__init__).parameters) == ["self", "name"]
    assert type(evens()) is types.GeneratorType and list(evens()) == [0, 2]
"""


def test_descriptors_inheritance_and_introspection():
    suite = tried({"test_classes.py": CLASSES_TESTS, "solution.py": CLASSES_SOLUTION}).checks
    wrong = (
        CLASSES_SOLUTION.replace("<=", "<")
        .replace("{self.title()} ", "")
        .replace(".lower()", "[:]")
    )
    assert grade_suite(suite, wrong.replace("(n for n in (0, 2))", "[0, 2]"), 1).passed == 1


ORDERED = """
import unittest, solution
class T(unittest.TestCase):
    def test_put(self): solution.PILE.append(1)
    def test_count(self): self.assertEqual(len(solution.PILE), {})
"""


@pytest.mark.parametrize(("count", "is_strict"), [(0, True), (1, False)])
def test_tests_run_in_pytests_order_unless_they_need_the_written_one(count, is_strict):
    suite = tried({"test_pile.py": ORDERED.format(count), "solution.py": "PILE = []"}).checks
    assert suite.is_strict == is_strict
    assert grade_suite(replace(suite, is_strict=not is_strict), "PILE = []", 1).passed == 1


def test_the_students_file_and_a_helper_may_be_named_like_standard_modules():
    tests = "import calendar, wave\ndef test_f(): assert calendar.f() == wave.SIZE"
    files = {"test_f.py": tests, "wave.py": "SIZE = 3"}
    suite = Suite(module="calendar", files=files, visible_files=["test_f.py"], visible=1)
    source = "from wave import SIZE\ndef f(): return SIZE"
    assert grade_suite(replace(suite, helpers=["wave.py"]), source, 1).failure is None


def test_pytests_settings_and_hooks_are_used():
    files = {
        "pytest.ini": "[pytest]\naddopts = --cov=. -W error",
        "conftest.py": "def pytest_generate_tests(metafunc): metafunc.parametrize('n', [1, 2])",
        "test_f.py": "import solution\ndef test_f(n): assert solution.f(n) == n",
    }
    warning = "import warnings\ndef f(n): return n if n < 2 else warnings.warn('big') or n"
    assert grade_suite(tried(files).checks, warning, 1).failure.test == "test_f[2]"


def test_a_conftest_that_imports_a_broken_file_gives_the_students_error():
    files = {
        "conftest.py": "import solution",
        "test_f.py": "import solution\ndef test_f(): solution.f",
    }
    assert "ZeroDivisionError" in grade_suite(tried(files).checks, "1 / 0", 1).failure.trace
    with pytest.raises(InputError, match=r"conftest\.py, line 1.*NameError"):
        tried(files | {"conftest.py": "oops"})


def test_a_suite_that_needs_fresh_fixtures_gets_them():
    tests = """
        import pytest, solution
        @pytest.fixture(scope="module")
        def pile(): return []
        def test_one(pile): assert solution.put(pile) == 1
        class TestMore:
            def __init__(self): self.size = 1
            def test_two(self, pile): assert solution.put(pile) == self.size
        def test_three(pile): assert solution.put(pile) == 1
    """
    source = "def put(pile): return pile.append(0) or len(pile)"
    assert tried({"test_put.py": tests, "solution.py": source}).checks.visible == 3
