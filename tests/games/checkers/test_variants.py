"""Which rules a game is played by, and the ways that sites and people write it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.checkers.fen import write_fen
from games.checkers.inference import play_through, with_variants
from games.checkers.notation import read_move
from games.checkers.pasted import contains_checkers
from games.checkers.pdn import read_pdn
from games.checkers.position import Position
from games.checkers.reader import copyable, read_line
from games.checkers.tags import players
from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN, VARIANTS
from games.errors import InputError
from games.records import checkers_games, checkers_position
from renderers.checkers_text import diagram
from tests.support.records import GNUBG_DIAGRAM, MATCH, XG_DIAGRAM, case, unplayable
from tests.support.selfplay import checkers_moves
from tests.support.shared import shared
from tests.support.strategies import checkers_positions


def end(position=None, moves=None, variant=None):
    return read_line(position, moves, variant).positions[-1]


@pytest.mark.parametrize("variant", [RUSSIAN, BRAZILIAN])
@pytest.mark.parametrize(
    "moves",
    [
        "1. c3-d4 f6-e5 2. d4:f6 g7:e5",
        "c3-d4 f6-e5 d4xf6 g7xe5",
        "C3-D4, F6-E5, D4XF6, G7-E5",
        "1.c3d4 f6e5 2.d4f6 g7e5",
        "с3–d4 f6 - е5 d4хf6 g7×е5",  # Cyrillic letters, and a phone's signs
    ],
)
def test_algebraic_moves_as_people_write_them(variant, moves):
    assert end(None, moves, variant) == end(None, "22-18 11-15 18x11 8x15", variant)


def test_algebraic_american_has_either_side_below():
    meant = end(None, "11-15 22-18")
    assert end(None, "c3-d4 f6-e5", AMERICAN) == end(None, "f6-e5 c3-d4", AMERICAN) == meant
    assert read_move(Position.start(AMERICAN), "c3-d4").path == (11, 15)
    with pytest.raises(InputError, match="ambiguous"):
        read_move(end("W:WK22,K11:B1"), "c3-d4")


@pytest.mark.parametrize(
    ("text", "variant", "fen"),
    [
        ("W:Wa1,Kc3:Bb8", RUSSIAN, "W:Wa1,Kc3:Bb8"),
        ("What now? b:wA1, kC3:bB8, I think", RUSSIAN, "B:Wa1,Kc3:Bb8"),
        ("Brazilian draughts W:W29,K22:B1", BRAZILIAN, "W:Wa1,Kc3:Bb8"),
        ('[GameType "21"] [FEN "W:Wa1,Kc3:Bb8"]', AMERICAN, "W:WK22,29:B1"),
        ('[Variant "American/English"] [FEN "W:W29,K22:B2"]', AMERICAN, "B:W31:B4,K11"),
        ("From the International Checkers Hall of Fame: B:W21:B1", AMERICAN, "B:W21:B1"),
        ("Italian checkers open\nAmerican checkers · Black to move B:W21:B1", AMERICAN, "B:W21:B1"),
        ('Brazilian: [FEN "W:Wa1:Bb8"]', BRAZILIAN, "W:Wa1:Bb8"),
        ('[Variant "Standard"] [FEN "B:W21:B1"] Black to win. Hint: 1-5', AMERICAN, "B:W21:B1"),
        ('[Variant "Ballot"] [GameType "21"] [FEN "B:W21:B1"]', AMERICAN, "B:W21:B1"),
        ("||https://playstrategy.org/analysis/brazilian/W:W29:B1||", BRAZILIAN, "W:Wa1:Bb8"),
        ("https://lidraughts.org/analysis/W:W21:B1:H0:F1", INTERNATIONAL, "W:W21:B1"),
        ("<https://lidraughts.org/editor/russian/B%3AWa1%3ABb8?color=black>", RUSSIAN, "B:Wa1:Bb8"),
        ("[see](https://lidraughts.org/analysis/brazilian/W:W29:B1#0).", BRAZILIAN, "W:Wa1:Bb8"),
        ("lidraughts.org/editor?fen=W%3AWa1%3ABb8&variant=brazilian,", BRAZILIAN, "W:Wa1:Bb8"),
    ],
)
def test_a_position_and_its_variant(text, variant, fen):
    assert contains_checkers(text)
    assert (end(text).variant, write_fen(end(text))) == (variant, fen)
    assert end(checkers_position(text.encode("utf-16"))) == end(text)


@pytest.mark.parametrize(
    "text", [XG_DIAGRAM, GNUBG_DIAGRAM, MATCH, "24-18 13-11", "4HPwATDgc/ABMA"]
)
def test_backgammon_is_not_taken_for_checkers(text):
    assert not contains_checkers(text)


@pytest.mark.parametrize(
    ("text", "moves", "cause"),
    [
        ("https://lidraughts.org/analysis/frisian/W:W31:B1", None, "variant is `frisian`"),
        ('[GameType "20"] [Variant "Antidraughts"] 1. 32-28 *', None, "`Antidraughts`"),
        ('[GameType "20,W,8,8,N2,0"] start', None, "different board size"),
        ("Italian checkers W:W21:B1", None, "variant is `Italian`"),
        ("https://lidraughts.org/AbCdEfGh", None, "has no FEN"),
        ("W:Wa2:Bb8", None, "`a2` is a light square"),
        ("W:Wa1,a1:Bb8", None, "a1 is listed twice"),
        ('[GameType "20"] start', "c3-d4", "numbered squares"),
        (None, "c3-d4 f6-e5 a3-b4", "a capture is compulsory: d4:f6"),
        ('[GameType "25"] 1. cd4 fe5 *', None, "cannot read `cd4`"),
        ('[Event "a"] 1. c3-d4 f6-e9', None, "cannot read `f6-e9`"),
        ("W:Wa1,c3:Bd8,f8 1. c3-d4", None, "put it in `moves`"),
        ('[Event "a"] 1. c3-d4 oops f6-e5 *', None, "cannot read `oops`"),
        ('[Event "a"] 1. c3-d4 * [Event "b"] 1. a3-b4 *', None, "several games"),
    ],
)
def test_what_cannot_be_played_is_named(text, moves, cause):
    with pytest.raises(InputError, match=cause):
        read_line(text, moves)


@given(checkers_positions(), st.booleans(), st.sampled_from(["\n", " ", "\r\n"]))
def test_our_own_board_reads_back(position, flipped, newline):
    board = f"```\n{diagram(position, flipped=flipped)}\n```\n".replace("\n", newline)
    for caption in (f"{position.turn} to move", f"`{copyable(position)}`"):
        line = read_line(board + caption, None)
        assert (line.positions, line.remarks) == ([position], {})


def test_a_board_that_does_not_say_whose_move_it_is():
    board = diagram(end(None, "11-15"))
    for caption, turn in (("", "Black"), ("Black 11-15\nYour turn, Ann.", "White")):
        line = read_line(f"{board}\n{caption}", None)
        assert line.positions[0].turn == turn
        assert f"I assumed it is {turn}'s move" in "".join(line.remarks.values())


def test_a_damaged_board_is_refused():
    board = diagram(start := Position.start(RUSSIAN))
    with pytest.raises(InputError, match="7 rows"):
        read_line(board.replace(" 5 |", ""), None)
    with pytest.raises(InputError, match="differ"):
        read_line(f"{board.replace('w', '.', 1)} {copyable(start)}", None)


def test_a_game_from_playstrategy():
    (game,) = read_pdn(case("playstrategy-american.pdn"))
    line = play_through(game)
    assert players(game.tags) == {"Black": "Ann", "White": "Bob"}
    assert (line.variant, line.fault, line.written(0)) == (AMERICAN, "", "11-15")
    assert [line.written(index) for index in (11, 12)] == ["18x4", "3-8"]


def test_a_game_from_lidraughts():
    text = case("lidraughts-russian.pdn")
    (game,) = read_pdn(text)
    line = play_through(game)
    assert (line.variant, line.fault, line.written(2), game.comments) == (RUSSIAN, "", "d4:f6", {})
    assert end(text) == line.positions[-1]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_an_untagged_file_takes_the_variant_that_its_games_play_out_in(variant):
    text = "".join(f"{checkers_moves(22, seed, variant)} *\n" for seed in range(12))
    games = with_variants(list(read_pdn(text.replace(":", "x") + checkers_moves(1, 1, variant))))
    assert {play_through(game).variant for game in games} == {variant}
    assert unplayable(games) == {}


def test_each_kind_of_game_in_a_mixed_file_keeps_its_own_rules():
    text = '11-15 22-18 * 32-28 19-23 * c3-d4 * [GameType "26"] c3-d4 *'
    variants = [play_through(game).variant for game in with_variants(list(read_pdn(text)))]
    assert variants == [AMERICAN, INTERNATIONAL, RUSSIAN, BRAZILIAN]


def test_slips_do_not_make_a_file_another_variant():
    text = "11-15 22-18 8-11 * 11-15 23-19 15-17 * 9-14 22-18 * 11-17 *"
    causes = unplayable(with_variants(list(read_pdn(text))))
    assert causes == dict.fromkeys([1, 2, 4], "A move is illegal.")


def test_where_two_variants_fit_and_differ_it_is_said():
    assert "Brazilian rules also fit" in read_line("W:Wb6:Bc7,e7,h8", "b6:f6").remarks[1]
    assert read_line("W:Wb6:Bc7,e7,h8", "b6:f6", RUSSIAN).remarks == {}


def test_a_file_of_bare_fens_keeps_them_all_and_their_moves():
    content = b"B:W21,22:B1,2\r\n1. 1-5 21-17\r\nW:W30:B3\r\n"
    games = [(game.tags["fen"], game.moves) for game in checkers_games(content)]
    assert games == [("B:W21,22:B1,2", ["1-5", "21-17"]), ("W:W30:B3", [])]
    assert checkers_position(content) is None


def test_a_problem_with_no_moves_goes_by_the_rest_of_its_file():
    games = with_variants(list(read_pdn('[FEN "W:W21:B1"] * [FEN "W:W41:B1"] *')))
    assert [play_through(game).variant for game in games] == [INTERNATIONAL] * 2


def test_no_game_of_a_czech_file_is_played_though_some_would_fit():
    games = checkers_games(shared("checkers/mrcd2000kval.pdn").read_bytes())
    assert len(unplayable(games)) < len(games)
    causes = unplayable(with_variants(games))
    assert len(causes) == len(games)
    assert all("Czech draughts" in cause for cause in causes.values())
