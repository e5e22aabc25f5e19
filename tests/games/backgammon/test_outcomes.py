"""A record's winners and scores, checked against its score lines and the rules."""

import re

import pytest

from games.backgammon import Act, Side, read_match, write_gnu_id
from games.backgammon.match.score_sheet import Entry, EntryKind, Sheet, write_match
from games.backgammon.reader import STARTS
from tests.support.gnubg import gnubg, needs_gnubg
from tests.support.records import MATCH, case

OPENED = " 1) 31: 8/5 6/5                 42: 8/4 6/4"
RIGHT = " " * 33
# White bears off the last checker, and Red has borne off none.
GAMMON = "; Set Pos=-A-----------------o------/0\n 1) 21: 1/0                     11:"


def record(*games, length=7):
    """Each game is its score, then its rows."""
    lines = [f" {length} point match"]
    for number, ((white, red), *rows) in enumerate(games, 1):
        lines += [f" Game {number}", f" Ann : {white}{RIGHT}Bob : {red}", *rows]
    return "\n".join(lines)


def faults(match):
    return [turn.fault for game in match.games for turn in game.turns if turn.fault]


@pytest.mark.parametrize(
    ("name", "score", "turns"),
    [
        ("winner-after-losses-line.txt", (7, 1), 2),
        ("cell-hidden-roll.txt", (0, 1), 2),
        ("cell-resign.txt", (1, 0), 3),
        ("cell-resigned-game.mat", (3, 5), 2),
        ("cell-stray-name.mat", (1, 0), 2),
        ("set-pos-opening.txt", (1, 0), 2),
        ("last-play-repeated.mat", (0, 3), 56),
        ("nackgammon-set-up.mat", (1, 0), 2),
        ("last-bear-off-zero-zero.mat", (1, 0), 33),
    ],
)
def test_dialects_that_hold_no_fault(name, score, turns):
    match = read_match(case(name))
    last = match.games[-1]
    assert (last.score_after, len(last.turns) - 1) == (score, turns)
    assert (faults(match), last.remarks) == ([], ())


def test_a_set_up_is_where_the_game_starts():
    (game,) = read_match(case("nackgammon-set-up.mat")).games
    assert game.turns[0].position.board == STARTS["Nackgammon"]


def test_the_second_players_illegal_play_swaps_no_colours():
    (game,) = read_match(case("illegal-play-by-second-player.mat")).games
    assert [bool(turn.fault) for turn in game.turns] == [False, True, False, False, False, False]
    assert game.turns[2].position.board.white[5] == 2


def test_an_illegal_play_without_a_board_ends_its_game():
    match = read_match(case("cell-illegal-play-no-board.mat"))
    assert [game.score_after for game in match.games] == [(1, 0), (1, 1)]
    assert [fault[:8] for fault in faults(match)] == ["Line 11:"]


def test_the_winners_last_play_beside_wins_is_no_play_of_the_loser():
    rows = " 1) 31: 8/5 6/5   21: 6/4 4/3\n 2) 31: 8/5 6/5   21: 13/11 3/2\n 3) 21: 13/11 3/2"
    assert faults(read_match(record(((0, 0), rows + "  Wins 1 point")))) == []
    assert len(faults(read_match(record(((0, 0), rows))))) == 1


def test_a_missing_turn_ends_its_game():
    rows = (OPENED, " 2) 21: 13/11 6/5", " 3) 21: 13/11 6/5    21: 13/11 6/5")
    (game,) = read_match(record(((0, 0), *rows))).games
    assert [turn.act for turn in game.turns] == [Act.PLAY] * 3 + [Act.END]
    assert game.turns[-1].fault.startswith("Line 6: Red's turn before this is missing.")


@pytest.mark.parametrize(
    "text",
    [
        *(case("hidden-play-mid-game.mat").replace("???", mark) for mark in ("???", "? ?", "")),
        "(;GM[6]MI[ws:0][bs:0]RE[B+1R];W[31hefe];B[42qusu];W[64];B[53qvsv];W[61mghg])",
    ],
    ids=range(4),
)
def test_a_hidden_play_ends_its_game_and_leaves_the_result(text):
    (game,) = read_match(text).games
    assert [turn.act for turn in game.turns] == [Act.PLAY, Act.PLAY, Act.END]
    assert "The file does not show how White played 64." in game.turns[-1].fault
    assert (game.score_after, game.remarks) == ((0, 1), ())


