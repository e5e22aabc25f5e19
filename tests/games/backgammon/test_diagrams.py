"""Text boards with no ID, and Snowie's line."""

import re
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import InputError
from games.backgammon import Board, Offer, Position, Side, read_position, words, write_xgid
from games.backgammon.position import Assumed
from renderers.backgammon_text import classic, compact
from tests.support.gnubg import gnubg, needs_gnubg
from tests.support.records import FIBS_DIAGRAM, GNUBG_DIAGRAM, XG_DIAGRAM, case
from tests.support.selfplay import self_play
from tests.support.shared import shared
from tests.support.strategies import boards, positions

OURS = st.sampled_from([classic, compact])
SAMPLES = {
    "gnubg": (GNUBG_DIAGRAM, "XGID=a--B----A-----------A--l-F:1:-1:1:31:4:2:0:7:10"),
    "XG": (XG_DIAGRAM, "XGID=aa----F------A-----aj----A:2:-1:1:52:0:1:3:0:10"),
    "FIBS": (FIBS_DIAGRAM, "XGID=a----KA-----a------b----A-:1:-1:1:64:2:1:0:5:10"),
    "classic": (classic(Position().board), write_xgid(Position())),
    "compact": (compact(Position().board), write_xgid(Position())),
}
DELIVERIES = {
    "as it is": lambda text: text,
    "on one line": lambda text: text.replace("\n", " "),
    "fenced": lambda text: f"Look at this one:\n```\n{text}\n```\nWhat now?",
    "quoted": lambda text: re.sub("(?m)^", "> ", text),
    "from Windows": lambda text: "\ufeff" + text.replace("\n", "  \r\n"),
    "from a web page": lambda text: text.replace(" ", "\xa0"),
    "without its indent": lambda text: re.sub("(?m)^ +", "", text),
    "with long dashes": lambda text: text.replace("--", "\u2014"),
    "with blank lines": lambda text: text.replace("\n", "\n\n"),
    "before another": lambda text: f"{text}\n\n{XG_DIAGRAM.replace('X to play 52', '')}",
}
each_sample = pytest.mark.parametrize(("text", "xgid"), SAMPLES.values(), ids=SAMPLES)


def without_ids(text):
    return re.sub(r"(?m)^.*(XGID=|Position ID|Match ID).*$", "", text)


@given(boards(), OURS, st.sampled_from(Side), st.booleans())
def test_what_we_draw_reads_back(board, draw, numbers, is_complete):
    if not is_complete:
        board = Board.from_vector([*board.vector[:26], 0, 0])
    assert read_position(draw(board, numbers)).board == board


@given(positions(), OURS)
def test_our_caption_reads_back(position, draw):
    offer = position.offer and Offer.DOUBLE
    position = replace(
        position,
        offer=offer,
        resignation=0,
        cube=min(position.cube, 2**14),
        cube_owner=position.turn if offer else position.cube_owner,
        crawford=position.crawford and position.at_match_point and position.cube == 1 and not offer,
        cube_limit=1024,
    )
    text = f"{draw(position.board, position.turn)}\n{words.describe(position)}"
    read = read_position(text, keep_seats=True)
    assert (read, read.assumed) == (position, Assumed.NOTHING)
    assert read_position(text) == position.for_roller()


@each_sample
@pytest.mark.parametrize("deliver", DELIVERIES.values(), ids=DELIVERIES)
def test_a_diagram_as_it_is_delivered(text, xgid, deliver):
    assert write_xgid(read_position(deliver(text))) == xgid


@each_sample
@pytest.mark.parametrize(("gap", "left"), [(" +", " "), (r"\s+", " "), (" {4}", "\t"), ("  ", " ")])
def test_collapsed_spaces_are_named(text, xgid, gap, left):
    with pytest.raises(InputError, match="spaces were collapsed"):
        read_position(re.sub(gap, left, text))


@each_sample
def test_no_lost_line_or_space_gives_another_board(text, xgid):
    lines = text.splitlines(keepends=True)
    damaged = [text[:at] + text[at + 1 :] for at, letter in enumerate(text) if letter == " "]
    damaged += ["".join(lines[:at] + lines[at + 1 :]) for at in range(len(lines))]
    read = []
    for each in damaged:
        try:
            read.append(read_position(each, keep_seats=True).board)
        except InputError as error:
            read.append(re.search("incomplete|collapsed", str(error))[0])
    assert set(read) == {read_position(text, keep_seats=True).board, "incomplete", "collapsed"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            XG_DIAGRAM.replace("X: 74", "X: 75"),
            "bottom side 75 pips, but the checkers add up to 74",
        ),
        (XG_DIAGRAM.replace("   10", "   1?"), "collapsed or changed"),
        (XG_DIAGRAM.replace("   10", "    2"), "`2` where a checker should be"),
        (XG_DIAGRAM.replace("   10", "   14"), "Red has 17 checkers"),
        (GNUBG_DIAGRAM.replace(" C ", " B "), "X's checkers add up to 14"),
        (FIBS_DIAGRAM.replace("X-2", "X-0"), "X's checkers add up to 13"),
    ],
    ids=range(6),
)
def test_a_diagram_that_contradicts_itself(text, cause):
    with pytest.raises(InputError, match=cause):
        read_position(text)


