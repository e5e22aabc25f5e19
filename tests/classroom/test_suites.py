"""A teacher's tests in one instance, and a student's module in another."""

import textwrap
from dataclasses import replace
from functools import cache

import pytest

from classroom.challenges import BUILT_IN
from classroom.exercises.suites import grade_suite
from classroom.exercises.trial import try_exercise
from classroom.results import HIDDEN_FAILURE, Words
from games.errors import InputError
from tests.support import solutions
from tests.support.exercises import tried

pytestmark = pytest.mark.usefixtures("sandbox")

SOLUTION = """
import collections, dataclasses, enum, random, sys
import cards
from cards import Card

class Foul(ValueError):
    def __init__(self, square):
        super().__init__(f"not {square}")
        self.square = square

Colour = enum.Enum("Colour", "RED BLACK")
Square = collections.namedtuple("Square", "row column")

@dataclasses.dataclass(order=True)
class Pile:
    "Checkers on a point."
    checkers: list
    def __add__(self, other): return Pile(self.checkers + other.checkers)
    def __len__(self): return len(self.checkers)
    def __iter__(self): yield from self.checkers
    def put(self, checker): self.checkers.append(checker)

def same(value): return value
def crown(board): board[0][1] = "K"
def play(square): raise Foul(square)
def apply(function, value): return function(value)
def corner(): return Square(0, 7)
def roll(): return random.randint(1, 6)
def greet(): print("Hello,", input("Name? "))
def higher(card): return Card(card.rank + 1)
def total(dice): return sum(dice)
def draw(): return cards.top()
def use(resource):
    with resource: raise Foul(0)
def pay(): raise cards.Short(5)
def turn(suit): return suit._replace(name='clubs')
def order(rows): rows.sort()
QUEUE = collections.deque([(1, 2), (3, 4)])
def leave(): sys.exit(3)
"""
CARDS = "import dataclasses\n@dataclasses.dataclass\nclass Card:\n    rank: int\ndef top(): ..."
CARDS += """
import collections
Suit = collections.namedtuple("Suit", "name")
class Short(Exception):
    def __init__(self, amount):
        super().__init__(f"need {amount}")
        self.amount = amount
"""
CONFTEST = """
import pytest
@pytest.fixture
def rigged(monkeypatch): monkeypatch.setattr("cards.top", lambda: "ace")
"""
EVERYDAY_TESTS = """
import collections, datetime, decimal, fractions, inspect, io, os, random, sys, unittest
from pathlib import Path
from unittest import mock
import pytest
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import cards, solution
from solution import *
from cards import Card

@pytest.mark.parametrize("value", [
    None, True, 2**200, -0.5, 1j, "é\\ud800", b"\\xff", (1, [2]), {1: {2}}, frozenset("a"),
    range(3), datetime.datetime(2030, 1, 2, 3), datetime.timedelta(1), fractions.Fraction(1, 3),
    decimal.Decimal("1.10"), collections.Counter("aab"), collections.deque([1], 2), int,
])
def test_plain_values(value):
    assert (same(value), type(same(value))) == (value, type(value))

def test_changes_and_identity():
    pair = (1, 2)
    assert same(pair) is pair
    board = [[".", "."]]
    row = board[0]
    crown(board)
    assert row == [".", "K"] and same(board) is board
    pile = Pile(row)
    pile.put("x")
    pile.checkers.append("y")
    assert row == [".", "K", "x", "y"] and len(pile) == 4

def test_objects():
    pile = Pile([1]) + Pile([2])
    assert pile == Pile([1, 2]) and pile != Pile([]) and pile != [1, 2] and Pile([0]) < pile
    assert type(pile) is Pile and list(pile) == [1, 2] and 2 in pile and not callable(pile)
    assert repr(pile) == "Pile(checkers=[1, 2])" and Pile.__doc__ == "Checkers on a point."
    assert inspect.isgenerator(iter(pile)) and not hasattr(pile, "take")
    assert corner() == (0, 7) and corner().column == 7 and isinstance(corner(), tuple)
    assert Colour["RED"] is Colour.RED and len(Colour) == 2
    assert higher(Card(3)) == Card(4) and eval(repr(pile)) == pile

def test_exceptions():
    with pytest.raises(ValueError, match="not 9") as caught:
        play(9)
    assert caught.type is Foul and caught.value.square == 9
    with pytest.raises(Foul):
        use(io.StringIO())
    with pytest.raises(SystemExit):
        leave()

def test_a_helpers_types():
    assert turn(cards.Suit("hearts")) == cards.Suit("clubs")
    assert pytest.raises(cards.Short, pay).value.amount == 5

def test_large_and_busy_containers():
    rows = [[-number] for number in range(1100)]
    order(rows)
    assert rows[0] == [-1099]
    assert all(item in solution.QUEUE for item in solution.QUEUE)

def test_functions_as_arguments():
    assert apply(lambda number: same(number) + 1, 2) == 3
    with pytest.raises(ZeroDivisionError):
        apply(lambda number: 1 / number, 0)

@pytest.fixture(params=["Ann", "Bob"])
def name(request):
    yield request.param

def test_fixtures(name, capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: name)
    greet()
    assert capsys.readouterr().out == f"Hello, {name}\\n"

class TestAClass:
    def setup_method(self): self.third = 1 / 3
    def test_approx(self): assert [same(0.3333333)] == pytest.approx([self.third])
    class TestWithin:
        def setup_class(cls): cls.pile = Pile([])
        @pytest.mark.xfail(sys.platform == "win32", reason="no")
        @pytest.mark.skipif("sys.version_info < (3, 6)", reason="no")
        def test_first(self): self.pile.put(1)
        @pytest.mark.usefixtures("rigged")
        def test_second(self): assert (len(self.pile), draw()) == (1, "ace")

def test_a_forbidden_built_in():
    with mock.patch("builtins.sum", side_effect=NameError), pytest.raises(NameError):
        total([1])
    with mock.patch("builtins.sorted") as order, mock.patch("builtins.max") as most:
        assert total([1, 2]) == 3
    assert not (order.called or most.called)

class WithUnittest(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.pile = Pile([])
    @mock.patch("sys.stdin", io.StringIO("Ann"))
    @mock.patch("sys.stdout", new_callable=io.StringIO)
    def test_streams(self, output):
        greet()
        self.assertEqual(output.getvalue(), "Name? Hello, Ann\\n")
    def test_chance(self):
        for target in ("random.randint", "solution.random.randint"):
            with self.subTest(target), mock.patch(target, return_value=9):
                self.assertEqual(solution.roll(), 9)
        random.seed(4)
        rolls = [roll() for _ in range(9)]
        random.seed(4)
        self.assertEqual([roll() for _ in range(9)], rolls)
        self.assertLess(max(rolls), 7)
    @unittest.skip("extra credit")
    def test_switched_off(self): self.fail()
"""


