import random
from collections import Counter
from itertools import combinations

import pytest

from games.tournaments import Match, knockout, knockout_places, league, league_table

SIZES = range(3, 65)


def test_everybody_meets_once_in_a_league_and_plays_once_in_a_round():
    for size in SIZES:
        rounds = league(size, {}, ())
        pairs = [match.pair for matches in rounds for match in matches]
        assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations(range(size), 2))
        assert len(rounds) == size - 1 + size % 2
        for matches in rounds:
            assert len({seed for match in matches for seed in match.pair}) == size - size % 2
        assert {0, 1} in [set(match.pair) for match in rounds[-1]]
        starts = Counter(first for first, _ in pairs)
        assert {starts[seed] for seed in range(size)} <= {(size - 1) // 2, size // 2}


def played_out(size, choose, absent=()):
    results = {}
    while True:
        rounds = knockout(size, results, absent)
        waiting = [match.pair for own in rounds for match in own if match.pair and not match.winner]
        if not waiting:
            return rounds, results
        results |= {pair: choose(pair) for pair in waiting}


def test_a_bracket_has_one_winner_and_everybody_else_loses_once():
    rng = random.Random(1)
    for size in SIZES:
        absent = rng.sample(range(size), rng.choice([0, 1, size // 2, size - 1, size]))
        rounds, _ = played_out(size, lambda _: rng.choice(["first", "second"]), absent)
        matches = [match for own in rounds for match in own if match.pair]
        losers = [seed for match in matches for seed in match.pair if seed != match.won_by]
        winner = rounds[-1][0].won_by
        assert sorted([*losers, winner]) == list(range(size))
        assert winner not in absent or len(absent) == size
        places = knockout_places(rounds)
        assert (len(places), sorted(places.values())[:3]) == (size, [1, 2, 3])


@pytest.mark.parametrize("draw", [league, knockout])
def test_whoever_leaves_changes_no_match_that_is_decided(draw):
    rng = random.Random(1)
    for size in (3, 4, 7, 8, 13) * 4:
        results, absent, decided = {}, [], set()
        for seed in rng.sample(range(size), size):
            absent.append(seed)
            matches = [match for own in draw(size, results, absent) for match in own if match.pair]
            assert decided <= set(matches)
            decided = {match for match in matches if match.winner}
            waiting = (match.pair for match in matches if not match.winner and rng.random() < 0.4)
            results |= {pair: rng.choice(["first", "second"]) for pair in waiting}


def test_the_top_seeds_have_the_byes_and_meet_as_late_as_they_can():
    for size in SIZES:
        rounds, _ = played_out(size, lambda pair: "first" if pair[0] < pair[1] else "second")
        byes = sorted(match.first for match in rounds[0] if not match.pair)
        assert byes == list(range(2 * len(rounds[0]) - size))
        for matches in rounds[1:]:
            seeds = sorted(seed for match in matches for seed in match.pair)
            assert seeds == list(range(2 * len(matches)))


def test_a_corrected_result_takes_the_later_rounds_with_it():
    _, results = played_out(4, lambda _: "first")
    assert knockout(4, results | {(0, 3): "second"}, ())[-1] == [Match(3, 1)]


@pytest.mark.parametrize(
    ("wins", "withdrawn", "order"),
    [
        ("10 02 03 12 31 23", (), [1, 0, 2, 3]),  # 1 and 0 have two points, and 1 beat 0
        ("10 02 03 12 31 23", (1,), [0, 2, 3, 1]),
        ("01 12 20", (), [0, 1, 2]),  # only the seeds differ
        # 0, 1 and 2 beat each other in a ring. 2 also beat 3, who has more points than 4.
        ("01 12 20 04 14 23 30 31 42 34", (), [3, 2, 0, 1, 4]),
    ],
)
def test_the_tie_breaks(wins, withdrawn, order):
    matches = [Match(int(pair[0]), int(pair[1]), "first") for pair in wins.split()]
    assert [own.seed for own in league_table(len(order), matches, withdrawn)] == order
