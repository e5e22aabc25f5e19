import unittest

from turn_tile import turn


class TurnTileTest(unittest.TestCase):
    def test_the_left_edge_comes_to_the_top(self):
        self.assertEqual(turn((1, 5, 7, 9)), (9, 1, 5, 7))

    def test_two_turns_swap_opposite_edges(self):
        self.assertEqual(turn(turn((2, 3, 4, 8))), (4, 8, 2, 3))