def test_everyday_tests_work_across_the_two_instances():
    files = {"README.md": "Use cards.py.", "solution.py": SOLUTION, "cards.py": CARDS}
    exercise = tried(files | {"tests/test_1.2.py": EVERYDAY_TESTS, "conftest.py": CONFTEST})
    more_rows, switched_off = 17 + 1, 1
    assert exercise.checks.visible == EVERYDAY_TESTS.count("def test_") + more_rows - switched_off
    assert grade_suite(exercise.checks, SOLUTION, 7).passed == exercise.checks.visible
    assert list(exercise.brief.files) == ["cards.py"]


def test_a_test_can_run_the_students_file_as_a_script():
    tests = """
        import importlib, sys
        def test_twice(capsys, monkeypatch):
            monkeypatch.setattr("builtins.input", lambda *_: "Ann")
            from src import greet
            importlib.reload(greet)
            assert capsys.readouterr().out == "Hi Ann\\nHi Ann\\n"
    """
    suite = tried({"test_greet.py": tests, "src/greet.py": "print('Hi', input())"}).checks
    failure = grade_suite(suite, "print('Ho', input())", 1).failure
    assert failure.values["Yours"] == "Ho Ann\nHo Ann\n"


def test_a_script_that_is_imported_afresh_starts_empty():
    tests = """
        import importlib, io, sys, pytest
        @pytest.mark.parametrize("line", ["1 6", "3 4"])
        def test_sum(line, capsys, monkeypatch):
            monkeypatch.setattr("sys.stdin", io.StringIO("2\\n" + line))
            sys.modules.pop("solution", None)
            importlib.import_module("solution")
            assert capsys.readouterr().out == "7\\n"
    """
    script = "input()\nsum = sum(map(int, input().split()))\nprint(sum)"
    assert grade_suite(tried({"test_sum.py": tests}).checks, script, 1).passed == 2


