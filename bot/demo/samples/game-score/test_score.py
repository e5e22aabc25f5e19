import pytest
from solution import score


def test_a_single_game():
    assert score(1, "single") == 1


def test_a_gammon_after_a_double():
    assert score(2, "gammon") == 4


@pytest.mark.hidden
def test_a_backgammon():
    assert score(4, "backgammon") == 12
