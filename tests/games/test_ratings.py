import pytest

from games.ratings import elo_change, fibs_change


@pytest.mark.parametrize(
    ("own", "other", "score", "length", "experience", "change"),
    [
        (1500, 1500, 1, 1, 400, 2),
        (1500, 1500, 0, 9, 400, -6),
        (1500, 1500, 1, 1, 0, 9.98),
        (1500, 1500, 1, 4, 196, 12),
        (1500, 2000, 1, 16, 400, 16 * 10 / 11),  # the odds are 10 to 1
        (2000, 1500, 1, 16, 400, 16 / 11),
    ],
)
def test_fibs(own, other, score, length, experience, change):
    assert fibs_change(own, other, score, length, experience) == pytest.approx(change)


@pytest.mark.parametrize(("score", "change"), [(1, 320 / 11), (0.5, 144 / 11), (0, -32 / 11)])
def test_elo_at_odds_of_ten_to_one(score, change):
    assert elo_change(1500, 1900, score) == pytest.approx(change)
    assert elo_change(1900, 1500, 1 - score) == pytest.approx(-change)
