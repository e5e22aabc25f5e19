"""Everyday tests give the same result across two instances as in one."""

import pytest

from classroom.exercises.suites import grade_suite
from tests.support.exercises import tried
from tests.support.guarded import HONEST, guarded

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
class TestAnother:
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
    assert r"'Ho Ann\nHo Ann\n' ==" in failure.explanation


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


def test_an_equality_that_gives_nothing_for_a_stranger_is_honest():
    source = HONEST.replace(
        "return self.north ==", "\n        if type(other) is Tile: return self.north =="
    )
    assert grade_suite(guarded(), source, 1).failure is None


def test_a_students_own_not_equal_is_used():
    tests = "from solution import Tile\ndef test_differ(): assert Tile(1) != Tile(2)"
    inverted = HONEST + "    __ne__ = __eq__"
    assert grade_suite(tried({"test_tile.py": tests}).checks, inverted, 1).passed == 0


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