def test_a_hidden_play_of_a_blocked_roll_hides_nothing():
    assert read_match(MATCH.replace("66:    ", "66: ???")) == read_match(MATCH)


@pytest.mark.parametrize(
    "last_rows",
    [
        f" 1) 21: 1/0{RIGHT}Wins 2 points",
        f" 1) 21: 1/0 0/0{RIGHT}Wins 2 points",
        " 1) 21: 1/0 Wins 2 points",
        f" 1) 21: 1/0{RIGHT}Losses 2 points  Wins 2 points",
    ],
)
def test_wins_beside_the_last_bear_off_is_that_players(last_rows):
    set_up = GAMMON.partition("\n")[0]
    match = read_match(record(((0, 0), set_up, last_rows)))
    assert (match.games[0].score_after, faults(match), match.games[0].remarks) == ((2, 0), [], ())


def test_wins_after_a_pass_in_the_same_row_is_the_doublers():
    (game,) = read_match(record(((0, 0), OPENED, " 2) Doubles => 2   Drops  Wins 1 point"))).games
    assert (game.score_after, game.remarks) == ((1, 0), ())


@pytest.mark.parametrize(
    ("games", "score", "remark"),
    [
        (
            [((0, 0), GAMMON, "     Wins 1 point")],
            (2, 0),
            "gammon on the board gives White 2 points, but line 6 gives White 1 .* I give White 2",
        ),
        (
            [((0, 0), GAMMON, "     Wins 1 point"), ((1, 0), OPENED)],
            (1, 0),
            "score line gives White 1 point, but a gammon on the board .* I give White 1",
        ),
        ([((0, 0), GAMMON, RIGHT + "Wins 2 points")], (2, 0), "line 6 gives Red 2 points"),
        (
            [((0, 0), OPENED, " 2) Doubles => 2   Drops", "     Wins 2 points")],
            (1, 0),
            "The pass gives White 1 point, but .* I give White 1",
        ),
        ([((0, 0), OPENED, "     Wins 1 point"), ((0, 1), OPENED)], (0, 1), "line 5 gives White"),
        ([((0, 0), OPENED, "     Wins 1 point"), ((2, 1), OPENED)], (2, 1), "ended at 1-0"),
        ([((0, 0), OPENED, "     Wins 1 point"), ((0, 0), OPENED)], (0, 0), "ended at 1-0"),
        ([((0, 0), OPENED), ((5, 0), OPENED)], (5, 0), "worth 1 or 2 or 3. I count 5"),
        ([((0, 0), OPENED, "     Wins 4016 point")], (1, 0), "4,016 points, but .* I count 1"),
        ([((0, 0), OPENED, "     Wins 1 point and the match")], (7, 0), "White won the match"),
        ([((6, 0), OPENED, "     Wins 1 point"), ((7, 0), OPENED)], (7, 0), "already over"),
        ([((0, 0), OPENED, " 2) Wins 1 point    Wins 1 point")], (1, 0), "both players"),
        ([((0, 0), OPENED, " 2) Losses 1 point", "     Wins 1 point")], (1, 0), "both players"),
        ([((0, 0), OPENED, " Losses 1 point")], (0, 0), "does not show who won"),
    ],
)
def test_a_record_is_never_overruled_in_silence(games, score, remark):
    match = read_match(record(*games))
    assert match.games[-1].score_after == score
    assert re.search(remark, " ".join(said for game in match.games for said in game.remarks))


