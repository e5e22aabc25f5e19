"""What a test changes or measures reaches the student's code, or the exercise is refused."""

import textwrap

import pytest

from classroom.exercises.suites import grade_suite
from games.errors import InputError
from tests.support.exercises import tried

pytestmark = pytest.mark.usefixtures("sandbox")

IMPORTS = """\
import collections, decimal, functools, heapq, inspect, logging, os, re, sys, time, types, warnings
import datetime, importlib, pytest, solution, timeit, unittest
from unittest import mock
"""
SORTED = "assert solution.f([2, 1]) == [1, 2]"
RIGHT = "def f(items): return sorted(items)"


def also(statement):
    return f"def f(items):\n    {statement}\n    return sorted(items)"


def within(context):
    return f"with {context}: {SORTED}"


def timed(clock, limit="1"):
    return f"start = {clock}(); {SORTED}; assert {clock}() - start < {limit}"


# The test's body, and code that real pytest fails by it.
FELT = {
    "perf_counter": (timed("time.perf_counter"), also("import time; time.sleep(1.5)")),
    "time": (timed("time.time", "0.3"), also("[n * n for n in range(30_000_000) if n < 0]")),
    "now": (
        timed("datetime.datetime.now", "datetime.timedelta(seconds=1)"),
        also("import time; time.sleep(2)"),
    ),
    "timeit": (
        "assert timeit.timeit(lambda: solution.f([]), number=30) < 1",
        also("import time; time.sleep(0.05)"),
    ),
    "patch": (
        within("mock.patch('heapq.heapify', side_effect=NameError)"),
        also("import heapq; heapq.heapify(items)"),
    ),
    "delattr": (
        f"monkeypatch.delattr(functools, 'reduce'); {SORTED}",
        also("from functools import reduce"),
    ),
    "assignment": (
        f"old, re.compile = re.compile, None\ntry: {SORTED}\nfinally: re.compile = old",
        also("import re; re.compile('a')"),
    ),
    "a class": (
        within("mock.patch.object(collections.Counter, 'most_common', side_effect=NameError)"),
        also("import collections; collections.Counter().most_common()"),
    ),
    "a class that only the code names": (
        within("mock.patch('solution.Fraction.__neg__', side_effect=NameError)"),
        "from fractions import Fraction\n" + also("-Fraction(1)"),
    ),
    "a computed name": (
        within("mock.patch('bis' + 'ect.insort', side_effect=NameError)"),
        also("import bisect; bisect.insort([], 1)"),
    ),
    "__import__": (
        "real = __import__\n"
        + within("mock.patch('builtins.__import__', lambda n, *a: 1 / (n != 'json') and real(n))"),
        also("import string, json"),
    ),
    "a last input": (
        f"with mock.patch('builtins.input') as ask: importlib.reload(solution)\n{SORTED}\n"
        "assert not ask.called",
        f"{RIGHT}\ninput('Press Enter')",
    ),
    "a logger": (
        within("mock.patch.object(logging.getLogger('a.b'), 'info', side_effect=NameError)"),
        also("import logging; logging.getLogger('a.b').info('hi')"),
    ),
    "an object": (
        within("mock.patch('os.environ.get', side_effect=NameError)"),
        also("import os; os.environ.get('A')"),
    ),
    "a default repr": (
        f"{SORTED}; assert type(solution.f([])).__repr__ is not object.__repr__",
        "def f(items): return sorted(items) or type('Empty', (), {})()",
    ),
    "a standard type": (
        "assert type(solution.f([])) is not type({}.keys())",
        "def f(items): return {}.keys()",
    ),
    "a standard class": (
        "import queue; assert not isinstance(solution.f([]), queue.PriorityQueue)",
        "import queue\ndef f(items): return queue.PriorityQueue()",
    ),
    "the text of a result": (
        "assert str(solution.f([2, 1])) == '[1, 2]'",
        "def f(items): return type('Row', (list,), {'__str__': lambda _: '?'})(sorted(items))",
    ),
    "a new import": (
        f"before = set(sys.modules); {SORTED}; assert set(sys.modules) == before",
        also("import fractions, graphlib"),
    ),
    "an open file": (
        within("warnings.catch_warnings(action='error')"),
        also("open(__file__).read()"),
    ),
    "os.path": (
        within("mock.patch('os.path.splitext', side_effect=NameError)"),
        also("import os; os.path.splitext('a')"),
    ),
    "sys.modules": (within("mock.patch.dict(sys.modules, heapq=None)"), also("import heapq")),
    "an import": (
        f"sys.modules.pop('heapq'); {SORTED}; assert 'heapq' not in sys.modules",
        also("import heapq"),
    ),
    "catch_warnings": (
        within("warnings.catch_warnings(action='error')"),
        also("import warnings; warnings.warn('old', DeprecationWarning)"),
    ),
    "recwarn": (f"{SORTED}; assert not recwarn", also("import warnings; warnings.warn('old')")),
    "caplog": (f"{SORTED}; assert not caplog.text", also("import logging; logging.error('oh')")),
    "recursion": (
        f"sys.setrecursionlimit(len(inspect.stack()) + 60)\ntry: {SORTED}\n"
        "finally: sys.setrecursionlimit(1000)",
        also("deep = lambda n: n and deep(n - 1); deep(100)"),
    ),
    "its limit": (
        f"{SORTED}; assert sys.getrecursionlimit() == 1000",
        also("import sys; sys.setrecursionlimit(5000)"),
    ),
    "getsizeof": (
        "assert sys.getsizeof(solution.f([])) < 100",
        "def f(items): return type('Large', (list,), {})(range(50))",
    ),
    "64 bits": ("assert sys.getsizeof(solution.f([])) < 500", "def f(items): return [0] * 70"),
    "its decimal context": (
        f"{SORTED}; assert decimal.getcontext().prec == 28",
        also("import decimal; decimal.getcontext().prec = 3"),
    ),
    "the tests' decimal context": (
        within("decimal.localcontext(prec=2)"),
        also("from decimal import Decimal; assert Decimal(100) + 1 == 101"),
    ),
    "vars": (f"{SORTED}; assert 'heapq' not in vars(solution)", f"import heapq\n{RIGHT}"),
    "modules in it": (
        f"{SORTED}; assert not inspect.getmembers(solution, inspect.ismodule)",
        f"import json\n{RIGHT}",
    ),
    "an alias": (f"{SORTED}; assert solution.f is not sorted", "f = sorted"),
    "its code": (
        f"{SORTED}; assert 'sort' not in solution.f.__code__.co_names",
        also("items.sort()"),
    ),
    "its source": (
        f"{SORTED}; assert 'while' not in inspect.getsource(solution)",
        also("while 0: 0"),
    ),
    "environ": (
        f"monkeypatch.setenv('QUIET', '1'); {SORTED}; assert 'LOUD' not in os.environ",
        also("import os; os.environ['LOUD'] = '1'"),
    ),
    "the folder": (
        f"before = os.getcwd(); {SORTED}; assert os.getcwd() == before",
        also("import os; os.chdir('/tmp')"),
    ),
    "sys.path": (
        f"before = sys.path[:]; {SORTED}; assert sys.path == before",
        also("import sys; sys.path.append('..')"),
    ),
    "a folder in it": (
        f"{SORTED}; assert '/tmp' not in sys.path",
        also("import sys; sys.path.insert(0, '/tmp')"),
    ),
    "a kept tuple": (
        "given = (1, [2]); assert solution.f([given])[0] == given\n"
        "assert solution.f([]) == [] or solution.f([])[0] is not given",
        "kept = []\ndef f(items):\n    kept.extend(items)\n    return kept",
    ),
    "a stray file": (
        f"{SORTED}; assert not os.path.exists('notes')",
        also("open('notes', 'w').close()"),
    ),
    "its patch": (
        f"before = heapq.heapify; {SORTED}; assert heapq.heapify is before",
        also("import heapq; heapq.heapify = print"),
    ),
    "a cause": (
        "try: solution.f([2, 1])\nexcept ValueError as error: assert error.__cause__ is None",
        "def f(items): raise ValueError from KeyError()",
    ),
    "a base class": (
        "assert not issubclass(type(solution.f([])), dict)",
        "def f(items): return type('Table', (dict,), {})()",
    ),
    "its own ==": (
        "assert solution.f([]) != 5",
        "def f(items): return type('Five', (), {'__eq__': lambda _, other: other == 5})()",
    ),
}


