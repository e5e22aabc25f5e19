"""Each variant's own rules for draws."""

import random

import pytest

from games.checkers.draws import drawn_by, nearest_limit
from games.checkers.reader import read_line
from games.checkers.rules import apply_move, legal_moves
from games.checkers.variants import AMERICAN, BRAZILIAN, INTERNATIONAL, RUSSIAN


def wander(history, rng):
    """One more move of a king, which repeats nothing and leaves nothing to take."""
    now = history[-1]
    afters = [apply_move(now, move) for move in legal_moves(now) if now.is_king(move.path[0])]
    rng.shuffle(afters)
    return next(a for a in afters if a not in history and not legal_moves(a)[0].captured)


def test_a_third_occurrence_draws():
    history = read_line("W:WK29:BK4", "29-25 4-8 25-29 8-4 " * 2).positions
    assert drawn_by(history[:-1]) is None
    assert "three times" in drawn_by(history)


@pytest.mark.parametrize(
    ("variant", "fen", "moves"),
    [
        (AMERICAN, "W:WK29,K30:BK3,K4", 40),
        (INTERNATIONAL, "W:WK47,K48:BK1,K2", 25),
        (INTERNATIONAL, "W:WK47,K48,K49,K50:BK2", 25),
        (INTERNATIONAL, "W:WK47,K48,K49:BK2", 16),
        (INTERNATIONAL, "W:WK2:BK47,6,15", 16),
        (INTERNATIONAL, "W:WK47,K48:BK2", 5),
        (INTERNATIONAL, "W:WK47,45:BK2", 5),
        (INTERNATIONAL, "W:WK47:BK2", 5),
        (RUSSIAN, "W:WKc1,Ke1:BKb8,Kd8", 15),
        (RUSSIAN, "W:WKc1,Ke1,Kg1:BKb8", 15),
        (RUSSIAN, "W:WKc1,Ke1:BKb8", 5),
        (BRAZILIAN, "W:WKc1,h2:BKd8,a7", 20),
        (BRAZILIAN, "W:WKc1,Ke1:BKb8,Kd8", 5),
        (BRAZILIAN, "W:WKc1,Ke1:BKb8,a7", 5),
        (BRAZILIAN, "W:WKc1:BKb8", 5),
    ],
)
def test_an_ending_is_drawn_after_its_moves_and_not_before(variant, fen, moves):
    history, rng = read_line(fen, None, variant).positions, random.Random(1)
    while not (rule := drawn_by(history)):
        history.append(wander(history, rng))
    assert (len(history) - 1, rule.split()[0]) == (2 * moves, str(moves))


@pytest.mark.parametrize(
    ("variant", "fen", "played", "left"),
    [
        (AMERICAN, "W:WK29,K30:BK4", "", 80),
        (BRAZILIAN, "W:WKc1,Ke1,Kg1:BKb8", "", 40),
        # A man's move restarts only the count of kings' moves.
        (INTERNATIONAL, "W:WK47,45:BK2", "45-40 2-8", 8),
        (INTERNATIONAL, "W:WK47,K48,45:BK2", "45-40 2-8", 30),
        # The count starts when both sides have a king.
        (INTERNATIONAL, "W:W6:BK50", "", 50),
        (INTERNATIONAL, "W:W6:BK49", "6-1", 10),
        # One king holds the long diagonal, unless it leaves or is not alone there.
        (INTERNATIONAL, "W:WK47,K48,K49:BK5", "47-36 5-46", 8),
        (INTERNATIONAL, "W:WK46,K48,K49:BK5", "", 32),
        (RUSSIAN, "W:WKc1,a3,h2:BKh8", "h2-g3 h8-a1", 8),
        (BRAZILIAN, "W:WKc1,a3,h2:BKh8", "h2-g3 h8-a1", 8),
        (BRAZILIAN, "W:WKc1,a3,h2:BKh8", "h2-g3 h8-g7 g3-h4 g7-f8", 39),
    ],
)
def test_when_a_count_starts_and_stops(variant, fen, played, left):
    assert nearest_limit(read_line(fen, played, variant).positions)[0] == left


def test_the_sixteen_moves_go_on_after_a_capture():
    before, _, after = read_line("W:WK47,K48,K49:BK2", "47-24 2x35", INTERNATIONAL).positions
    assert nearest_limit([before] * 30 + [after])[0] == 2


@pytest.mark.parametrize(
    ("fen", "moves"), [("W:WKc1,h2:BKb8,a7", 30), ("W:WKc1,h2,g1:BKb8,a7,h6", 60)]
)
def test_russian_endings_are_drawn_although_men_move(fen, moves):
    pair = read_line(fen, "h2-g3", RUSSIAN).positions
    assert nearest_limit(pair * moves)[0] == 1