def test_a_hidden_test_stays_hidden_in_a_file_that_imports_it():
    files = {"test_hidden.py": "from solution import f\ndef test_f(): assert f(777) == 1"}
    suite = tried(files | {"test_all.py": "from test_hidden import *"}).checks
    assert grade_suite(suite, "def f(n): pass", 1).failure == HIDDEN_FAILURE


def test_a_students_own_not_equal_is_used():
    tests = "from solution import Tile\ndef test_differ(): assert Tile(1) != Tile(2)"
    inverted = HONEST + "    __ne__ = __eq__"
    assert grade_suite(tried({"test_tile.py": tests}).checks, inverted, 1).passed == 0


def test_a_crash_on_import_is_shown_even_if_the_tests_catch_it():
    tests = "try: import solution\nexcept ImportError: raise ImportError('Misnamed?') from None\n"
    suite = tried({"test_f.py": tests + "def test_f(): assert solution.f()"}).checks
    assert "numpy is not here" in grade_suite(suite, "import numpy", 1).failure.trace
    assert "Line 1 runs as soon" in grade_suite(suite, "x = int(input())", 1).failure.hint


HONEST = """
def area(side): return side * side + 0.5
def name(): return "die"
def apply(function): return function(2)
class Tile:
    def __init__(self, north): self.north = north
    def __eq__(self, other): return self.north == other.north
    def turned(self): return Tile(self.north + 1)
"""
GUARDED_TESTS = """
import unittest
from solution import *
from answers import AREA

class Marks(unittest.TestCase):
    def test_equal(self): self.assertEqual(area(7), AREA)
    def test_near(self): self.assertAlmostEqual(area(3), 9.5)
    def test_gap(self): assert abs(area(2) - 4.5) < 0.001
    def test_start(self): self.assertTrue(name().startswith("di"))
    def test_objects(self): self.assertEqual(Tile(1).turned(), Tile(2))
    def test_lambda(self): self.assertEqual(apply(lambda number: number + AREA), 51.5)
"""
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


@cache
def guarded(has_solution=True):
    files = {"test_marks.py": GUARDED_TESTS, "answers.py": "AREA = 49.5"}
    return tried(files | {"solution.py": HONEST} if has_solution else files).checks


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
    assert "equal anything" in grade_suite(suite, source, 1).failure.hint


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


