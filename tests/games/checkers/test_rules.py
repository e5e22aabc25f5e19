import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.checkers.fen import write_fen
from games.checkers.generator.moves import generator
from games.checkers.generator.tally import tallies
from games.checkers.notation import read_move, write_move
from games.checkers.position import Position
from games.checkers.reader import copyable, read_line
from games.checkers.rules import apply_move, legal_moves, legal_routes
from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN, VARIANTS
from games.errors import InputError
from tests.support.perft import PUBLISHED, perft
from tests.support.strategies import checkers_positions


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_move_counts(name):
    position, counts = PUBLISHED[name]
    quick = [count for count in counts if count < 100_000]
    assert [perft(position, depth + 1) for depth in range(len(quick))] == quick


@pytest.mark.parametrize(
    "text",
    [
        "W:W21,22,K30:B1,2,3",
        '[FEN "W:B1-3:WK30,22,21."]',
        "w: w21, 22, k 30 : b1\u20133",
        "`W:W21,22,K30:B1,2,3:H0:F12`",
        "What now? W:W21,22,K30:B1-3, I think White wins",
        "W:W21,\n22,K30:B1, 2,  3",
        "W:W21,22,K30:B1,2 3",
        "W:W21 22 K30:B1 2 3 looks lost",
        "Look: W:W21,22,K30:B1,2,3 4 moves to win",
        "W:W21,22,K30:B1-3 22-18 wins?",
    ],
)
def test_fens_as_people_write_them(text):
    assert write_fen(read_line(text, None).positions[0]) == "W:W21,22,K30:B1,2,3"


@pytest.mark.parametrize(
    ("text", "cause"), [("B:W21:B1, 2, x3", "`x3` as a square"), ("B:W21:B1,2 11-15", "or a move")]
)
def test_the_end_of_a_fen_is_never_guessed(text, cause):
    with pytest.raises(InputError, match=cause):
        read_line(text, None)


@pytest.mark.parametrize(
    ("position", "moves", "options", "variant"),
    [
        ("start", None, {}, AMERICAN),
        ("start", None, {"size": 10}, INTERNATIONAL),
        ('[GameType "20"] [FEN "W:W21:B1"]', None, {}, INTERNATIONAL),
        ('[GameType "20"] [FEN "W:W21:B1"]', None, {"variant": AMERICAN}, AMERICAN),
        ("W:W33:B1", None, {}, INTERNATIONAL),
        (None, "1. 32-28 19-23 2. 28x19", {}, INTERNATIONAL),
        (None, "1. 11-15 23-19, 2) 8\u201311", {}, AMERICAN),
        ("?:W22:B5", "22-18", {}, AMERICAN),
    ],
)
def test_the_variant_is_worked_out(position, moves, options, variant):
    assert read_line(position, moves, **options).positions[-1].variant is variant


@pytest.mark.parametrize(
    ("position", "moves", "size", "cause"),
    [
        (None, "11-15 22-18 8-11", None, r"Move 2 \(Black\).*a capture is compulsory: 15x22"),
        (None, "20. 11-15 22-18 21. 8-11", None, r"Move 21 \(Black"),
        (None, "11-18", None, "can only play 11-15 or 11-16"),
        (None, "1-5", None, "square 5 is not empty"),
        (None, "22-18", None, "is White's, and it is Black's move"),
        (None, "11-15 oops", None, "cannot read `oops`"),
        ("B:W6,15:B1", "1x10", 8, "played to its end: 1x19"),
        ("W:W32,35:B28,19,30", "35x24", 10, "played to its end"),
        ("W:W32,45:B28,18,40", "45x34", 10, "the most pieces must be taken: 32x12"),
        ("B:W6,7,14,15:B2", "2x18", 8, "ambiguous. Write 2x9x18 or 2x11x18"),
        ("W:W33:B1", None, 8, "size is `8`, but International draughts has size 10"),
        ("start", None, 9, "size 8 or 10"),
        ("W:W51:B1", None, None, "no square 51"),
        ("W:W21:B5, 10K", None, None, "cannot read `10k`"),
        ("W:W21:B5,6.7", None, None, "cannot read `6.7`"),
        ('[FEN "B:W21-32:B1-12"] 1. 11-15 23-16', None, None, r"Move 1 \(White"),
        ("W:W5:B5", None, None, "listed twice"),
        ("W:W5,x:B6", None, None, "cannot read `x`"),
    ],
)
def test_mistakes_say_why(position, moves, size, cause):
    with pytest.raises(InputError, match=cause):
        read_line(position, moves, size=size)


def test_crowning_ends_an_american_move_but_not_an_international_one():
    assert write_fen(read_line("W:W11:B6,7", "11x2", AMERICAN).positions[-1]) == "B:WK2:B6"
    assert write_fen(read_line("W:W13:B7,8", "13x11", INTERNATIONAL).positions[-1]) == "B:W11:B"


@pytest.mark.parametrize(
    ("fen", "russian", "brazilian"),
    [
        # Any capture may be chosen, or else only the longest.
        ("W:Wa1,h2:Bb2,d4,g3", {"a1:e5", "h2:f4"}, {"a1xe5"}),
        # A man that reaches the far row goes on as a king, or else as a man.
        ("W:Wb6:Bc7,f6", {"b6:g5", "b6:h4"}, {"b6xd8"}),
        # A king has to land where it can go on.
        ("W:WKa1:Bc3,f4", {"a1:g3", "a1:h2"}, {"a1xg3", "a1xh2"}),
    ],
)
def test_where_russian_and_brazilian_differ(fen, russian, brazilian):
    for variant, expected in ((RUSSIAN, russian), (BRAZILIAN, brazilian)):
        moves = legal_moves(read_line(fen, None, variant).positions[0])
        assert {write_move(variant, move, moves) for move in moves} == expected


def test_a_man_that_passes_the_far_row_is_crowned_only_in_russian():
    ends = [read_line("W:Wb6:Bc7,e7,h8", "b6:f6", v).positions[-1] for v in (RUSSIAN, BRAZILIAN)]
    assert list(map(write_fen, ends)) == ["B:WKf6:Bh8", "B:Wf6:Bh8"]


@given(checkers_positions(most=12))
def test_the_search_and_the_rules_reach_the_same_positions(position):
    side, tally_of = generator(position.variant, position.turn), tallies(position.variant).of
    tally = tally_of(position)
    searched = [tally + change for change, _ in side.captures(tally) or side.steps(tally)]
    assert searched == [tally_of(apply_move(position, move)) for move in legal_routes(position)]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_variant_is_itself_in_a_worker(variant):
    assert pickle.loads(pickle.dumps(variant)) is variant


@given(st.sampled_from(list(VARIANTS.values())), st.randoms(use_true_random=False))
def test_random_games_read_back(variant, rng):
    position = Position.start(variant)
    for _ in range(80):
        if not (moves := legal_moves(position)):
            break
        move = rng.choice(moves)
        assert read_move(position, write_move(position.variant, move, moves)).effect == move.effect
        position = apply_move(position, move)
        assert not position.white & position.black
        assert not position.kings & ~(position.white | position.black)
    assert read_line(copyable(position), None).positions == [position]
