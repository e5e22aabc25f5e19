import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.checkers.fen import write_fen
from games.checkers.inference import followed, play_through, with_variants
from games.checkers.notation import read_move, write_move
from games.checkers.pdn import read_pdn, write_pdn
from games.checkers.reader import read_line
from games.checkers.rules import legal_moves
from games.checkers.words import title
from games.errors import InputError
from games.typed import decode
from tests.support.records import case, unplayable
from tests.support.shared import shared


def games_in(name):
    return with_variants(list(read_pdn(decode(shared(f"checkers/{name}.pdn").read_bytes()))))


@pytest.mark.parametrize(
    ("name", "count", "variant"),
    [
        ("OCA_2.0", 43, "american"),
        ("beginner", 58, "american"),
        ("090417ronde12", 7, "international"),
        ("PWCP_2", 51, "international"),
        ("candidate95", 8, "international"),
        ("kurnik", 4, "international"),
        ("windragon", 1, "international"),
        ("ussr1947", 153, "russian"),
    ],
)
def test_real_collections_replay_to_their_ends(name, count, variant):
    lines = [play_through(game) for game in games_in(name)]
    assert len(lines) == count
    assert {line.positions[0].variant.name for line in lines} == {variant}
    assert [line.fault for line in lines if line.fault] == []


@pytest.mark.parametrize(("name", "moves"), [
    ("fen", 0), ("gameterminator", 1), ("linecomment", 2), ("movestrength", 3), ("string", 1),
    ("unicode", 2), ("variation", 4), ("alphanumeric", 1),
])  # fmt: skip
def test_the_standards_syntax(name, moves):
    line = play_through(games_in(name)[0])
    assert (len(line.moves), line.fault) == (moves, "")


@pytest.mark.parametrize(
    "damage", ["{ never closed", "( 9-13", "{ a { b } }", "/what/", "what", '[Oops "']
)
def test_one_bad_game_does_not_lose_the_others(damage):
    bad, good = read_pdn(f'[Event "1"]\n1. 11-15 {damage} 23-19\n\n[Event "2"]\n1. 9-14 {{fine}} *')
    assert (bad.moves, bool(bad.fault)) == (["11-15"], True)
    assert (good.moves, good.fault) == (["9-14"], "")


# PDN 3.0's grammar for writing, as far as one game from the start needs it.
TAG = r'\[[A-Z]\w* "(?:\\"|[^"])*+"\]\n'
MOVE = r"(?:\d+\. )?[1-9]\d?(?:-[1-9]\d?|(?:x[1-9]\d?)+)\s"


@given(st.text('ab "\\[]{}＼“”％\u200d', min_size=1).filter(lambda name: name == name.strip()))
@example("नमस्ते दुनिया")
@example("a＼")
@example("a“]")
@example('a"]')
@example("a\\")
def test_what_is_written_is_pdn_3_and_reads_back(name):
    moves, tags = ["11-15", "23-19", "1x10x19"] * 20, {"White": name, "Result": "1/2-1/2"}
    text = write_pdn(tags, moves)
    assert re.fullmatch(rf"(?:{TAG}){{2}}\n(?:{MOVE})*\*\n", text)
    (game,) = read_pdn(text)
    assert (game.tags, game.moves) == ({"white": name, "result": "1/2-1/2"}, moves)


def test_a_long_capture_is_written_with_the_squares_straight_behind_the_pieces():
    position = read_line("W:WK47:B14,19,29,31,42", None).positions[0]
    written = write_move(
        position.variant, read_move(position, "47x33x24x13x36"), legal_moves(position)
    )
    assert written == "47x38x24x13x36"


@pytest.mark.parametrize("tag", ["[White “Ann”]", '[White "Ann"]', '［White "Ann"］'])
def test_tags_from_a_word_processor(tag):
    assert next(read_pdn(f'{tag}\n[Site "C:\\games\\"]\n1. 11–15 *')).tags == {
        "white": "Ann",
        "site": "C:\\games\\",
        "result": "*",
    }


def test_a_short_capture_takes_the_route_that_lets_the_game_go_on():
    text = case("short-capture-two-routes.pdn")
    for reply, route in (("15-11", "10x17x26"), ("14-9", "10x19x26")):
        line = play_through(next(read_pdn(text.replace("15-11", reply))))
        assert (line.written(0), len(line.moves), line.fault, line.remarks) == (route, 3, "", {})


def test_where_both_routes_go_on_it_is_said():
    text = case("short-capture-two-routes.pdn").replace("15-11", "32-28")
    line = play_through(next(read_pdn(text)))
    assert (len(line.moves), line.fault) == (3, "")
    assert "more than one route" in line.remarks[0]
    with pytest.raises(InputError, match=r"Move 1 .* ambiguous"):
        read_line(text, None)


@pytest.mark.parametrize("result", ["4-6", "5-5", "7-3", "1-9", "1+-1-", "0.5-0.5"])
@pytest.mark.parametrize("tag", ["Result", "Round"])
def test_a_result_in_points_is_no_move(result, tag):
    text = case("result-in-points.pdn").replace("4-6", result).replace("Result", tag)
    lines = [play_through(game) for game in read_pdn(text * 2)]
    assert [(len(line.moves), line.fault) for line in lines] == [(4, "")] * 2


def test_an_illegal_last_move_is_no_result():
    assert "illegal" in play_through(next(read_pdn('[Event "a"] 1. 11-15 9-1 *'))).fault
    with pytest.raises(InputError, match="illegal"):
        read_line(None, "11-15 7-3")