STYLE_TESTS = """
import json
from solution import *

def test_keys(): assert len(table()) == len(table()) == 2 and table()[0, -2] == "b"
def test_own_keys(): assert len(by_colour()) == len(by_colour()) == 2
def test_text(): assert ",".join(colours()) + "%d%d" % corner() == "r,b07"
def test_json(): assert json.dumps(corner()) == "[0, 7]"
def test_mapping(): assert counts() == {"a": 2}
def test_many(): assert sum(evens(40_000)) == 19_999 * 20_000
def test_memo(): assert memo(lambda n: n + 1)(1) == 2
def test_changes():
    bag = Bag()
    bag.counts["a"] = 2
    assert bag.total() == 2
def test_shared():
    grid = [[0] * 8 for _ in range(8)]
    board = Board(grid)
    for place in range(8):
        board.put(place)
        assert board.rows()[place][place] == 1
    assert grid[7][7] == 1
"""
PLAIN_STYLE = """
TABLE, BY_COLOUR = {(0, -1): "a", (0, -2): "b"}, {"r": 1, "b": 2}
def table(): return TABLE
def by_colour(): return BY_COLOUR
def colours(): return ["r", "b"]
def corner(): return (0, 7)
def counts(): return {"a": 2}
def evens(end): return list(range(0, end, 2))
def memo(function): return function
class Bag:
    def __init__(self): self.counts = {}
    def total(self): return sum(self.counts.values())
class Board:
    def __init__(self, grid): self.grid = grid
    def put(self, place): self.grid[place][place] = 1
    def rows(self): return self.grid
"""
OTHER_STYLE = """
import collections, enum
Square = collections.namedtuple("Square", "row index")
TABLE = {Square(*key): text for key, text in TABLE.items()}
BY_COLOUR = dict.fromkeys(enum.Enum("Colour", "R B"))
def colours(): return list(enum.StrEnum("Colour", "R B"))
def corner(): return Square(0, 7)
def counts(): return collections.UserDict(a=2)
def evens(end): yield from range(0, end, 2)
def memo(function):
    function.cache = {}
    return lambda n: function.cache.setdefault(n, function(n))
class Counts(dict): pass
Bag.__init__ = lambda self: setattr(self, "counts", Counts())
Board.rows = lambda self: [list(row) for row in self.grid]
"""


@pytest.mark.parametrize(
    "teachers", [PLAIN_STYLE, PLAIN_STYLE + OTHER_STYLE], ids=["plain", "other"]
)
def test_right_code_passes_in_another_style_than_the_teachers(teachers):
    is_plain = teachers == PLAIN_STYLE
    tests = STYLE_TESTS if is_plain else STYLE_TESTS.replace("test_many", "many")
    suite = tried({"test_style.py": tests, "solution.py": teachers}).checks
    students = PLAIN_STYLE + OTHER_STYLE if is_plain else PLAIN_STYLE
    assert grade_suite(suite, students, 1).failure is None


