import random
from itertools import islice

import pytest

from games.backgammon import read_position, write_gnu_id, write_xgid
from games.backgammon.pasted import read_analysis
from games.checkers.reading import read_line
from games.checkers.variants import BRAZILIAN
from games.collection import positions_in_file, split_positions
from games.errors import InputError
from tests.support.clubs import analyses, analysis
from tests.support.selfplay import self_play

WRITERS = (
    write_xgid,
    write_gnu_id,
    lambda position: write_xgid(position).removeprefix("XGID="),
    lambda position: f"https://example.org/?xgid={write_xgid(position)[5:].replace(':', '%3A')}",
    lambda position: "Position ID: {} Match ID: {}".format(*write_gnu_id(position).split(":")),
    lambda position: f"{write_xgid(position)} ({write_gnu_id(position)})",
)


@pytest.mark.parametrize("between", ["\n", " ", ", ", ",", "\r\n\r\nNext week:\r\n", "\n- "])
def test_a_list_of_ids_gives_each_position_once(between):
    rng = random.Random(between)
    positions = list(islice(self_play(2), 3, 150, 5))
    text = between.join(rng.choice(WRITERS)(position) for position in positions)
    found = [read_position(piece) for piece in split_positions(text)]
    assert [(p.board, p.dice) for p in found] == [(p.for_roller().board, p.dice) for p in positions]


def test_each_analysis_stays_with_its_position():
    found = [read_analysis(piece) for piece in split_positions(analyses(3))]
    assert found == [read_analysis(analysis(number)) for number in range(3)]
    with pytest.raises(InputError, match="one at a time"):
        split_positions(f"No double +0.512\n{analyses(2)}")


@pytest.mark.parametrize(
    "text",
    [
        "Brazilian W:Wc3,e3:Bd6\nBrazilian B:Wa1:Bh8,f8",
        '[GameType "26"]\n[FEN "W:Wc3,e3:Bd6"]\n1. c3-d4 *\n\n'
        '[GameType "26"]\n[FEN "B:Wa1:Bh8,f8"]',
    ],
)
def test_checkers_problems_keep_their_variant(text):
    lines = [read_line(piece, None) for piece in positions_in_file(text.encode())]
    assert [(line.variant, line.positions[0].turn) for line in lines] == [
        (BRAZILIAN, "White"),
        (BRAZILIAN, "Black"),
    ]


def test_whole_games_are_no_positions():
    with pytest.raises(InputError, match="/replay"):
        positions_in_file(b'[Event "x"]\n1. 11-15 23-19 *')


@pytest.mark.parametrize(
    "layout",
    [
        "{comment}\n{analysis}\n\n",
        "{comment}\n{analysis}\n",
        "{comment}\n\n{analysis}\n\n",
        "{analysis}\n{comment}\n\n",
        "{analysis}\n\n{comment}\n\n",
        "{analysis}\n{comment}\n",
    ],
)
def test_no_comment_goes_to_another_position(layout):
    comments = ["Make the point.", "Split.", "Run."]
    text = "".join(layout.format(comment=c, analysis=analysis(n)) for n, c in enumerate(comments))
    assert [read_analysis(piece).note for piece in split_positions(text)] == comments


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_variants_name_goes_with_the_fen_after_it(between):
    text = between.join(
        ["Brazilian draughts:", "W:Wc3,e3:Bd6", "Brazilian draughts:", "b:wa1:bh8,f8"]
    )
    assert [read_line(piece, None).variant for piece in split_positions(text)] == [BRAZILIAN] * 2


def test_a_list_of_bare_fens_keeps_its_solutions():
    pieces = split_positions("W:W17,18:B8\n17-13\nW:W21,22:B1\n22-18")
    assert pieces == ['[fen "W:W17,18:B8"] 17-13', '[fen "W:W21,22:B1"] 22-18']


@pytest.mark.parametrize(
    "text",
    [
        f'{analysis()}\n[FEN "W:W17:B8"]\n[FEN "W:W18:B8"]',
        "Match ID: cInlAAAAAAAE\nPosition ID: 4HPwATDgc/ABMA\n" * 2,
    ],
)
def test_what_cannot_be_told_apart_is_refused(text):
    with pytest.raises(InputError, match="Send"):
        split_positions(text)


def test_gnubgs_heading_goes_with_its_export():
    first, second = split_positions(
        f"{analysis(0)}\n\nMove number 2: A to play 31\n\n{analysis(1)}"
    )
    assert (first, second.startswith("Move number")) == (analysis(0), True)
