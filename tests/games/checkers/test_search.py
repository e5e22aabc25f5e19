import random

import pytest
from hypothesis import given, settings

from games.checkers.draws import LIMITS, Limit, drawn_by
from games.checkers.engine.analysis import analyze
from games.checkers.engine.player import accepts_draw, choose_move
from games.checkers.engine.puzzles import find_puzzle, puzzle_from
from games.checkers.engine.review import decisions, mistake_in, verified_depth
from games.checkers.engine.search import WIN, Search
from games.checkers.evaluation import lead, material_in
from games.checkers.notation import read_move, write_move, write_moves
from games.checkers.position import Position
from games.checkers.reader import read_line
from games.checkers.rules import apply_move, legal_moves
from games.checkers.variants import AMERICAN, INTERNATIONAL, RUSSIAN, Colour, mask
from games.errors import InputError
from tests.support.records import BEFORE_A_SHOT
from tests.support.strategies import checkers_positions

TWO_FOR_ONE = "W:W19,20,24,28,32:B1,2,11,12"
COMPOSITION = "W:W20,28,29,30,48:B8,9,10,18,37"
QUICK = 30_000  # nodes


def at(fen):
    return read_line(fen, None).positions[0]


def mistakes(line):
    return [
        mistake_in(analyze(position, [move], nodes=QUICK), line.positions[:step])
        for step, position, move in decisions(line)
    ]


def minimax(position, depth):
    """The material for the side to move, by the rules alone and with no pruning."""
    if not (moves := legal_moves(position)):
        return -WIN
    if not (depth or moves[0].captured):
        return lead(position, position.turn)
    return max(-minimax(apply_move(position, m), depth - (not m.captured)) for m in moves)


@settings(max_examples=40)
@given(checkers_positions(most=3))
def test_a_value_is_the_material_that_minimax_gives_and_its_line_ends_there(position):
    search = Search(position.variant)
    for move in legal_moves(position)[:2]:
        value = max(-WIN, min(WIN, search.value(position, move, 3)))
        after = apply_move(position, move)
        assert material_in(position.variant, value) == -minimax(after, 3 - (not move.captured))
        for reply in search.line(position, move, 3)[1:]:
            after = apply_move(after, reply)
        sign = 1 if after.turn is position.turn else -1
        assert material_in(position.variant, value) == sign * minimax(after, 0)


def test_it_gives_one_to_take_two():
    move = choose_move([at(TWO_FOR_ONE)], "medium", seed=1, seconds=60)
    assert write_move(AMERICAN, move) == "19-16"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_moves_even_with_no_time(level):
    assert choose_move([at("start")], level, 1, seconds=0) in legal_moves(at("start"))


def test_it_heads_for_a_repetition_only_when_it_is_behind():
    for fen, wants_draw in (("W:WK29:BK1,K2,K3", True), ("W:WK29,K30,K31:BK1", False)):
        position = at(fen)
        for move in legal_moves(position):
            search = Search(AMERICAN, drawn=[apply_move(position, move)])
            assert (
                search.value(position, move, 4) > Search(AMERICAN).value(position, move, 4)
            ) == (wants_draw)


def test_it_takes_a_draw_only_when_it_is_no_better():
    assert accepts_draw(at("W:W30,31,32:B1"))
    assert not accepts_draw(at("W:W30:B1,2,3"))
    assert not accepts_draw(at("start"))


def test_a_win_is_claimed_only_with_its_proof():
    position = at(COMPOSITION)
    shallow, deep = (analyze(position, shown=1, nodes=n).ranked[0] for n in (300, 200_000))
    assert (shallow.outcome.game, deep.outcome.game) == (0, 1)
    assert write_moves(position, deep.line)[:5] == ["48-42", "37x48", "29-23", "48x14", "23x3"]
    for move in deep.line:
        position = apply_move(position, move)
    assert (position.turn, legal_moves(position)) == ("Black", [])


def wins_in_time(history, winner, depth):
    """By the rules alone, those for draws among them."""
    position = history[-1]
    if not (moves := legal_moves(position)):
        return position.turn is not winner
    if drawn_by(history) or not (depth or moves[0].captured):
        return False
    return (any if position.turn is winner else all)(
        wins_in_time([*history, apply_move(position, m)], winner, depth - (not m.captured))
        for m in moves
    )