BARE = "\n".join(line[:44] for line in XG_DIAGRAM.splitlines()[2:15])


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        (
            BARE,
            "X bears off at the bottom, that the bottom side was on roll, that the cube is centred",
        ),
        (
            classic(Position().board),
            "the bottom side was on roll, that the cube is centred and that this is a money game.",
        ),
        (GNUBG_DIAGRAM.replace("7 points match", ""), "the Jacoby rule is off."),
        (
            FIBS_DIAGRAM.replace("5-point", "3-point").replace("2 (owned by Ann)", "1"),
            "this is the Crawford",
        ),
    ],
    ids=range(4),
)
def test_the_caption_says_what_was_assumed(text, assumed):
    assert f"I assumed that {assumed}" in words.describe_with_warnings(read_position(text))


def test_unlisted_checkers_that_cannot_be_off_get_a_remark():
    one_more_outside = BARE.replace("| X    ", "| X  X ", 1)
    assert "Check the count" in words.describe_with_warnings(read_position(one_more_outside))
    assert words.warnings_for(read_position(XG_DIAGRAM)) == []


@pytest.mark.parametrize(
    ("typed", "turn", "dice"),
    [
        ("O to play 6-3", Side.RED, (6, 3)),
        ("X to play: 2 1.", Side.WHITE, (2, 1)),
        ("43 to play", Side.WHITE, (4, 3)),
        ("O on roll, 55% to win", Side.RED, None),
        ("O should hit with 63", Side.WHITE, None),
        ("o to play 63", Side.RED, (6, 3)),
        ("Black to play 63", Side.WHITE, (6, 3)),
        ("X on roll, 2-4 in a match to 7", Side.WHITE, None),
        ("O to play 3-5 away", Side.RED, None),
        ("X doubled last turn, and rolled 31. O to play 42", Side.RED, (4, 2)),
    ],
)
def test_a_roll_typed_under_a_board(typed, turn, dice):
    position = read_position(f"{BARE}\n{typed}", keep_seats=True)
    assert (position.turn, position.dice) == (turn, dice)


def test_a_call_may_stand_above_the_board_or_be_a_double():
    above = read_position(f"Red to play 63\n{classic(Position().board)}", keep_seats=True)
    assert (above.turn, above.dice) == (Side.RED, (6, 3))
    assert read_position(f"{BARE}\nO doubles.", keep_seats=True).offer is Offer.DOUBLE
    assert read_position(f"{BARE}\nAnd if O doubles?").offer is None


@pytest.mark.parametrize(
    "text",
    [
        GNUBG_DIAGRAM,
        FIBS_DIAGRAM,
        XG_DIAGRAM,
        XG_DIAGRAM.replace("to play 52", "on roll, cube action"),
    ],
    ids=range(4),
)
def test_talk_never_overrules_what_a_program_printed(text):
    position = read_position(text, keep_seats=True)
    waiting = "X" if text == GNUBG_DIAGRAM else "O"
    for talk in ("X doubles.", "O doubles.", f"Last turn, {waiting} to play 11.", "O rolled 11"):
        for message in (f"{talk}\n{text}", f"{text}\n{talk}"):
            assert read_position(message, keep_seats=True) == position


def test_a_cube_that_was_cropped_away_is_not_taken_for_the_crawford_game():
    cropped = GNUBG_DIAGRAM.replace("X: Ann (Cube: 2)", "").replace("7 points", "5 points")
    position = read_position(cropped)
    assert (position.at_match_point, position.crawford, position.assumed) == (
        True,
        False,
        Assumed.CUBE,
    )
    for name in ("A|B", "Ann (UK: 8)"):
        assert read_position(GNUBG_DIAGRAM.replace("Ann", name)) == read_position(GNUBG_DIAGRAM)


def test_a_vector_outlives_the_damaged_diagram_above_it():
    board = Board.from_vector([-2, 0, 0, 0, 0, 4, *[0] * 22])
    assert (
        read_position(re.sub(" +", " ", f"{classic(board)}\n{list(board.vector)}")).board == board
    )


def test_fibs_with_x_at_the_bottom_and_its_numbers_outside():
    top, bottom = (
        "     1  2  3  4  5  6        7  8  9 10 11 12",
        "    24 23 22 21 20 19       18 17 16 15 14 13",
    )
    rows = [
        "   | O                |   |                 X |",
        *[f"   |{' ' * 18}|   |{' ' * 19}|"] * 9,
    ]
    rows.insert(5, "   |                  |BAR|                   |v    unlimited match")
    rows[-1] = "   |    X             |   |                   |"
    edge = f"   +{'-' * 42}+"
    footer = "BAR: O-0 X-1   OFF: O-14 X-12   Cube: 1  turn: Ann"
    lines = [top, f"{edge} O: Bob - score: 3", *rows, f"{edge} X: Ann - score: 0", bottom, footer]
    expected = "XGID=--A----------A----------aA:0:0:1:00:0:3:0:0:10"
    assert write_xgid(read_position("\n".join(lines))) == expected


