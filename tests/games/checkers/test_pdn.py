import pytest

from games.checkers.pdn import read_pdn, write_pdn
from games.checkers.reading import play_through
from games.typed import decode
from tests.support.shared import shared


def games_in(name):
    return list(read_pdn(decode(shared(f"checkers/{name}.pdn").read_bytes())))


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
    ],
)
def test_real_collections_replay_to_their_ends(name, count, variant):
    lines = [play_through(game) for game in games_in(name)]
    assert len(lines) == count
    assert {line.positions[0].variant.name for line in lines} == {variant}
    assert [line.fault for line in lines if line.fault] == []


@pytest.mark.parametrize(("name", "moves"), [
    ("fen", 0), ("gameterminator", 1), ("linecomment", 2), ("movestrength", 3), ("string", 1),
    ("unicode", 2), ("variation", 4),
])  # fmt: skip
def test_the_standards_syntax(name, moves):
    line = play_through(games_in(name)[0])
    assert (len(line.moves), line.fault) == (moves, "")


@pytest.mark.parametrize("damage", ["{ never closed", "( 9-13", "{ a { b } }", "what", '[Oops "'])
def test_one_bad_game_does_not_lose_the_others(damage):
    bad, good = read_pdn(f'[Event "1"]\n1. 11-15 {damage} 23-19\n\n[Event "2"]\n1. 9-14 {{fine}} *')
    assert (bad.moves, bool(bad.fault)) == (["11-15"], True)
    assert (good.moves, good.fault) == (["9-14"], "")


def test_what_is_written_reads_back():
    moves = ["11-15", "23-19", "1x10x19"] * 20
    (game,) = read_pdn(write_pdn({"White": 'A "b"] \\', "Result": "1/2-1/2"}, moves))
    assert (game.tags, game.moves) == ({"white": 'A "b"] \\', "result": "1/2-1/2"}, moves)


@pytest.mark.parametrize("result", ["1/2", "1/2 - 1/2", "½-½", "2 - 0", "0 - 1", "1 - 1"])
def test_results_as_people_write_them(result):
    games = list(read_pdn(f"1. 11-15 23-19 {result}\n1. 9-13 *"))
    assert [(len(game.moves), game.fault) for game in games] == [(2, ""), (1, "")]
