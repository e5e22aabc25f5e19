import random
from itertools import islice

import pytest

from games.backgammon import Position, read_position, write_gnu_id, write_xgid
from games.backgammon.pasted import read_analysis
from games.checkers.reader import read_line
from games.checkers.variants import BRAZILIAN
from games.collection import positions_in_file, split_positions, with_comment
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
    with pytest.raises(InputError, match="one position at a time"):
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
    assert pieces == ['[FEN "W:W17,18:B8"]\n17-13', '[FEN "W:W21,22:B1"]\n22-18']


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


A, B = (write_xgid(Position(dice=dice)) for dice in ((3, 1), (4, 2)))
COMMENT = "From Tuesday's final: 8/5 6/5? See https://example.org/club/results"


@pytest.mark.parametrize(
    "position",
    [
        *(write(Position(dice=(3, 1))) for write in WRITERS),
        write_gnu_id(Position(dice=(3, 1))).replace(":", " "),
        f"`{A}`",
        str(list(Position().board.vector)),
        "W:W17,18:B8",
        "Brazilian draughts: W:Wc3, e3:Bd6",
        '[GameType "21"] [FEN "W:W17,18:B8"]',
        "https://lidraughts.org/analysis/W:W31,32:B1",
    ],
)
def test_the_words_around_a_position_are_its_comment(position):
    assert with_comment("", position) == with_comment("", f"- {position}") == ""
    assert with_comment("", f"{position} {COMMENT}") == COMMENT
    assert with_comment("", f"Week 3\n{position}\n{COMMENT}") == f"Week 3\n{COMMENT}"


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        (f"{A} One more {B} Two", ["One more", "Two"]),
        (f"Easy one: {A} Now a hard one: {B}", ["Easy one", "Now a hard one"]),
        (f"Day 1: {A} Point. Day 2: {B} Run.", ["Day 1\nPoint.", "Day 2\nRun."]),
        (f"1. {A} One\n2. {B}", ["One", ""]),
        (f"One\n{A}\n\nTwo\n{B}", ["One", "Two"]),
        ("W:W17,18:B8\nOne\nW:W21,22:B1\nTwo", ["One", "Two"]),
        ("W:W17,18:B8 One W:W21,22:B1 Two", ["One", "Two"]),
        (
            '[FEN "W:W17,18:B8"] {One} 17-13 8-11 {Two} * [FEN "W:W21,22:B1"] {Three}',
            ["One\nTwo", "Three"],
        ),
    ],
)
def test_each_position_keeps_its_own_comment(text, comments):
    assert [with_comment("", piece) for piece in split_positions(text)] == comments


def test_stacks_keep_their_heading():
    assert with_comment("", "A red race: white: 6(3) red: 4(2)") == "A red race"


def test_a_file_with_one_position_keeps_its_comment():
    assert positions_in_file(f"{A} {COMMENT}".encode())[0].comment == COMMENT
    (piece,) = positions_in_file(b"W:W17,18:B8\nA shot")
    assert with_comment("", piece) == "A shot"


def test_an_exports_diagram_and_figures_are_no_comment():
    drawn = "\n".join([" | O     X |   | X   O |"] * 10)
    export = f"Above\n{A} Beside\n\nX:Ann O:Bob\n{drawn}\nX to play 31\n\nBelow"
    assert with_comment("", export) == "Above\nBeside\nBelow"
    analyzed = "Above\n" + analysis().replace("\n", " Beside\n", 1)
    assert with_comment(read_analysis(analyzed).note, analyzed) == "Above\nBeside"