def test_no_win_is_claimed_that_a_draw_comes_before(monkeypatch):
    """A limit of one move stands in for five, so that a plain search can check each claim."""
    rng, few = random.Random(1), lambda p: (p.white | p.black).bit_count() <= 3
    squares = (rng.sample(range(5, 17), 4) for _ in range(60))
    positions = [
        Position(AMERICAN, Colour.WHITE, mask(s[:2]), mask(s[2:]), mask(s)) for s in squares
    ]

    def claims():
        analyses = (analyze(position, nodes=500) for position in positions)
        return [(a, rated) for a in analyses for rated in a.ranked if rated.outcome.game]

    without_the_limit = claims()
    monkeypatch.setitem(LIMITS, AMERICAN, (*LIMITS[AMERICAN], Limit(1, "", few)))
    standing = claims()
    assert 0 < len(standing) < len(without_the_limit)
    for analysis, rated in standing:
        start, winner = analysis.position, Colour.WHITE if rated.value > 0 else Colour.BLACK
        assert wins_in_time([start, apply_move(start, rated.move)], winner, analysis.depth)


def test_an_analysis_looks_no_further_than_the_draw():
    assert analyze(read_line("W:WK47:BK2", None, INTERNATIONAL).positions[0]).depth <= 10


def test_a_loss_that_the_games_own_draw_comes_before_is_no_mistake():
    *_, position = history = read_line("W:WKc1:BKa7", None).positions
    analysis = analyze(position, [read_move(position, "c1-e3")], nodes=QUICK)
    others = [apply_move(position, move) for move in legal_moves(position)]
    assert mistake_in(analysis, history).made_outcome.game == -1
    assert mistake_in(analysis, [*others, *others[:2], position]) is None
    assert mistake_in(analysis, [*others, *others[:1], position])


def test_a_quiet_position_has_no_shot_and_no_provably_worse_move():
    analysis = analyze(at("start"), nodes=QUICK)
    assert not any(rated.is_shot or analysis.proves_worse(rated) for rated in analysis.ranked)


def test_what_is_asked_is_rated_and_changes_nothing_else():
    position = read_line(None, "11-15 24-20").positions[-1]
    plain = analyze(position, nodes=QUICK)
    asked = analyze(position, [read_move(position, "15-19")], nodes=QUICK)
    assert (asked.depth, asked.ranked) == (plain.depth, plain.ranked)
    assert asked.asked[0].outcome == (0, 0, 0)
    assert write_moves(position, asked.asked[0].line) == ["15-19", "23x16", "12x19"]


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("W:W18:B14", "only legal move"),
        ("W:W9,17,27:B5,19", "cannot prove that `17-14` is better"),  # 9-6 wins too, only later
        ("W:W:B1", "nothing to analyze"),
        ("W:W21:B", "has no pieces"),
    ],
)
def test_what_makes_no_quiz(fen, cause):
    with pytest.raises(InputError, match=cause):
        puzzle_from(at(fen))


def test_a_problems_own_solution_is_checked_and_settles_what_the_search_cannot():
    position = at("W:W9,17,27:B5,19")
    key, other = (read_move(position, text) for text in ("17-14", "9-6"))
    assert puzzle_from(position, key).choices[0].move == key
    with pytest.raises(InputError, match=r"starts with `9-6`.* prefer `17-14`"):
        puzzle_from(position, other)


def test_a_move_that_wins_only_later_is_no_mistake():
    line = read_line("B:Wb2,c1,e3,g3,g5:Ba3,c5,d2,f6,h8", "d2:h6")
    assert mistakes(line) == [None]


def test_a_found_shot_starts_with_a_sacrifice_and_beats_every_other_move():
    puzzle = find_puzzle(RUSSIAN, 3)
    best, position = puzzle.choices[0], puzzle.position
    assert best.line[1].captured
    values = {move: -minimax(apply_move(position, move), 2) for move in legal_moves(position)}
    assert values.pop(best.move) > max(0, *values.values())


def test_a_review_tells_a_loss_from_a_missed_shot():
    line = read_line(BEFORE_A_SHOT, "h2-g3 b8-a7")
    lost, missed = mistakes(line)
    assert (lost.step, lost.made, lost.is_missed_shot) == (1, "h2-g3", False)
    assert (missed.step, missed.best, missed.is_missed_shot) == (2, "h6-g5", True)


def test_a_first_look_clears_a_quiet_move_and_no_mistake():
    assert verified_depth(at("start"), read_move(at("start"), "11-15")) >= 8
    line = read_line(BEFORE_A_SHOT, "h2-g3 b8-a7")
    assert [verified_depth(position, move) for _, position, move in decisions(line)] == [0, 0]
