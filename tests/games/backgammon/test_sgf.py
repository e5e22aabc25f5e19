"""GNU Backgammon's SGF files."""

from dataclasses import replace

import pytest

from games import InputError
from games.backgammon import Act, Side, read_match, read_position, write_xgid
from games.backgammon.analysis import MatchChances
from games.backgammon.engine.search import as_equities
from games.backgammon.pasted import read_analysis
from games.backgammon.reader import STARTS
from games.records import identify
from tests.support.gnubg import gnubg, needs_gnubg
from tests.support.records import SGF_CUBE, SGF_MATCH, SGF_POSITION, needs_engine
from tests.support.selfplay import random_match

HUMANS = ("set player 0 human", "set player 1 human", "set automatic game off")
QUICK = (
    "set evaluation chequerplay evaluation plies 0",
    "set evaluation cubedecision evaluation plies 0",
)
BOARD = "XGID=-a-B--E-B-a-dDB--b-bcb----"


def test_a_match_with_comments_and_a_set_up():
    match = read_match(SGF_MATCH.encode())
    first, second = match.games
    assert (match.players, first.score_after, second.score_after) == (
        ("Åse", "Bob"),
        (0, 2),
        (0, 3),
    )
    assert [(turn.act, str(turn.play or ""), turn.comment) for turn in first.turns] == [
        (Act.PLAY, "8/5 6/5", "The best *start*, says @everyone ] ```"),
        (Act.PLAY, "8/4 6/4", ""),
        (Act.DOUBLE, "", ""),
        (Act.TAKE, "", ""),
        (Act.END, "", "Resigned here."),
    ]
    assert first.turns[-1].position.dice == (6, 5)
    assert (
        write_xgid(second.turns[0].position)
        == "XGID=-B---------------------abA:0:0:-1:21:0:2:1:3:10"
    )
    assert [turn.fault for game in match.games for turn in game.turns if turn.fault] == []


@pytest.mark.parametrize(
    "saved",
    [
        SGF_MATCH,
        SGF_MATCH.encode("utf-8-sig"),
        SGF_MATCH.encode("utf-16"),
        SGF_MATCH.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        SGF_MATCH.replace("\n", "\r\n").encode(),
        SGF_MATCH.replace("(;", "\n(\n;"),
        f"Subject: our match\n```\n{SGF_MATCH}```",
        SGF_MATCH.replace(";W[double]", "(;W[double]").replace("here.])", "here.])(;W[21xwxv]))"),
    ],
    ids=range(8),
)
def test_as_it_is_saved(saved):
    assert read_match(saved) == read_match(SGF_MATCH.encode())


@pytest.mark.parametrize(
    ("charset", "encoding", "name"),
    [
        ("Big5", "big5", "許功"),
        ("windows-1251", "cp1251", "Иван"),
        ("KOI8-R", "koi8_r", "Иван"),
        ("Shift_JIS", "cp932", "髙橋 能"),
        ("GB2312", "gbk", "朱镕基"),
        ("EUC-KR", "euc_kr", "김민수"),
        ("ISO-8859-2", "iso8859_2", "Łukasz"),
        ("ISO-8859-1", "cp1252", "Šárka"),
        ("Big5", "utf-8", "許功"),
        ("Big5", "utf-16", "許功"),
        ("UTF-8", "cp1252", "Šárka"),
        ("unheard-of", "cp1252", "Šárka"),
        ("hex", "latin_1", "Åse"),
    ],
)
def test_names_are_decoded_as_the_file_says(charset, encoding, name):
    text = f"(;GM[6]CA[{charset}]PW[{name}]PB[x];W[31hefe]C[{name}])"
    match = read_match(text.encode(encoding))
    assert (match.players, match.games[0].turns[0].comment) == ((name, "x"), name)


def test_an_analyzed_match_may_be_larger_than_other_files():
    analysis = "A[0]" + f"[hefe E ver 3 {'0.500000 ' * 6}2C 0 1 0.000000 1]" * 30_000
    content = SGF_MATCH.replace(";B[42qusu]", f";B[42qusu]{analysis}").encode()
    assert len(content) > 2_000_000
    assert read_match(content) == read_match(SGF_MATCH)


def test_the_first_games_seats_hold_throughout():
    first, _ = SGF_MATCH.split("(;FF[4]GM[6]MI")
    second = "(;GM[6]MI[length:3][ws:2][bs:0]PW[Bob]PB[Åse]RE[W+1];W[31hefe])"
    game = read_match(first + second).games[1]
    assert (game.turns[0].actor, game.score_after, game.remarks) == (Side.RED, (0, 3), ())


def test_nackgammon_starts_from_its_own_board():
    (game,) = read_match("(;GM[6]RU[Nackgammon];W[31hefe])").games
    assert game.turns[0].position.board == STARTS["Nackgammon"]


@pytest.mark.parametrize(
    ("move", "cause"), [("4xqusu", "`4xqusu` as a turn"), ("42qus", "`qus` as a play")]
)
def test_a_node_that_cannot_be_read_ends_only_its_game(move, cause):
    first, second = read_match(SGF_MATCH.replace("42qusu", move)).games
    assert cause in first.turns[-1].fault
    assert "Line" not in first.turns[-1].fault
    assert second == read_match(SGF_MATCH).games[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SGF_MATCH[:-20], "incomplete"),
        (SGF_MATCH[:-20] + "\0" * 50, "incomplete"),
        (SGF_MATCH[20:], "incomplete"),
        (SGF_MATCH.replace(";B[take]", ";B[take]?"), "damaged"),
        ("(;FF[4]GM[1]SZ[19];B[pd];W[dp])", "another game, such as Go"),
        (SGF_MATCH.replace("RU[Crawford]", "RU[Hypergammon3]"), "Hypergammon"),
        (SGF_MATCH.replace("[length:3][game:1]", "[length:5]"), "Game 2 starts a second match"),
        (SGF_POSITION, "one position, not a match"),
    ],
    ids=range(8),
)
def test_a_file_that_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_match(text)


