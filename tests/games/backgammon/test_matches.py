import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.backgammon import Side, read_match
from games.backgammon.match.record import Act
from games.typed import decode
from tests.support.records import MATCH
from tests.support.shared import shared


def faults(match):
    return [turn for game in match.games for turn in game.turns if turn.fault]


@pytest.mark.parametrize(
    ("name", "games", "score", "illegal"),
    [
        ("foxamon_3pt.mat", 1, (3, 0), 0),
        ("galaxy_5pt_losses.txt", 5, (5, 2), 0),
        ("galaxy_empty-name.txt", 1, (1, 0), 0),
        ("galaxy_row-glued.txt", 2, (0, 3), 0),
        ("nbgf_latin1.mat", 11, (6, 15), 0),
        ("opengammon_5pt.mat", 4, (0, 5), 0),
        ("snowie_illegal-play.mat", 25, (21, 16), 1),
        ("studio_3pt_wins4016.txt", 2, (0, 3), 0),
        ("text-named-xg.xg", 7, (7, 5), 0),
        ("xg2_club_7pt.txt", 8, (5, 7), 0),
        ("xg2_money_players-reversed.txt", 1, (1, 0), 0),
        ("xg_25pt.mat", 17, (10, 25), 2),
        ("xg_old_dubrovnik.txt", 14, (11, 8), 0),
    ],
)
def test_real_matches(name, games, score, illegal):
    match = read_match(decode(shared(f"backgammon/matches/{name}").read_bytes()))
    assert (len(match.games), match.games[-1].score_after) == (games, score)
    assert [turn.act for turn in faults(match)] == [Act.PLAY] * illegal
    assert any(game.remarks for game in match.games) == (name == "studio_3pt_wins4016.txt")


def test_cube_crawford_resignations_and_an_illegal_play():
    first, second = (match := read_match(MATCH)).games
    assert match.players == ("Åse *B*", "Bob")
    assert [turn.act for turn in first.turns[3:6]] == [Act.DOUBLE, Act.TAKE, Act.PLAY]
    assert [turn.could_double for turn in first.turns[:7]] == [0, 1, 1, 0, 0, 0, 1]
    assert first.turns[-1].position.cube_owner is Side.WHITE
    assert [game.turns[0].position.crawford for game in match.games] == [False, True]
    assert (second.turns[0].actor, second.score_after) == (Side.RED, (3, 0))
    (illegal,) = faults(match)
    assert "13/10 does not fit the roll 52" in illegal.fault
    assert second.turns[2].position.board.white[10] == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda text: re.sub(" {2,}", "\t", text),
        lambda text: re.sub(" +", " ", text),
        lambda text: text.replace(" ", "\xa0").replace("\n", " \n\n"),
        lambda text: f"Club night\n{text}\nThanks for playing",
    ],
)
def test_spacing_and_remarks_change_nothing(change):
    assert read_match(change(MATCH)) == read_match(MATCH)


def test_an_impossible_play_ends_its_game_only():
    match = read_match(MATCH.replace("65: 24/13", "65: 22/11"))
    assert "Line 8" in match.games[0].turns[-1].fault
    assert match.games[1] == read_match(MATCH).games[1]


@pytest.mark.parametrize(
    ("old", "new", "cause", "turns"),
    [
        ("24/13", "24/l3", "Line 8: I cannot read `24/l3`", 5),
        ("65:", "75:", "Line 8: .*a die shows 1 to 6", 5),
        ("65: 24/13", "oops", "Line 8: I cannot read `oops` as a turn", 5),
        ("4) 21: bar/22", "4) what", "Line 9: I cannot read `what` as a turn", 6),
        ("53: ????", "what", "Line 9: I cannot read `what` as a turn", 7),
        ("24/13", "24/13 " * 99, "Line 8: This line is too long", 4),
        ("24/13", "Illegal play", "Line 8: .*does not show the next board", 5),
        ("Doubles => 2", "21: 6/5 6/4", "Line 8: A player takes, but nobody has doubled", 4),
        ("  2) 66:", "; Set Pos=-b-/0\n  2) 66:", "Line 7: .*3 cells", 2),
    ],
)
def test_a_bad_cell_names_its_line_and_costs_only_the_rest_of_its_game(old, new, cause, turns):
    first, second = read_match(MATCH.replace(old, new)).games
    assert re.search(cause, first.turns[-1].fault)
    assert (len(first.turns) - 1, first.score_after, first.remarks) == (turns, (2, 0), ())
    assert second == read_match(MATCH).games[1]


@given(st.integers(6, 10), st.integers(0, 50), st.text("0123456789:/() ?*WinsTakes", max_size=6))
def test_no_damage_to_a_row_reaches_the_next_game(line, column, damage):
    lines = MATCH.split("\n")
    lines[line - 1] = lines[line - 1][:column] + damage + lines[line - 1][column + 3 :]
    first, second = read_match("\n".join(lines)).games
    assert (first.score_after, second) == ((2, 0), read_match(MATCH).games[1])


def test_after_a_beaver_the_doubler_answers():
    record = MATCH.replace("3)  Takes   ", "3)  Beavers => 4   Takes\n 4) 66:")
    turns = read_match(record).games[0].turns
    assert [turn.actor for turn in turns[3:6]] == [Side.RED, Side.WHITE, Side.RED]
    assert turns[6].position.cube == 4


def test_a_second_beaver_is_a_raccoon():
    record = MATCH.replace("3)  Takes   ", "3)  Beavers => 4   Beavers => 8\n 4)        ")
    assert read_match(record).games[0].turns[6].position.cube == 8


def test_an_illegal_hit_is_marked_and_kept():
    record = " Game 1\n A : 0  B : 0\n 1) 64: 24/14  31: 13/11* 11/9\n 2) 42: bar/21 13/11"
    turns = read_match(record).games[0].turns
    assert [bool(turn.fault) for turn in turns] == [False, True, False, False]


@pytest.mark.parametrize("name", ["match-7pt.mat", "match-7pt.sgf", "match-7pt.xg"])
def test_every_format_numbers_its_moves_by_the_rows_of_the_mat_file(name):
    games = read_match(shared(f"backgammon/binary/{name}").read_bytes()).games
    text = shared("backgammon/binary/match-7pt.mat").read_text("utf-8")
    rolls = re.findall(r"(?m)^ *(\d+)\) (\d\d):", text)
    whites = [
        (str(number), "{}{}".format(*turn.position.dice))
        for game in games
        for number, turn in zip(game.numbers, game.turns, strict=True)
        if turn.position.dice and turn.actor is Side.WHITE
    ]
    assert whites == [(row, "".join(sorted(dice, reverse=True))) for row, dice in rolls]


def test_a_money_session_keeps_its_cube_limit():
    text = '; [CubeLimit "8"]\n' + MATCH.replace("3 point", "0 point")
    assert read_match(text).games[0].turns[0].position.cube_limit == 8
