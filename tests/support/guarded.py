"""An exercise with one test for each way to get round a check, and its honest solution."""

from functools import cache

from tests.support.exercises import tried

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


@cache
def guarded(has_solution=True):
    files = {"test_marks.py": GUARDED_TESTS, "answers.py": "AREA = 49.5"}
    return tried(files | {"solution.py": HONEST} if has_solution else files).checks