def suite(tests, solution=RIGHT, **files):
    files = {f"{name}.py": text for name, text in files.items()}
    return tried({"test_f.py": IMPORTS + tests, "solution.py": solution, **files}).checks


def a_test(body, decorator=""):
    fixtures = ", ".join(name for name in ("monkeypatch", "recwarn", "caplog") if name in body)
    return f"{decorator}\ndef test_f({fixtures}):\n{textwrap.indent(body, '    ')}"


QUICK = ("perf_counter", "patch", "catch_warnings", "recursion", "vars")


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in FELT]
)
def test_wrong_code_fails_as_under_pytest(name):
    body, wrong = FELT[name]
    right = "def f(items): return object()" if name == "its own ==" else RIGHT
    right = f"from fractions import Fraction\n{right}"
    grade = grade_suite(suite(a_test(body), right), wrong, 1)
    assert (grade.passed, grade.failure.test) == (0, "test_f")


@pytest.mark.parametrize(
    ("decorator", "body", "right", "wrong"),
    [
        ("@pytest.mark.filterwarnings('error')", SORTED, RIGHT, FELT["recwarn"][1]),
        ("@pytest.mark.timeout(1)", SORTED, RIGHT, FELT["now"][1]),
        (
            "def test_g(): solution.f([])\n@pytest.mark.xfail(strict=True, raises=TypeError)",
            "solution.f(None)",
            RIGHT,
            "def f(items): return sorted(items or [])",
        ),
    ],
    ids=["filterwarnings", "timeout", "xfail"],
)
def test_a_mark_takes_effect(decorator, body, right, wrong):
    assert grade_suite(suite(a_test(body, decorator), right), wrong, 1).failure.test == "test_f"