def test_xg_in_another_language():
    text = XG_DIAGRAM.replace("Pip count", "Course").replace(
        "Cube: 4, O own cube", "Videau: 4, O a le videau"
    )
    for each in (text, text.replace("\n", " ")):
        assert read_position(each.replace("X to play", "X à jouer")) == read_position(XG_DIAGRAM)


@pytest.mark.parametrize(
    "name", ["gnubg_move", "xg_cube_fr", "xg_move_de", "xg_move_en", "xg_redouble_en"]
)
@pytest.mark.parametrize("line_break", ["\n", " "])
def test_a_real_export_without_its_id(name, line_break):
    text = shared(f"backgammon/pastes/{name}.txt").read_text("utf-8")
    read = read_position(without_ids(text).replace("\n", line_break))
    assert (read, read.assumed) == (read_position(text), Assumed.NOTHING)


def varied_positions():
    rules = [
        {"length": 7, "score": (2, 4), "cube": 2, "cube_owner": Side.RED},
        {"length": 5, "score": (4, 1), "crawford": True},
        {"length": 5, "score": (1, 4), "dice": None},
        {"score": (3, 0), "cube": 16, "cube_owner": Side.WHITE, "dice": None},
        {},
    ]
    for index, position in enumerate(islice(self_play(3), 0, 900, 9)):
        yield replace(position, **rules[index % len(rules)])


@needs_gnubg
def test_gnubgs_diagrams_and_snowie_lines_agree_with_its_ids(tmp_path):
    humans = ("set player 0 human", "set player 1 human")
    with gnubg(*humans, "set jacoby off", "new match 7") as run:
        for index, position in enumerate(varied_positions()):
            run(f"set xgid {write_xgid(position)}", f"set clockwise {'on' if index % 2 else 'off'}")
            if index % 3 == 0:
                run("swap players")
            shown = run("show board", f"export position snowietxt {tmp_path / 'a.txt'}")
            expected = read_position(shown)
            assert expected.board == position.board
            assert read_position(without_ids(shown)) == expected, shown
            assert read_position(without_ids(shown).replace("\n", " ")) == expected, shown
            assert read_position((tmp_path / "a.txt").read_text()) == expected
        run(
            f"set xgid {write_xgid(Position(cube=8, cube_owner=Side.WHITE))}",
            "double",
        )
        shown = run("show board")
    assert read_position(without_ids(shown)) == read_position(shown)


def test_a_snowie_line():
    line, xgid = case("snowie-position.txt"), "XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:63:0:0:0:5:10"
    for text in (line, f"Try {line.replace('Ann', 'Ann B')}, then", line.replace(";4;", ";\n4;")):
        assert write_xgid(read_position(text)) == xgid
    assert read_position(case("diagram-without-id.txt")) == read_position(line)
    with pytest.raises(InputError, match=r"Snowie line is incomplete: it has \d+ of its 40"):
        read_position(line[:60])
    with pytest.raises(InputError, match="Snowie value 19, `x`"):
        read_position(line.replace(";5;", ";x;"))


def test_a_vector_with_semicolons_is_no_snowie_line():
    vector = (1, 2, 0, 0, 3, 4, *[0] * 17, -2, 0, 0, 5, -13)
    assert read_position(";".join(map(str, vector))).board.vector == vector


def untitled(board, bottom):
    return "\n".join(classic(board, bottom, bottom).splitlines()[1:-1])


@pytest.mark.parametrize("bottom", Side)
@pytest.mark.parametrize(
    ("stacks", "has_caption", "assumed"),
    [
        ("white: 24(2) 13(5) 8(2) 6(4) 5(2) red: 24 18 13(4) 11 8(3) 6(5)", False, True),
        ("white: bar 24(5) 23(9) red: 24(5) 23(10)", False, False),
        ("white: 24(5) 23(9) red: 24(5) 23(10)", False, False),
        ("white: 24(5) 23(10) red: 24(5) 22(10)", True, False),
    ],
)
def test_a_board_without_its_titles_has_either_side_below(bottom, stacks, has_caption, assumed):
    board = read_position(stacks).board
    caption = words.pips(Position(board=board)) * has_caption
    read = read_position(f"{untitled(board, bottom)}\n{caption}", keep_seats=True)
    assert (read.board, read.turn) == (board, bottom)
    mark = "O" if bottom is Side.WHITE else "X"
    assert (f"that {mark} bears off at the bottom" in words.warnings_for(read)[0]) == assumed


@pytest.mark.parametrize(("bottom", "title"), [(Side.WHITE, "White (O)"), (Side.RED, "Red (X)")])
def test_a_board_that_could_be_either_way_up_is_asked_about(bottom, title):
    board = read_position("Nackgammon").board
    with pytest.raises(InputError, match="who plays at the bottom"):
        read_position(untitled(board, bottom))
    assert read_position(f"{untitled(board, bottom)}\n{title}", keep_seats=True).board == board