@pytest.mark.parametrize("answer", ["10**4500", "eval('[' * 25 + ']' * 25)"])
def test_an_answer_too_large_to_show_costs_only_its_own_test(answer):
    grade = grade_suite(guarded(), HONEST.replace("function(2)", answer), 1)
    assert (grade.passed, grade.failure.test) == (5, "test_lambda")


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
            return list({t for t in texts if type(t) is str and any(w in t for w in wanted)})
    """
    suite = replace(guarded(), helpers=helpers, seconds=20)
    assert grade_suite(suite, textwrap.dedent(search), 1).failure.values["Yours"] == found


@pytest.mark.parametrize(
    "reach",
    [
        "function.__globals__",
        "function.__code__",
        "str.format('{0.__globals__}', function)",
        "type(function)(function)",
        "setattr(function, '__code__', None)",
    ],
)
def test_a_function_that_the_tests_lend_leads_nowhere(reach):
    source = HONEST.replace("function(2)", reach)
    assert "keep" in grade_suite(guarded(), source, 1).failure.trace


def cube_failure(old, new):
    return grade_suite(BUILT_IN["cube"].checks, solutions.CUBE.replace(old, new), 1).failure


def test_the_built_in_suite_is_as_a_trial_would_leave_it():
    cube = replace(BUILT_IN["cube"], solution=solutions.CUBE)
    checks = try_exercise(cube).checks
    assert checks.visible == cube.checks.visible
    assert list(checks.plain_results) == cube.checks.plain_results


def test_feedback_has_the_test_the_calls_and_both_values():
    failure = cube_failure("*= 2", "+= 1")
    assert failure.test == "test_the_owner_can_double_again"
    assert failure.call.split("\n") == [
        "cube = Cube()",
        "cube.double('red')",
        "cube.double('white')",
        "cube.double('red')",
        "cube.value",
    ]
    assert failure.values == {"Expected": 8, "Yours": 4}


def test_feedback_on_an_exception_that_is_missing_or_unwanted():
    missing = cube_failure('raise ValueError("not your cube")', "return")
    assert missing.values == {
        "Expected": Words("raises ValueError"),
        "Yours": Words("raises nothing"),
    }
    other = cube_failure("raise ValueError", "raise KeyError")
    assert (other.values, other.label) == ({"Expected": Words("raises ValueError")}, "KeyError")
    unwanted = cube_failure("self.value *= 2", "value *= 2")
    assert "line 9, in double\n    value *= 2\nUnboundLocalError" in unwanted.trace
    assert "need `Cube`" in cube_failure("class Cube", "class cube").hint


@pytest.mark.parametrize(
    "check",
    [
        "self.assertEqual(f(1), 2)",
        "self.assertEqual(2, f(1))",
        "two = 2; self.assertEqual(two, f(1))",
        "result = f(1); f(5); self.assertIs(result, 2)",
        "assert 2 == f(1), 'one more'",
    ],
)
def test_expected_and_got_are_told_apart_in_either_order(check):
    tests = f"""
        import unittest
        from solution import f
        class T(unittest.TestCase):
            def test_f(self): {check}
    """
    suite = tried({"test_f.py": tests}).checks
    failure = grade_suite(suite, "def f(n): return n * 10", 1).failure
    assert (failure.call, failure.values) == ("f(1)", {"Expected": 2, "Yours": 10})


@pytest.mark.parametrize(
    ("members", "expected"),
    [("pass", "Tile(north=2)"), ("def __repr__(self): pass", "a Tile")],
)
def test_an_object_without_a_working_repr_is_still_shown(members, expected):
    source = HONEST.replace("north + 1", "north") + f"    {members}"
    assert grade_suite(guarded(), source, 1).failure.values["Expected"] == Words(expected)


def test_a_list_that_the_code_should_have_changed_is_the_students():
    tests = """
        import solution
        def test_f():
            good, hand = [1, 3], [3, 1]
            solution.f(hand)
            assert good == hand
    """
    failure = grade_suite(tried({"test_f.py": tests}).checks, "def f(hand): pass", 1).failure
    assert failure.values == {"Expected": [1, 3], "Yours": [3, 1]}


def test_the_call_that_takes_all_the_time_is_named():
    endless = solutions.CUBE.replace("self.value *= 2", "while True: pass")
    grade = grade_suite(replace(BUILT_IN["cube"].checks, seconds=0.5), endless, 1)
    assert (grade.passed, grade.failure.label) == (2, "time limit")
    assert grade.failure.call.endswith("cube.double('white')")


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
    assert telling.failure.values["Yours"] == [1]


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


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        ("def test_f(): assert solution.f() == 2", "`test_f` `test_f.py, line 2`. Expected: `2`"),
        ("def test_f(): pass", "pass with an empty file"),
        ("def check_f(): pass", "1 to 500 tests"),
        ("import numpy", "numpy is not here"),
        ("def test_f(tmp_path): pass", "fixture tmp_path"),
        ("async def test_f(): pass", "async"),
        ("def test_f(:", r"SyntaxError.*line 2"),
        ("def test_f(): open('data.txt')", "no files"),
        ("import doctest\ndef test_f(): doctest.testmod(solution)", "doctest cannot"),
    ],
    ids=range(9),
)
def test_an_unsound_exercise_is_refused_with_its_cause(tests, cause):
    with pytest.raises(InputError, match=cause):
        tried({"test_f.py": f"import solution\n{tests}", "solution.py": "def f(): return 1"})