@pytest.mark.parametrize(
    ("fen", "meant", "remark"),
    [
        ("W:B:WK3,21:B12,13", "B:WK3,21:B12,13", ""),
        ('[FEN "W:W:WK3,21:B12,13"]', "W:WK3,21:B12,13", ""),
        ("Try W:B:W21:B12, ok?", "B:W21:B12", ""),
        ("W:B:W21", "W:W21:B", ""),
        ("W:W3:B48", "W:WK3:BK48", "I crowned 3, 48"),
    ],
)
def test_fens_that_bend_the_format(fen, meant, remark):
    line = read_line(fen, None)
    assert write_fen(line.positions[0]) == meant
    assert remark in "".join(line.remarks.values())
    assert bool(line.remarks) == bool(remark)


@pytest.mark.parametrize(
    ("body", "end"),
    [
        ('/FEN "B:W28:B1"/ 1... 1-6 2. 28-22', "B:W22:B6"),
        ('1. 32-28 { a { b } /FEN "W:W33:B2"/ 2. 33-29', "B:W29:B2"),
        ('1. 32-28 /?:W33:B2/ 2-7 (/FEN "W:W40:B3"/ 40-35) 33-29', "B:W29:B7"),
        ('/FEN "W:W28:B1"/ 1. 28-22 /FEN "W::"/ 2. 22-17', "B:W17:B1"),
    ],
)
def test_set_ups_and_a_brace_in_a_comment(body, end):
    (game,) = read_pdn(f'[GameType "20"] {body} 1/2-1/2')
    line = play_through(game)
    assert (write_fen(line.positions[-1]), line.fault) == (end, "")


GOOD, SLIP = '[Event "a"] 1. 11-15 22-18 *', '[Event "b"] 1. 11-15 22-18 2. 8-11 *'


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (case("untagged-italian.pdn"), {1: "another variant"}),
        (SLIP, {1: "A move is illegal"}),
        (SLIP * 2, {1: "another variant", 2: "another variant"}),
        (GOOD + SLIP + GOOD, {2: "A move is illegal"}),
        (GOOD + '[GameType "22"] 1. 22-18 *', {2: "Italian draughts"}),
        (GOOD + '[Event "c"] 1. c3-d4 f6-g5 2. what *', {2: "I cannot read some text"}),
    ],
)
def test_the_likely_cause_of_each_game_that_cannot_be_played(text, causes):
    found = unplayable(with_variants(list(read_pdn(text))))
    assert found.keys() == causes.keys()
    assert all(causes[number] in cause for number, cause in found.items())


@pytest.mark.parametrize("result", ["1/2", "1/2 - 1/2", "½-½", "2 - 0", "0 - 1", "1 - 1", "2:0"])
def test_results_as_people_write_them(result):
    games = list(read_pdn(f"1. 11-15 23-19 {result}\n1. 9-13 *"))
    assert [(len(game.moves), game.fault) for game in games] == [(2, ""), (1, "")]


def test_a_comment_goes_with_the_move_that_it_follows():
    first, second = read_pdn(
        "{Intro} 1. 11-15 {Old\n faithful} {[%clock w0:01:00]} 23-19 (22-18 {aside}) "
        "2. 8-11 {[%eval 0.1] Even} 1-0 {on time}\n\n{Next} 1. 9-13 *"
    )
    assert first.comments == {0: "Intro\nOld faithful", 2: "Even\non time"}
    assert second.comments == {0: "Next"}


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("11-15 23-19 8-11", [1, 1, 2]),
        ("1. 11-15 {a} 1... 23-19 (7. 22-18) 2. 8-11", [1, 1, 2]),
        ("1... 22-18 2. 13x22 26x17", [1, 2, 2]),
        ("30. 22-18 13x22 26x17", [30, 30, 31]),
        ("6. c3xa5 e5xc3 7. c3xa1 c1-b2 8. a1xc3", [6, 6, 7, 8]),
        ('5. 11-15 23-19 /FEN "B:W21:B1"/ 1. 1-5 21-17', [5, 5, 5, 1, 1]),
        ("9. 9-13 10. ... * 11-15", [1]),
    ],
)
def test_a_move_has_the_number_that_the_file_gives_it(text, numbers):
    assert list(read_pdn(text))[-1].numbers() == numbers


NAMES = '[White "Wim"] [Black "Bo"]'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{NAMES} 11-15 1-0", "Bo (Black) beat Wim (White)"),
        (f"{NAMES} 11-15 0-1", "Wim (White) beat Bo (Black)"),
        (f'{NAMES} [FEN "W:W21:B1"] 21-17 0-1', "Wim (White) beat Bo (Black)"),
        (f'{NAMES} [FEN "W:W18:B14"] 18x9 1-0', "Wim (White) beat Bo (Black)"),
        (f"{NAMES} 32-28 2-0", "Wim (White) beat Bo (Black)"),
        (f"{NAMES} c3-d4 0:2", "Bo (Black) beat Wim (White)"),
        (f"{NAMES} 32-28 1-1", "Wim (White) drew with Bo (Black)"),
        (f"{NAMES} 11-15 1/2 - 1/2", "Bo (Black) drew with Wim (White)"),
        (f'{NAMES} [Result "4-6"] 32-28', "Wim (White) against Bo (Black), 4-6"),
        (f'{NAMES} [Event "Club"] 11-15 *', "Bo (Black) against Wim (White), Club"),
        (f'{NAMES} [GameType "23"] 11-15 1-0', "Wim (White) against Bo (Black)"),
        ('[White "Wim"] 11-15 1-0', "Black beat Wim (White)"),
        ("11-15 *", "Untitled"),
    ],
)
def test_a_title_names_the_winner(text, words):
    (game,) = read_pdn(text)
    assert title(game, followed(game)[0]) == words
