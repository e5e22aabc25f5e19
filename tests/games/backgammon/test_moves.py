from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import InputError
from games.backgammon import Position, Side, apply_play, legal_plays, read_play, read_position
from games.backgammon.notation import read_turns
from games.backgammon.position import read_dice, with_dice
from tests.support.selfplay import self_play
from tests.support.strategies import boards

ON_BAR = "XGID=-b----E-C---eE---c-e----AA:0:0:1:32:0:0:0:0:10"
ONE_DIE = "XGID=-N-----------b--------m-A-:0:0:1:65:0:0:0:0:10"
BLOTS = "white: 8(2) 13 red: 21 19 6(5)"
HOME = "white: 6 4 2 red: 6(2)"


def at(text, dice):
    position = read_position(text)
    return with_dice(position, read_dice(dice)) if dice else position


@pytest.mark.parametrize(
    ("position", "dice", "typed", "played"),
    [
        ("opening", "62", "24/18 13/11", "24/18 13/11"),
        ("opening", "62", "13\u201311, 24-18!", "24/18 13/11"),
        ("opening", "62", "24 18 13 11", "24/18 13/11"),
        ("opening", "65", "24/18/13", "24/13"),
        ("opening", "33", "8/5 (2) 6/3x2", "8/5(2) 6/3(2)"),
        ("opening", None, "8/5 6/5", "8/5 6/5"),
        ("opening", None, "24/20(2) 13/9(2)", "24/20(2) 13/9(2)"),
        (ON_BAR, None, "B/22 13/11", "bar/22 13/11"),
        (ON_BAR, None, "25/20", "bar/20"),
        (ONE_DIE, None, "24/18", "24/18"),
        (BLOTS, "22", "8/6(2)* 13/9", "13/9 8/6*(2)"),
        (BLOTS, "42", "8/4/2", "8/4*/2"),
        (BLOTS, "41", "8/3", "8/3"),
        (BLOTS, "41", "8/7/3*", "8/3"),
        (BLOTS, "41", "8/3*", "8/4*/3"),
        ("white: 8 red: 21 18(2)", "41", "8/3", "8/4*/3"),
        (HOME, "65", "6/o 4/0", "6/off 4/off"),
        (HOME, None, "6/off 4/off", "6/off 4/off"),
        ("white: bar red: 6(2)", "66", "cannot move", "no move"),
    ],
)
def test_moves_as_people_type_them(position, dice, typed, played):
    assert str(read_play(at(position, dice), typed)) == played


@pytest.mark.parametrize(
    ("position", "dice", "typed", "reason"),
    [
        ("opening", "52", "24/19 13/11", "Red holds the 19-point"),
        ("opening", "55", "24/14(2)", "Red holds the 19-point"),
        ("opening", "62", "13/11", "the 6 must be played"),
        ("opening", "62", "13/10 24/18", "13/10 does not fit the roll 62"),
        ("opening", "62", "14/8 13/11", "no checker on the 14-point"),
        ("opening", "62", "6/8 24/18", "does not go forwards"),
        ("opening", "62", "6/off 13/11", "must be home"),
        ("opening", "33", "8/5(2)", "4 of the four 3s must be played"),
        ("opening", "62", "24/18 13/11 8/6", "no die left"),
        ("opening", None, "13/6 24/16", "not a complete play of any roll"),
        ("opening", "62", "hello", "cannot read `hello`"),
        ("opening", "62", "30/24", "no 30-point"),
        (ON_BAR, None, "13/10 13/11", "enter from the bar first"),
        (ONE_DIE, None, "24/19", "the 6 must be played"),
        ("white: 13(2) red: 14 6(2)", "31", "13/11*/9", "does not fit the roll 31"),
        (HOME, "51", "4/off 2/1", "further back"),
        (BLOTS, "42", "8/2", r"ambiguous. Write `8/4\*/2` or `8/6\*/2`"),
        ("1 " + "0 " * 27, "21", "1/off", "drawn but not played"),
    ],
)
def test_an_illegal_move_says_why(position, dice, typed, reason):
    with pytest.raises(InputError, match=reason):
        read_play(at(position, dice), typed)


@pytest.mark.parametrize(
    "text",
    [
        "31: 8/5 6/5; 62: 24/18 13/11",
        "31:\n8/5\n6/5\n62 24/18 13/11",
        "3-1 8/5 6/5; 6-2 24/18 13/11",
        "6-5 8/5; 24/18 13/11",
        "31: 8/5 6/5 62: 24/18 13/11",
        "1) 3-1: 8/5 6/5\n2) 24/18 13/11",
    ],
)
def test_several_turns(text):
    turns = read_turns(Position(), text)
    assert [(before.turn, str(play)) for before, play in turns] == [
        (Side.WHITE, "8/5 6/5"),
        (Side.RED, "24/18 13/11"),
    ]


def test_a_later_turn_is_named_with_its_own_colours():
    with pytest.raises(InputError, match=r"Turn 2 \(Red\).*White holds the 20-point"):
        read_turns(Position(), "31: 8/5 6/5; 42: 24/20 13/11")


@pytest.mark.parametrize(
    ("xgid", "points"),
    [
        ("-A-----------------o------:0:0:1:21:0:0:0:0:10", 2),
        ("-A-----------------o------:0:0:1:21:0:0:1:0:10", 1),
        ("-A-----------------n------:1:1:1:21:0:0:1:0:10", 2),
        ("-Aa----------------n------:2:1:1:21:0:0:0:0:10", 12),
    ],
)
def test_gammons_backgammons_and_jacoby(xgid, points):
    position = read_position(xgid)
    result = apply_play(position, read_play(position, "1/off")).result
    assert (result.winner, result.points) == (Side.WHITE, points)


def test_the_number_of_opening_plays():
    counts = [len(legal_plays(Position(), roll)) for roll in [(2, 1), (6, 5), (1, 1), (5, 5)]]
    assert counts == [15, 7, 42, 4]


@given(boards(), st.integers(1, 6), st.integers(1, 6), st.randoms(use_true_random=False))
def test_a_play_keeps_the_checkers_and_reads_back(board, first, second, rng):
    position = Position(board=board, dice=(first, second))
    play = rng.choice(legal_plays(position))
    after = apply_play(position, play)
    assert after.board.checked().is_complete
    assert apply_play(position, read_play(position, str(play))) == after


def test_self_play_reads_back_without_its_dice():
    for position in islice(self_play(1), 150):
        play = legal_plays(position)[0]
        assert apply_play(position, read_play(Position(board=position.board), str(play))) == (
            apply_play(position, play)
        )


def test_a_roll_after_a_double_means_that_it_was_taken():
    doubled = read_position("XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10")
    ((before, _),) = read_turns(doubled, "31: 8/5 6/5")
    assert (before.cube, before.cube_owner, before.offer) == (2, Side.RED, None)


def test_a_roll_with_a_dash_is_no_move():
    ((before, play),) = read_turns(Position(), "4-2 8/4 6/4")  # as a whole, it is four 2s
    assert (before.dice, str(play)) == ((4, 2), "8/4 6/4")
