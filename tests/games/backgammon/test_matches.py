import re

import pytest

from games.backgammon import Side
from games.backgammon.analysis import CubeAction
from games.backgammon.match.reading import read_match
from games.backgammon.match.record import Act
from games.backgammon.pasted import holds_analysis, read_analysis
from games.errors import InputError
from games.typed import decode
from tests.support.records import ANALYSIS, MATCH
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
        ("nbgf_latin1.mat", 11, (6, 15), 1),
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
    ("old", "new", "cause"),
    [
        ("24/13", "24/l3", "Line 8: I cannot read `24/l3`"),
        ("65:", "75:", "Line 8: .*a die shows 1 to 6"),
        ("Doubles => 2", "21: 6/5 6/4", "Line 8: somebody takes, but nobody has doubled"),
        ('[Site "Kitchen"]', "Set Pos=-a-B--E-B-a-dDB--b-bcb----/0", "Line 1 sets up a position"),
        ("*B* : 2", "*B*", "Line 13 should be a score"),
    ],
)
def test_what_cannot_be_read_names_its_line(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_match(MATCH.replace(old, new))


@pytest.mark.parametrize("text", [ANALYSIS, " ".join(ANALYSIS.split())])
def test_a_pasted_ranking_and_its_whole_note_are_kept(text):
    pasted = read_analysis(text)
    assert [(str(entry.play), entry.equity) for entry in pasted.plays] == [
        ("24/23 13/9", -0.006),
        ("13/9 6/5", -0.004),
        ("13/8", -0.036),
    ]
    assert pasted.note == ANALYSIS.split("\n")[-4]
    assert holds_analysis(text)
    assert not holds_analysis(text[:60])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("gnubg_double", CubeAction.TAKE),
        ("xg_cube_fr", CubeAction.TAKE),
        ("xg_redouble_en", CubeAction.TOO_GOOD),
        ("gnubg_move", "24/23 8/4*"),
        ("xg_move_de", "19/18 14/12"),
        ("xg_move_en", "19/18 14/12"),
    ],
)
def test_real_pasted_analyses(name, answer):
    text = shared(f"backgammon/pastes/{name}.txt").read_text(encoding="utf-8")
    for pasted in map(read_analysis, (text, " ".join(text.split()))):
        assert (pasted.cube.action if pasted.cube else str(pasted.plays[0].play)) == answer
        assert pasted.cube or (len(pasted.plays), pasted.note) == (5, "")


def test_four_decimals_and_a_note_above_a_gnubg_export():
    text = (
        "Hit loose.\n GNU Backgammon  Position ID: 4HPkASLgc/ABMA Match ID : cAmmAAAAAAAE\n"
        "1. Cubeful 4-ply 24/23 8/4* Eq.: -0.1680\n2. Cubeful 4-ply 13/8 Eq.: -0.2140 (-0.0460)\n"
        " 0.4500 0.1210 0.0050 - 0.5500 0.1640 0.0100"
    )
    assert holds_analysis(text)
    assert read_analysis(text).note == "Hit loose."


def test_after_a_beaver_the_doubler_answers():
    record = MATCH.replace("3)  Takes   ", "3)  Beavers => 4   Takes\n 4) 66:")
    turns = read_match(record).games[0].turns
    assert [turn.actor for turn in turns[3:6]] == [Side.RED, Side.WHITE, Side.RED]
    assert turns[6].position.cube == 4


def test_a_second_beaver_is_a_raccoon():
    record = MATCH.replace("3)  Takes   ", "3)  Beavers => 4   Beavers => 8\n 4) 66:")
    assert read_match(record).games[0].turns[6].position.cube == 8


def test_an_illegal_hit_is_marked_and_kept():
    record = " Game 1\n A : 0  B : 0\n 1) 64: 24/14  31: 13/11* 11/9\n 2) 42: bar/21 13/11"
    turns = read_match(record).games[0].turns
    assert [bool(turn.fault) for turn in turns] == [False, True, False, False]


def translated(ids, body):
    return f"Mine.\nTulos (0 pelin) on: ann 0, bob 0\n\n Table GNU ID: {ids}\n{body}"


@pytest.mark.parametrize(
    ("cubeful", "ply", "equity"),
    [("Tuplattu peli", "kerros", "Voitto-odote"), ("Con cubo («cubeful»)", "turno", "Equidad")],
)
def test_gnubgs_plays_in_other_languages(cubeful, ply, equity):
    body = (
        f"1. {cubeful} 2-{ply}  24/23 8/4*  {equity}: -0.168\n"
        f"2. {cubeful} 0-{ply}  13/8  {equity}: -0.214 (-0.046)"
    )
    pasted = read_analysis(translated("4HPkASLgc/ABMA:cAmmAAAAAAAE", body))
    assert [entry.depth for entry in pasted.plays] == [f"2-{ply}", f"0-{ply}"]
    assert pasted.note == "Mine."


def test_gnubgs_cube_in_japanese():
    body = "1. ダブル、パス +1.000\n2. ダブル、テイク+1.056 (+0.056)\n3. ノーダブル +0.877"
    cube = read_analysis(translated("2M3gCSCMz+ANAA:UQngAEAAEAAE", body)).cube
    assert (cube.no_double, cube.take, cube.drop) == (0.877, 1.056, 1)
