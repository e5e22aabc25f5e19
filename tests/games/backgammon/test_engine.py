"""The engine's searches, against bgsage's public interface and against arithmetic."""

from dataclasses import astuple, replace
from itertools import islice

import pytest

from games import InputError
from games.backgammon import Position, Side, apply_play, legal_plays, read_play, read_position
from games.backgammon.analysis import PLIES, CubeAction
from games.backgammon.engine import sage
from games.backgammon.engine.comparison import compare
from games.backgammon.engine.rollouts import roll_out
from games.backgammon.engine.rolls import average, luck, next_rolls
from games.backgammon.engine.scores import MONEY, cube_by_score, plays_by_score
from games.backgammon.engine.search import (
    analyze_cube,
    analyze_fully,
    analyze_plays,
    rank_at_one_ply,
)
from games.backgammon.position import ROLLS, ways_to_roll
from games.backgammon.rollout import Rollout
from tests.support.records import needs_engine
from tests.support.selfplay import self_play

pytestmark = needs_engine

BLITZ = "XGID=-A-Bb-DBB---bBa---bcbbaA-A:{cube}:-1:00:{match}:10"
EARLY = "XGID=-a----E-C---fE---b-d-bAA--:{cube}:1:00:{match}:10"
LAST_ROLLS = read_position("white: 6 5 red: 4 3")


@pytest.fixture(scope="module")
def public():
    from bgsage import BgBotAnalyzer

    analyzer = BgBotAnalyzer(eval_level="3ply")

    def cube_action(position):
        position = position.for_roller()
        owners = {None: "centered", position.turn: "player", position.turn.other: "opponent"}
        return analyzer.cube_action(
            list(sage.cells(position.board)),
            cube_value=position.cube,
            cube_owner=owners[position.cube_owner],
            away1=position.away(position.turn),
            away2=position.away(position.turn.other),
            is_crawford=position.crawford,
            jacoby=position.jacoby,
            beaver=position.beavers,
        )

    return cube_action


@pytest.mark.parametrize(
    "text",
    [
        BLITZ.format(cube="0:0", match="0:0:3:0"),
        BLITZ.format(cube="1:-1", match="1:3:0:7"),
        EARLY.format(cube="0:0", match="0:0:2:0"),
        EARLY.format(cube="0:0", match="2:4:0:5"),
        "white: 6 5 red: 4 3",
        "white: 6(2) 5(2) 4 red: 5(3) 4 3",
        "white: 7 6 red: 4 3",
    ],
)
def test_a_cube_decision_agrees_with_the_public_interface(public, text):
    ours, theirs = analyze_cube(read_position(text)), public(read_position(text))
    assert ours.no_double == pytest.approx(theirs.equity_nd, abs=0.012)
    assert ours.take == pytest.approx(theirs.equity_dt, abs=0.02)
    assert ours.chances.win == pytest.approx(theirs.probs.win, abs=0.004)


@pytest.mark.parametrize(
    "text",
    [
        BLITZ.format(cube="1:1", match="1:3:0:7"),
        EARLY.format(cube="0:0", match="0:0:1:0"),
        EARLY.format(cube="0:0", match="4:2:1:5"),
    ],
)
def test_a_play_is_worth_what_the_public_interface_gives_the_opponent(public, text):
    position = replace(read_position(text), dice=(6, 2))
    best = analyze_plays(position).ranked[0]
    after = apply_play(position, best.play)
    reply = public(after)
    equity = reply.equity_nd if after.why_no_double() else reply.optimal_equity
    assert best.equity == pytest.approx(-equity, abs=0.005)
    assert best.chances.lose_gammon == pytest.approx(reply.probs.gammon_win, abs=0.005)


def test_every_legal_play_is_screened_and_the_best_has_the_full_depth():
    for position in islice(self_play(3), 0, 60, 6):
        legal = legal_plays(position)
        assert len(rank_at_one_ply(position)) == len(legal)
        analysis = analyze_plays(position, legal[-1:])
        assert [rated.plies for rated in (analysis.ranked[0], *analysis.asked)] == [PLIES] * 2
        equities = [rated.equity for rated in analysis.ranked]
        assert equities == sorted(equities, reverse=True)


def test_an_estimate_is_near_the_full_search():
    position = Position(dice=(3, 1))
    full = {rated.play: rated.equity for rated in analyze_fully(position).ranked}
    estimates = [rated for rated in analyze_plays(position).ranked if rated.plies < PLIES]
    assert len(estimates) == 4
    assert all(abs(rated.equity - full[rated.play]) < 0.03 for rated in estimates)


def test_a_runner_up_that_the_third_ply_puts_first():
    position = read_position("XGID=---BBBC--B--cB---bdeBa----:0:0:1:63:0:0:0:3:10")
    assert str(analyze_plays(position).ranked[0].play) == "13/10 13/7"


def test_no_estimate_hides_the_best_play():
    position = read_position("XGID=----ABD-BB--dB---f-eB-----:0:0:1:41:0:0:0:3:10")
    assert str(analyze_plays(position).ranked[0].play) == "8/7 6/2", "it is fifth at 2-ply"


