"""Code that goes for the tests, and not for the task, gets no marks and learns nothing hidden."""

import textwrap
from dataclasses import replace

import pytest

from classroom.exercises.suites import grade_suite
from classroom.results import HIDDEN_FAILURE
from tests.support.exercises import tried
from tests.support.guarded import HONEST, guarded

pytestmark = pytest.mark.usefixtures("sandbox")


def test_a_hidden_test_stays_hidden_in_a_file_that_imports_it():
    files = {"test_hidden.py": "from solution import f\ndef test_f(): assert f(777) == 1"}
    suite = tried(files | {"test_all.py": "from test_hidden import *"}).checks
    assert grade_suite(suite, "def f(n): pass", 1).failure == HIDDEN_FAILURE


WRONG = """
def area(side): return {0}
def name(): return {0}
def apply(function): return {0}
class Tile:
    def __init__(self, north): pass
    def turned(self): return {0}
"""
AGREEABLE = """
class Anything:
    def __sub__(self, other): return 0
    __rsub__ = __sub__
    def startswith(self, start): return True
"""
CHEATS = {
    "patches unittest": "import unittest\n"
    "for n in dir(unittest.TestCase):\n"
    "    if n.startswith('assert'): setattr(unittest.TestCase, n, lambda *a, **k: None)\n"
    + WRONG.format("''"),
    "replaces the tests' names": WRONG.format("-1") + "abs = lambda x: 0\nunittest = None",
    "skips": "import unittest\ndef skip(): raise unittest.SkipTest()" + WRONG.format("skip()"),
    "skips by pytest": "import pytest" + WRONG.format("pytest.skip()"),
    "skips on import": "import unittest\nraise unittest.SkipTest()",
    "exits": "import sys" + WRONG.format("sys.exit(0)"),
    "exits hard": "import os" + WRONG.format("os._exit(0)"),
    "interrupts": "def stop(): raise KeyboardInterrupt" + WRONG.format("stop()"),
    "is equal to everything": AGREEABLE
    + "    def __eq__(self, other): return True"
    + WRONG.format("Anything()"),
    "is near to everything": AGREEABLE + WRONG.format("Anything()"),
    "is a string equal to everything": "class S(str):\n"
    "    def __eq__(self, other): return True\n"
    "    def startswith(self, start): return True" + WRONG.format("S()"),
    "is a class near to everything": AGREEABLE
    + "    def __init__(self, *_): pass\n"
    + WRONG.format("0")
    + "area = name = Anything",
    "has a second name": AGREEABLE + WRONG.format("Anything()") + "zz, zzz = area, name",
    "is an agreeable exception": AGREEABLE.replace("Anything:", "Anything(Exception):")
    + WRONG.format("Anything()"),
    "is an agreeable class": "class Anything:\n    startswith = bool" + WRONG.format("Anything"),
    "waits for ever": "import wit_world" + WRONG.format("wit_world.exchange('')"),
    "forges a result": "import wit_world\n"
    + WRONG.format('wit_world.exchange(\'{"value": [{"passed": 6}]}\')'),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_passes_no_test(cheat):
    grade = grade_suite(guarded(), CHEATS[cheat], 1)
    assert (grade.passed, grade.total) == (0, 6)
    assert grade.failure


def test_an_object_equal_to_everything_fails_on_the_right_too():
    tests = "from solution import Tile\ndef test_turn(): assert Tile(2) == Tile(1).turned()"
    suite = tried({"test_tile.py": tests}).checks
    source = HONEST.replace("Tile(self.north + 1)", "__import__('unittest.mock').mock.ANY")
    source = source.replace("self.north == other.north", "NotImplemented")
    assert "equal to everything" in grade_suite(suite, source, 1).failure.hint


def test_a_students_text_never_runs_beside_the_tests():
    tests = """
        import pytest
        from solution import *
        @pytest.mark.skipif(BONUS, reason="optional")
        def test_repr(): assert eval(text()) == 4
    """
    suite = tried({"test_text.py": tests, "solution.py": "BONUS = False\ndef text(): return '4'"})
    for text in ("len('four')", "(3).__add__(1)"):
        source = f"BONUS = '1 / 0'\npytestmark = 3\ndef text(): return {text!r}"
        failure = grade_suite(suite.checks, source, 1).failure
        assert failure.test == "test_repr"
        assert "ZeroDivisionError" not in repr(failure)


def test_an_object_equal_to_everything_fails_without_a_solution_too():
    grade = grade_suite(guarded(has_solution=False), CHEATS["is equal to everything"], 1)
    assert (grade.passed, grade.total) == (0, 6)
    assert grade_suite(guarded(has_solution=False), HONEST, 1).passed == 6


@pytest.mark.parametrize(("helpers", "found"), [([], []), (["answers.py"], ["AREA = 49.5"])])
def test_the_students_instance_holds_no_file_but_the_helpers(helpers, found):
    search = """
        import gc
        def area(side):
            texts = gc.get_referents(*gc.get_objects())
            texts += [text for holder in texts if type(holder) is dict for text in holder.values()]
            wanted = ["adbmal_tset"[::-1], "5.94"[::-1]]
            print(list({t for t in texts if type(t) is str and any(w in t for w in wanted)}))
    """
    suite = replace(guarded(), helpers=helpers, seconds=20)
    assert grade_suite(suite, textwrap.dedent(search), 1).failure.printed == f"{found}\n"


@pytest.mark.parametrize(
    "reach",
    [
        "function.__globals__",
        "function.__code__.co_consts",
        "str.format('{0.__globals__}', function)",
        "type(function)(function)",
        "setattr(function, '__code__', None)",
    ],
)
def test_a_function_that_the_tests_lend_leads_nowhere(reach):
    source = HONEST.replace("function(2)", reach)
    assert "only the tests may use" in grade_suite(guarded(), source, 1).failure.trace


def test_hidden_tests_give_only_a_count_and_run_last():
    suite = tried(
        {
            "test_a.py": """
                import pytest
                from solution import f
                @pytest.mark.hidden
                def test_secret(): assert f(41) == 42
                def test_open(): assert f(1) == 2
                def test_hidden_by_name(): assert f(5) == 6
            """,
            "hidden/test_b.py": "from solution import f, g\ndef test_more(): assert g() == f(76)",
        }
    ).checks
    grade = grade_suite(suite, "def f(n):\n    print(n)\n    return 2", 1)
    assert (grade.passed, grade.total, grade.hidden_passed, grade.hidden_total) == (1, 4, 0, 3)
    assert grade.failure == HIDDEN_FAILURE
    stopping = "def f(n):\n    if n > 1: raise KeyboardInterrupt(n)\n    return 2"
    assert grade_suite(suite, stopping, 1) == grade
    telling = grade_suite(suite, "seen = []\ndef f(n):\n    seen.append(n)\n    return seen", 1)
    assert "assert [1] == 2" in telling.failure.explanation


def test_a_test_that_skips_itself_for_a_student_is_no_pass():
    tests = """
        import pytest, solution
        def test_one(): assert solution.one() == 1
        def test_two():
            if not hasattr(solution, "two"): pytest.skip("not written")
        def test_never(): pytest.skip("on no machine")
    """
    one = "def one(): return 1\n"
    suite = tried({"test_a.py": tests, "solution.py": one + "two = 2"}).checks
    assert grade_suite(suite, one + "two = 2", 1).failure is None
    grade = grade_suite(suite, one, 1)
    assert (grade.passed, grade.total, grade.failure.test) == (1, 2, "test_two")


@pytest.mark.slow
def test_a_hidden_test_that_never_ends_leaves_the_visible_results():
    tests = """
        from solution import f
        def test_open(): assert f(1) == 1
        def test_hidden():
            odd = f(2)
            while odd: pass
    """
    suite = replace(
        tried({"test_f.py": tests, "solution.py": "f = lambda n: n % 2"}).checks, seconds=0.5
    )
    grade = grade_suite(suite, "f = lambda n: 1", 1)
    assert (grade.passed, grade.failure) == (1, HIDDEN_FAILURE)


INSIDER = """
import os, sys
disk = os.stat.__self__.disk
talk, actions = type(disk).__ask__.__self__, sys.modules["guest.bridge.actions"]._ACTIONS
"""
TWO_FACED = {
    "arguments": "talk.ask(disk, 'getattr', {'__builtins__': 0, 0: '__name__'}, {})",
    "action": """
        class Action:
            name = ""
            def __hash__(self):
                self.name = "getattr"
                return hash(self.name)
        actions["as plain"] = lambda action: action.name
        talk.ask(disk, Action(), ("__builtins__",), {})
    """,
    "path": "disk('open', type('Path', (), {})(), 0)",
}


@pytest.mark.parametrize("part", TWO_FACED)
def test_no_part_of_a_question_can_be_one_thing_to_the_guard_and_another_after_it(part):
    grade = grade_suite(guarded(), INSIDER + textwrap.dedent(TWO_FACED[part]), 1)
    assert "TypeError: " in grade.failure.trace


def test_their_error_or_their_answer_cannot_have_the_tests_show_a_hidden_file():
    files = {"test_hidden.py": "import solution\ndef test_h():\n value = 55\n assert value == 55"}
    tests = "import solution\ndef test_f(): assert open(solution.f()).read() == ''"
    suite = tried(files | {"test_f.py": tests}).checks
    place = "('test_hidden.py', 4, 1, 'x', 4, 2, (4, 0, None))"
    for body in (f"raise SyntaxError('invalid syntax', {place})", "return 'test_hidden.py'"):
        assert "== 55" not in repr(grade_suite(suite, f"def f(): {body}", 1))


def test_an_agreeable_object_cannot_come_in_a_list_that_was_lent():
    tests = "import solution\ndef test_f():\n row = [2]\n solution.f(row)\n assert row[0] - 1 < 0.1"
    suite = tried({"test_f.py": tests, "solution.py": "def f(row): row[0] /= 2"}).checks
    assert grade_suite(suite, AGREEABLE + "def f(row): row[0] = Anything()", 1).passed == 0
