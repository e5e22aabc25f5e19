import random
from dataclasses import replace

import pytest

from games.backgammon import read_position
from games.backgammon.bearoff import bear_off, is_bearing_off
from games.backgammon.rules import legal_plays


@pytest.mark.parametrize(
    ("stacks", "expected"),
    [
        ("6 5 red: 6", True),
        ("7 5 red: 6", False),
        ("6 5 red: 21", False),
        ("6 5 red: bar", False),
        ("4 red: 20", True),
    ],
)
def test_it_is_a_bear_off_only_without_contact(stacks, expected):
    assert is_bearing_off(read_position(f"white: {stacks}")) == expected


@pytest.mark.parametrize(
    ("stacks", "dice", "play"),
    [("6 5 2", (6, 1), "6/off 5/4"), ("6(5) 5(5) 4(5)", (6, 5), "6/off 5/off")],
)
def test_known_plays(stacks, dice, play):
    assert str(bear_off(replace(read_position(f"white: {stacks} red: 6"), dice=dice))) == play


def test_every_play_is_legal():
    rng = random.Random(1)
    for _ in range(60):
        points = " ".join(str(rng.randint(1, 6)) for _ in range(rng.randint(1, 15)))
        position = read_position(f"white: {points} red: 6")
        position = replace(position, dice=(rng.randint(1, 6), rng.randint(1, 6)))
        assert bear_off(position) in legal_plays(position)