@pytest.mark.parametrize("check", ["assert a is b", "unittest.TestCase().assertIs(a, b)"])
def test_a_remembered_tuple_is_the_same_object(check):
    fresh = "def f(n): return tuple([n] * 2)"
    remembering = f"import functools\n@functools.cache\n{fresh}"
    checks = suite(a_test(f"a, b = solution.f(1), solution.f(1); {check}"), remembering)
    assert [grade_suite(checks, code, 1).passed for code in (remembering, fresh)] == [1, 0]


def test_the_tests_import_nothing_from_a_students_folder():
    body = f"""{SORTED}; assert sys.path
try: import quick
except ImportError: import json as quick
quick.loads('1')"""
    planting = "import os, sys\nos.makedirs('/tmp/mine/quick')\nsys.path.append('/tmp/mine')\n"
    assert grade_suite(suite(a_test(body)), planting + RIGHT, 1).passed == 1


def test_a_stopwatch_leaves_out_the_crossing():
    body = """\
clocks = time.perf_counter, lambda: datetime.datetime.now().timestamp()
before = [read() for read in clocks]
for _ in range(50): solution.f([])
stopwatch, whole = (read() - start for read, start in zip(clocks, before))
assert 0 < stopwatch < 0.9 * whole"""
    assert suite(a_test(body)).visible == 1


def test_what_a_helper_counts_reaches_the_tests():
    helper = "calls, LOG = 0, []\ndef ask():\n    global calls\n    calls += 1\n"
    helper += "def note(): LOG.append(1)"
    tests = f"import oracle\ndef test_calls(): {SORTED}; assert oracle.calls < 2\n"
    tests += f"def test_log(): {SORTED}; assert not oracle.LOG"
    checks = suite(tests, oracle=helper, starter="import oracle")
    wrong = also("import oracle; oracle.ask(); oracle.ask(); oracle.note()")
    assert grade_suite(checks, wrong, 1).passed == 0


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        (a_test(f"pytest.importorskip('numpy'); {SORTED}"), "line 6.*`numpy`"),
        (f"try: import numpy\nexcept ImportError: numpy = 0\n{a_test(SORTED)}", "line 4.*`numpy`"),
        (
            "import signal"
            + a_test(SORTED, "\n@unittest.skipUnless(hasattr(signal, 'alarm'), '')"),
            "line 5.*`signal.alarm`",
        ),
        (a_test(f"sys.settrace(lambda *_: None)\n{SORTED}"), "line 7.*tracer"),
        (a_test(f"import tracemalloc; tracemalloc.start()\n{SORTED}"), "line 7.*tracemalloc"),
        (
            a_test(f"{SORTED}\ntry: sys.getrefcount(solution.f)\nexcept BaseException: pass"),
            "line 7.*sys.getrefcount",
        ),
        (a_test(f"from weakref import ref; {SORTED}"), "line 6.*weakref.ref"),
        (a_test(f"{SORTED}; assert logging.root.handlers"), "line 6.*`handlers`"),
        (a_test("import subprocess; subprocess.run(['make'])"), "line 6.*`make`.*`subprocess`"),
    ],
    ids=[
        "importorskip",
        "import",
        "alarm",
        "tracer",
        "tracemalloc",
        "caught",
        "ref",
        "handlers",
        "make",
    ],
)
def test_a_test_that_cannot_see_is_refused_with_its_line(tests, cause):
    with pytest.raises(InputError, match=f"test_f.py, {cause}"):
        suite(tests + "\ndef test_other(): solution.f([])")


def test_it_is_refused_without_a_solution_too():
    tests = IMPORTS + a_test(f"sys.setprofile(lambda *_: None); {SORTED}")
    with pytest.raises(InputError, match="profiler"):
        tried({"test_f.py": tests})
