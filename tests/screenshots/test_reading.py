"""What a reading means, with no image."""

from dataclasses import replace

import pytest

from games.backgammon.board import BAR, OFF, OPENING, Side
from screenshots.direction import in_likeliest_direction
from screenshots.reading import Doubt, Reading


def counts(stacks):
    return (15 - sum(stacks.values()), *(stacks.get(place, 0) for place in range(1, BAR + 1)))


def reading(white, red, **details):
    return Reading(white=counts(white), red=counts(red), **details)


HOME_RIGHT = {24: 2, 13: 5, 8: 3, 6: 5}, {1: 2, 12: 5, 17: 3, 19: 5}
HOME_LEFT = {13: 2, 24: 5, 5: 3, 7: 5}, {12: 2, 1: 5, 20: 3, 18: 5}


@pytest.mark.parametrize(("stacks", "home_left"), [(HOME_RIGHT, False), (HOME_LEFT, True)])
@pytest.mark.parametrize("bottom", Side)
def test_the_opening_is_found_in_each_direction(stacks, home_left, bottom):
    found = in_likeliest_direction(reading(*stacks[:: 1 if bottom is Side.WHITE else -1]))
    assert (found.board, found.bottom, found.home_left) == (OPENING, bottom, home_left)
    assert found.checks() == []


def test_the_last_checkers_are_at_home_and_not_back_checkers():
    found = in_likeliest_direction(reading({24: 2, 23: 1}, {1: 2, 2: 2}))
    assert (found.board.white[:3], found.board.red[:3]) == ((12, 2, 1), (11, 2, 2))


def test_checkers_that_fit_two_directions_are_doubted():
    found = in_likeliest_direction(reading({6: 1, 7: 1}, {18: 1, 19: 1}))
    assert found.checks() == ["the direction of play. The checkers fit more than one."]


@pytest.mark.parametrize(
    ("colour", "are_right", "turn"),
    [
        (Side.WHITE, True, Side.WHITE),
        (Side.RED, False, Side.RED),
        (Side.WHITE, False, None),
        (Side.RED, True, None),
        (None, True, None),
    ],
)
def test_the_turn_needs_the_colour_and_the_place_of_the_dice(colour, are_right, turn):
    assert reading(*HOME_RIGHT, dice_colour=colour, are_dice_right=are_right).turn is turn


def test_a_check_names_the_point_as_the_picture_numbers_it():
    doubts = Doubt(6), Doubt(2), Doubt(BAR), Doubt(OFF, Side.RED)
    doubted = reading({6: 14, BAR: 1}, {19: 10, BAR: 2}, doubts=doubts)
    assert doubted.checks() == [
        "the 6-point, which I read as 14 white.",
        "the 2-point, which I read as empty.",
        "the bar, which I read as 1 white and 2 red.",
        "Red has 12 on the board, so I took 3 as borne off.",
    ]
    assert doubted.mirrored().checks()[0] == "the 7-point, which I read as 14 white."
    assert replace(doubted, is_grid_doubtful=True).checks()[0].startswith("the whole board")
