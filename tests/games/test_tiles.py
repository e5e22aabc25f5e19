import pytest

from games.errors import InputError
from games.tiles.layout import cost
from games.tiles.reader import read_layout

A, B, C = (1, 5, 7, 9), (2, 3, 4, 5), (7, 1, 1, 1)


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("1 5 7 9 | 2 3 4 5 / 7 1 1 1 | .", [[A, B], [C, None]]),
        ("| 1,5,7,9 | 5 2 3 4 @2 |\n| . | 7 1 1 1 |", [[A, B], [None, C]]),
        ("1 5 7 9 / 2 3 4 5", [[A], [B]]),
        ("7 9 1 5 @3", [[A]]),
        ("1/5/7/9", [[A]]),
        ("1 5 | 7 9", [[A]]),
        ("[1 5; 7 9]", [[A]]),
        ("tiles = [1 5 7 9; 2 3 4 5];", [[A, B]]),
        ("np.array([[1, 5, 7, 9],\n [2, 3, 4, 5]])", [[A, B]]),
        ("array([[1, 5, 7, 9], [2, 3, 4, 5]], dtype=int32)", [[A, B]]),
        ("tiles =    1   5   7   9    2   3   4   5", [[A, B]]),
        ("[(1, 5, 7, 9), (2, 3, 4, 5)]", [[A, B]]),
        ("1\t5\t7\t9\n2\t3\t4\t5", [[A, B]]),
    ],
)
def test_layouts_as_people_type_them(text, layout):
    assert read_layout(text) == layout


@pytest.mark.parametrize(
    ("text", "north", "cause"),
    [
        ("1 5 7 9 | 2 3 4 5", 2, "`north` turns a single tile"),
        ("1 5 7 9 | 2 3 4 5 / 7 1 1 1", None, "Row 2 has 1 cell, but row 1 has 2"),
        ("1 5 7 9 | 2 3 4", None, "Row 1, cell 2: A tile needs 4 numbers"),
        ("1 5 7 9 @5", None, "North is `5`"),
        ("1;5;7;9;2", None, "this has 5"),
        ("|".join(["1 1 1 1"] * 21), None, "at most 20"),
    ],
)
def test_mistakes_are_named(text, north, cause):
    with pytest.raises(InputError, match=cause):
        read_layout(text, north)


def test_an_edge_that_faces_the_border_or_an_empty_cell_faces_zero():
    layout = read_layout("1 5 7 9 | 2 3 4 6 / 7 1 1 1 | .")
    assert cost(layout) == (1 + 9) + abs(5 - 6) + (2 + 3 + 4) + abs(7 - 7) + (1 + 1 + 1)
