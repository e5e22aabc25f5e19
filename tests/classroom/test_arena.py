"""The arena's games and scores, without the bot."""

import io
import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from classroom import limits
from classroom.arena.game import Bot, play_games
from classroom.arena.standings import Result, cross_table
from classroom.challenges.choose_move import CHALLENGE
from games.checkers.live import LiveGame
from games.checkers.notation import read_move
from games.checkers.variants import AMERICAN, Colour
from renderers import graphics
from renderers.cross_table import cross_table_picture
from tests.support.grading import graded
from tests.support.solutions import CHOOSE_MOVE

pytestmark = pytest.mark.usefixtures("sandbox")


def on_second_move(deed):
    return f"""
calls = []
def choose_move(board, moves):
    calls.append(1)
    if len(calls) == 2:
        {deed}
    return [list(square) for square in moves[0]]
"""


@pytest.mark.parametrize(
    ("deed", "ending", "told"),
    [
        ("1 / 0", "crashed", "ZeroDivisionError"),
        ("while True: pass", "ran out of time", "more than 0.5 seconds"),
        ("return [(0, 0), (1, 1)]", "chose an illegal move", "is not one of `moves`"),
        ("moves.append(7); return 7", "chose an illegal move", "Return the move itself"),
    ],
)
def test_a_fault_loses_that_game_only(deed, ending, told):
    players = {0: on_second_move(deed), 1: CHOOSE_MOVE, 2: Bot("easy")}
    lost, again, next_game = play_games(players, [(1, 0), (0, 2), (1, 2)], "seed", seconds=60)
    assert len(again.moves) == 2, "it starts afresh, and makes its first move"
    assert (lost.winner, len(lost.moves), lost.ending) == (1, 3, f"White's program {ending}")
    assert told in lost.fault.hint + lost.fault.trace
    assert lost.fault.call.startswith("choose_move([")
    assert next_game.fault is None


def test_games_follow_the_rules_to_their_end():
    players = {0: CHOOSE_MOVE, 1: "def choose_move(b, m): return m[-1]", 2: Bot("medium")}
    games = play_games(players, list(permutations(players, 2)), "seed", seconds=60)
    assert len(games) == 6
    for game in games:
        live = LiveGame(AMERICAN)
        for index, move in enumerate(game.moves):
            if index == len(live.moves):  # or it was forced, and is made already
                assert live.ending is None
                live = live.after(read_move(live.position, move))
        assert list(map(live.written, range(len(live.moves)))) == game.moves
        winners = {Colour.BLACK: game.black, Colour.WHITE: game.white, None: None}
        assert (game.winner, game.ending) == (winners[live.ending.winner], live.ending.reason)


def test_a_game_that_goes_on_too_long_is_drawn(monkeypatch):
    monkeypatch.setattr(limits, "ARENA_MOVES", 3)
    (game,) = play_games({0: Bot("easy"), 1: Bot("easy")}, [(0, 1)], "seed", seconds=60)
    assert (game.winner, len(game.moves), game.ending) == (None, 6, "each side has played 3 moves")


@given(st.integers(0, 999))
def test_either_colour_sees_its_own_men_move_up(seed):
    board, moves = CHALLENGE.random_case(random.Random(seed))
    for (row, column), (to_row, to_column), *_ in moves:
        assert board[row][column] == "X" or (board[row][column] == "x" and to_row < row)
        assert board[to_row][to_column] == "."
        if abs(to_row - row) == 2:
            assert board[(row + to_row) // 2][(column + to_column) // 2] in "oO"


def test_the_challenge_itself_holds_a_program_to_the_time_for_a_move():
    result = graded(on_second_move("while True: pass"), "choose-move")
    assert (result.passed, result.failure.label) == (1, "time limit")
    assert "One move took" in result.failure.hint


def test_the_cross_table_and_its_picture():
    results = [Result(0, 1, 1), Result(1, 0, 1), Result(0, 2, None), Result(2, 0, None)]
    table = cross_table([0, 1, 2], results)
    assert [(line.player, line.total, line.against) for line in table] == [
        (1, 2, [None, 2, None]),
        (0, 1, [0, None, 1]),
        (2, 1, [None, 1, None]),
    ]
    picture = cross_table_picture(["Ann", "高", "x" * 80], [line.against for line in table])
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    corners = [(406 + 44 * column, 88 + 44 * row) for row, column in ((0, 1), (1, 0), (1, 2))]
    assert list(map(image.getpixel, corners)) == [graphics.WHITE, graphics.RECESS, graphics.SLATE]