@pytest.mark.parametrize("points", [1, 2, 7])
def test_points_beyond_the_match_may_be_written_any_way(points):
    (game,) = read_match(record(((6, 5), GAMMON, f"     Wins {points} and the match"))).games
    assert (game.score_after, game.remarks) == ((7, 5), ())


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ([OPENED, " 2) Doubles (2)      Takes", " 3) Resigns    Accepts"], (0, 2)),
        ([OPENED, " 2) Resigns    Rejects", " 3) 21: 13/11 6/5    Resigns"], (1, 0)),
        ([OPENED, "     Wins 0 points"], (1, 0)),
        (["; Set Pos=-A----------------------b-/0", " 1) 31: 1/0", "     Wins 1 point"], (1, 0)),
        ([OPENED, "Wins 1 point", "Game 2:", f"Ann : 0{RIGHT}Bob : 1", OPENED], (0, 1)),
    ],
)
def test_odd_but_sound_endings_get_no_warning(rows, score):
    match = read_match(record(((0, 0), *rows)))
    assert (match.games[-1].score_after, faults(match)) == (score, [])
    assert not any(game.remarks for game in match.games)


def test_an_unreadable_cell_leaves_the_wins_beside_it():
    (game,) = read_match(record(((0, 0), OPENED, f" 2) Timeout{RIGHT}Wins 2 points"))).games
    assert (game.score_after, game.turns[-1].fault[:7]) == ((0, 2), "Line 5:")


def test_plays_after_a_pass_are_not_dropped_in_silence():
    text = record(((0, 0), OPENED, " 2) Doubles => 2    Drops", " 3) 21: 13/11 6/5"))
    assert faults(read_match(text)) == ["Line 6: The game is over, but the file has more moves."]


def test_with_the_columns_lost_a_lone_wins_names_nobody():
    (game,) = read_match(re.sub(" +", " ", record(((0, 0), OPENED, RIGHT + "Wins 1 point")))).games
    assert (game.winner, game.remarks) == (None, ("The file does not show who won.",))


def test_players_who_change_columns_keep_their_colours():
    text = record(((0, 0), OPENED, "     Wins 1 point"), ((0, 1), OPENED, "     Wins 2 points"))
    head, tail = text.split("Game 2")
    tail = tail.replace("Ann", "?").replace("Bob", "Ann").replace("?", "Bob")
    first, second = read_match(f"{head}Game 2{tail}").games
    assert (second.score_after, second.turns[0].actor) == ((1, 2), Side.RED)
    assert first.remarks == second.remarks == ()


def test_a_damaged_score_line_costs_nothing():
    second = read_match(MATCH.replace("*B* : 2", "*B*")).games[1]
    assert second.turns == read_match(MATCH).games[1].turns
    assert second.remarks == ("I cannot read a score under line 12, so I continue from 2-0.",)


def test_a_double_in_the_crawford_game_is_marked_unless_the_record_may_begin_after_it():
    doubled = ((6, 0), OPENED, " 2) 21: 6/5 6/4       Doubles => 2", " 3) Takes")
    assert faults(read_match(record(doubled))) == []
    (fault,) = faults(read_match(record(((5, 0), OPENED), doubled)))
    assert "this is the Crawford game" in fault


NAMES = [
    "नमस्ते दुनिया",
    "می\u200cخواهم",
    "a＼",
    "b“]",
    "👨‍👩‍👧 ❤️",
    "x: 3",
    "Bob, 12",
    "#1 ;-)",
    "12) a",
]


@pytest.mark.parametrize("name", NAMES)
def test_names_survive_writing_and_reading(name):
    play = Entry(Side.WHITE, EntryKind.PLAY, "31: 8/5 6/5")
    sheet = Sheet((0, 0), (play, Entry(Side.RED, EntryKind.WIN, "Wins 1 point")))
    for players in ((name, "Ann"), ("Ann", name)):
        match = read_match(write_match(players, 1, [sheet]))
        assert (match.players, match.games[0].score_after) == (players, (0, 1))


@needs_gnubg
@pytest.mark.parametrize("cube", [0, 1, -2])
def test_a_set_up_is_read_as_gnubg_reads_it(tmp_path, cube):
    text = record(
        ((0, 0), f"; Set Pos=-b----E-C---eE---c-e---AA-/{cube}", f" 1){RIGHT}65: 24/13\n")
    )
    (tmp_path / "a.mat").write_text(text)
    with gnubg() as run:
        shown = run(f"import mat {tmp_path / 'a.mat'}", "show board")
    end = read_match(text).games[0].turns[-1].position
    position_id, match_id = write_gnu_id(end.flipped()).split(":")  # its left player is our Red
    assert position_id in shown
    assert f": {match_id[:2]}" in shown, "the cube and its owner"