def test_a_play_is_rated_with_the_cubes_limit_ahead():
    position = Position(dice=(6, 2), cube_limit=2)
    best = analyze_plays(position).ranked[0]
    # As nobody can redouble, the opponent loses nothing by doubling at once.
    reply = analyze_cube(apply_play(position, best.play))
    assert best.equity == pytest.approx(-reply.take)
    assert best.equity == pytest.approx(2 * best.chances.points, abs=0.002)
    unlimited = analyze_plays(replace(position, cube_limit=1024)).ranked[0]
    assert best.equity - unlimited.equity > 0.005


def test_a_cube_at_its_limit_is_worth_nothing():
    position = read_position("XGID=-a----ECB---dEb--c-cb-----:1:1:1:00:0:0:0:0:1")
    cube, best = analyze_cube(position), analyze_plays(replace(position, dice=(6, 6))).ranked[0]
    assert cube.no_double == pytest.approx(cube.chances.points, abs=0.001)
    assert best.equity == pytest.approx(best.chances.points, abs=0.001)
    assert 0.5 < analyze_cube(replace(position, length=9)).take < 1.5


def test_the_next_rolls_average_to_the_equity_before_the_roll():
    rolls = next_rolls(LAST_ROLLS)
    assert [roll.dice for roll in rolls] == list(ROLLS)
    assert average(rolls) == pytest.approx(analyze_cube(LAST_ROLLS).no_double, abs=0.001)
    wins = {roll.dice for roll in rolls if roll.equity == pytest.approx(1)}
    assert wins == {(6, 5), (3, 3), (4, 4), (5, 5), (6, 6)}


def test_luck_is_what_the_roll_gains_over_the_average_one():
    last_roll = read_position("white: 6 red: 1")  # 27 rolls win and 9 lose: +0.5 on average
    found = {dice: luck(replace(last_roll, dice=dice), is_opening=False) for dice in ROLLS}
    assert (found[6, 1], found[2, 1]) == pytest.approx((0.5, -1.5))
    assert sum(found[dice] * ways_to_roll(dice) for dice in ROLLS) == pytest.approx(0, abs=1e-4)


def test_winning_the_opening_roll_is_luck_too():
    position = Position(dice=(3, 1))
    assert luck(position, is_opening=True) == pytest.approx(
        rank_at_one_ply(position)[0].equity, abs=1e-4
    )


def test_the_sources_of_a_difference_add_up_to_it():
    position = Position(dice=(3, 1))
    point, split = (read_play(position, text) for text in ("8/5 6/5", "24/21 24/23"))
    found = compare(position, split, point)
    better, worse = found.plays
    assert (better.play, worse.play) == (point, split)
    assert sum(astuple(found.sources)) == pytest.approx(better.equity - worse.equity)
    assert found.sources.wins == pytest.approx(2 * (better.chances.win - worse.chances.win))
    assert abs(found.sources.cube) < found.sources.wins


def test_the_score_changes_the_cube_action():
    actions = {away: cube.action for away, cube in cube_by_score(LAST_ROLLS).items()}
    expected = {  # as GNU Backgammon has them at 4-ply
        MONEY: CubeAction.NO_DOUBLE,
        (2, 1): CubeAction.PASS,
        (2, 2): CubeAction.TAKE,
        (2, 4): CubeAction.NO_DOUBLE,
        (7, 3): CubeAction.TAKE,
    }
    assert {away: actions[away] for away in expected} == expected
    assert (1, 2) not in actions, "the cube is dead for a side that needs one point"


def test_the_score_changes_the_play():
    position = replace(read_position("white: 20 6(5) 5(5) 4(4) red: 6 1(2)"), dice=(2, 1))
    best = {away: str(next(iter(plays))) for away, plays in plays_by_score(position).items()}
    assert best[1, 2] == "20/19*/17", "it runs where a gammon would lose the match"
    assert best[1, 1].startswith("20/19* "), "it stays where a gammon costs nothing"


def test_a_cube_that_no_score_lets_the_roller_turn():
    with pytest.raises(InputError, match="cube at 32"):
        cube_by_score(replace(LAST_ROLLS, cube=32))
    with pytest.raises(InputError, match="Red owns the cube"):
        cube_by_score(replace(LAST_ROLLS, cube=2, cube_owner=Side.RED))
    at_limit = cube_by_score(replace(LAST_ROLLS, cube=2, cube_limit=2))
    assert (MONEY in at_limit, (5, 5) in at_limit) == (False, True)


def test_a_rollout_finds_a_known_equity_and_repeats_itself():
    rounds = [roll_out(LAST_ROLLS, None, number) for number in range(1, 37)]
    assert roll_out(LAST_ROLLS, None, 1) == rounds[0] != rounds[1]
    no_double, take = Rollout.of(rounds).estimates
    assert no_double.equity == pytest.approx(0.081, abs=0.015)  # GNU Backgammon's, at 4-ply
    assert take.equity == pytest.approx(0.051, abs=0.03)
    assert 0 < no_double.error < rounds[0][0].error / 4


def test_a_play_that_ends_the_game_needs_no_trials():
    position = replace(LAST_ROLLS, dice=(6, 5))
    assert roll_out(position, read_play(position, "6/off 5/off"), 1) == ((1, 0),)