def test_a_position_with_its_ranking():
    saved = identify(SGF_POSITION.encode())
    assert (write_xgid(saved.position), saved.comment) == (
        f"{BOARD}:1:1:1:63:2:4:0:7:10",
        "Hit loose.",
    )
    ranked = [(str(each.play), each.depth, each.equity) for each in saved.plays]
    assert ranked == [("14/8 13/10*", "Rollout", 0.71), ("13/10* 13/7", "2-ply", 0.730982)]


def test_a_ranking_never_goes_on_past_a_play_that_cannot_be_read():
    assert identify(SGF_POSITION.replace("X ver 3", "X ver 2").encode()).plays == ()


def test_a_cube_analysis_is_no_double():
    saved = identify(SGF_CUBE.encode())
    assert (saved.position.offer, saved.cube) == (None, MatchChances(0.478912, 0.509496))


def test_a_hint_on_a_pending_double_is_no_answer():
    saved = identify(SGF_CUBE.replace(";B[double]", ";B[double];B[take]").encode())
    assert (write_xgid(saved.position), saved.cube.take) == (
        f"{BOARD}:1:1:1:D:2:4:0:7:10",
        0.509496,
    )
    (game,) = read_match("(;GM[6];W[31hefe];B[double];B[take])").games
    assert [turn.act for turn in game.turns] == [Act.PLAY, Act.DOUBLE, Act.END]


@needs_engine
def test_match_chances_from_another_table_are_not_converted():
    # GNU Backgammon's figures for one position, by Kazaross XG2 and by Zadeh's table.
    chances = "0.633196 0.120019 0.002497 0.074615 0.000794"
    converted = []
    for cubeless in (0.377064, 0.391749):
        figures = f"{chances} {cubeless} 0.462160 {chances} {cubeless} 0.505291"
        text = f"{SGF_CUBE.partition('DA[')[0]}DA[E ver 3 1C 1 0.000000 1 {figures}])"
        saved = identify(text.encode())
        converted.append(as_equities(saved.position, saved.cube))
    assert [cube is None for cube in converted] == [False, True]


@needs_gnubg
@pytest.mark.parametrize("seed", range(3))
def test_what_gnubg_saves_is_the_same_as_its_twin(tmp_path, seed):
    (tmp_path / "a.mat").write_text(random_match(seed, 5))
    with gnubg() as run:
        run(f"import mat {tmp_path}/a.mat", f"save match {tmp_path}/b.sgf")
        run(f"export match mat {tmp_path}/b.mat")
    sgf, twin = (read_match((tmp_path / name).read_bytes()) for name in ("b.sgf", "b.mat"))
    assert sgf == twin


@needs_gnubg
def test_a_set_up_and_a_beaver_as_gnubg_saves_them(tmp_path):
    xgid = f"{BOARD}:1:1:1:00:0:0:3:0:10"
    with gnubg(*HUMANS, "new session") as run:
        run(f"set xgid {xgid}", "double", "redouble", "take", "set dice 6 3", "move 14/8 14/11")
        shown = run("show board", f"save match {tmp_path}/a.sgf")
    (game,) = read_match((tmp_path / "a.sgf").read_bytes()).games
    assert [turn.act for turn in game.turns] == [Act.DOUBLE, Act.BEAVER, Act.PLAY, Act.END]
    assert game.turns[0].position.for_roller() == replace(read_position(xgid), beavers=False)
    assert game.turns[-1].position.for_roller() == read_position(shown)


@needs_gnubg
@needs_engine
@pytest.mark.parametrize(
    ("details", "commands"),
    [
        ("1:1:1:63:2:4:0:7", ()),
        ("0:0:1:21:4:0:1:5", ("swap players",)),
        ("0:0:1:00:0:0:1:0", ()),
        ("1:1:1:00:2:4:0:7", ("swap players",)),
        ("0:0:1:00:1:4:0:5", ()),
        ("0:0:1:00:3:1:0:5", ("double",)),
        ("0:0:1:00:0:3:0:5", ("hint", "cmark cube set rollout", "analyze rollout cube")),
    ],
)
def test_a_saved_position_has_the_figures_that_gnubg_shows(tmp_path, details, commands):
    rollouts = ("trials 4", "chequerplay plies 0", "cubedecision plies 0")
    with gnubg(
        *HUMANS, *QUICK, *(f"set rollout {each}" for each in rollouts), "new match 7"
    ) as run:
        run(f"set xgid {BOARD}:{details}:10", *commands)
        shown = read_analysis(run("show board", "hint 5", f"save position {tmp_path}/a.sgf"))
    saved = identify((tmp_path / "a.sgf").read_bytes())
    assert saved.position == shown.position
    assert [(each.play, each.depth) for each in saved.plays[:5]] == [
        (e.play, e.depth) for e in shown.plays
    ]
    figures = [each.equity for each in saved.plays[:5]]
    expected = [each.equity for each in shown.plays]
    if cube := saved.cube:
        cube = as_equities(saved.position, cube) if saved.position.length else cube
        figures, expected = [cube.no_double, cube.take], [shown.cube.no_double, shown.cube.take]
    assert expected
    assert figures == pytest.approx(expected, abs=0.001)
