"""How a review counts, and what it takes from an XG file."""

from dataclasses import replace
from itertools import islice

import pytest

from games.backgammon import Act, Position, Side, legal_plays, read_match, read_play
from games.backgammon.analysis import CubeAnalysis
from games.backgammon.files.xg_review import xg_verdicts
from games.backgammon.match.record import Turn
from games.backgammon.match.review import Verdict, cube_verdict, pr
from tests.support import xg
from tests.support.selfplay import self_play
from tests.support.shared import shared


def losing(loss):
    return Verdict(1, 1, Side.WHITE, loss, "8/5 6/5", "24/20")


def test_pr_is_500_times_the_mean_loss_of_the_decisions():
    assert pr([losing(0.078), *[losing(0)] * 4, losing(None)]) == pytest.approx(7.8)
    assert pr([losing(None)]) is None


@pytest.mark.parametrize(
    ("loss", "mark"), [(None, ""), (0.0204, ""), (0.021, "?"), (0.079, "?"), (0.0796, "??")]
)
def test_a_mark_follows_the_loss_as_it_is_printed(loss, mark):
    assert losing(loss).mark == mark


@pytest.mark.parametrize(
    ("act", "no_double", "take", "side", "loss", "best"),
    [
        (Act.PLAY, 0.5, 0.4, Side.WHITE, 0, "no double"),
        (Act.PLAY, 0.5, 0.2, Side.WHITE, None, "no double"),
        (Act.PLAY, 1.3, 2.5, Side.WHITE, None, "no double"),
        (Act.PLAY, -0.95, -1.0, Side.WHITE, None, "no double"),
        (Act.PLAY, 0.7, 1.4, Side.WHITE, 0.3, "double"),
        (Act.DOUBLE, 0.5, 0.2, Side.WHITE, 0.3, "no double"),
        (Act.DOUBLE, 0.7, 1.4, Side.WHITE, 0, "double"),
        (Act.TAKE, 0.7, 1.4, Side.RED, 0.4, "pass"),
        (Act.PASS, 0.6, 0.9, Side.RED, 0.1, "take"),
        (Act.PASS, 0.7, 0.9995, Side.RED, None, "take"),
    ],
)
def test_which_cube_actions_are_decisions(act, no_double, take, side, loss, best):
    verdict = cube_verdict(1, 1, Turn(Position(), act), CubeAnalysis(no_double, take, 1), 0.7)
    assert (verdict.side, verdict.loss, verdict.best) == (side, pytest.approx(loss), best)
    assert verdict.is_cube


def test_a_stored_best_play_reads_back_as_itself():
    for position in islice(self_play(5), 150):
        for play in legal_plays(position)[::5]:
            assert str(read_play(position, str(play))) == str(play)


def test_xgs_own_verdicts_are_taken_as_they_are():
    content = xg.analyzed_opening()
    made, answer = xg_verdicts(content, read_match(content))
    assert replace(made, chance=None, equity=None) == Verdict(
        1, 1, Side.WHITE, 0.25, "24/23 24/21", "8/5 6/5", luck=0.125
    )
    assert (answer.side, answer.loss) == (Side.RED, 0)


def test_a_file_that_xg_has_rated_for_one_side_gives_no_verdicts():
    content = xg.analyzed_opening(both=False)
    assert xg_verdicts(content, read_match(content)) == []


def test_a_real_file_gives_the_pr_that_xg_has_stored():
    content = shared("backgammon/binary/match-7pt.xg").read_bytes()
    verdicts = xg_verdicts(content, read_match(content))
    assert [round(pr([v for v in verdicts if v.side is side]), 1) for side in Side] == [0.4, 0.4]
