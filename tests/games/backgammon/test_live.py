import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.backgammon import Play, Position, Side, legal_plays, read_match, read_position
from games.backgammon.choices import completions, next_steps
from games.backgammon.match import live
from games.backgammon.match.dice import roll
from games.backgammon.match.score_sheet import write_match
from games.backgammon.rules import moved
from tests.support.gnubg import gnubg, needs_gnubg
from tests.support.strategies import boards


def random_match(seed, length):
    rng, match = random.Random(seed), live.start(str(seed), length)
    while not match.winner:
        position = match.position
        if position.resignation:
            match = rng.choice([live.accept_resignation, live.refuse_resignation])(match)
        elif position.offer:
            match = rng.choice([live.take, live.drop])(match)
        elif rng.random() < 0.01:
            side = rng.choice(list(Side))
            match = live.resign(
                match, rng.choice(live.possible_resignations(match, side) or [1]), side
            )
        elif position.dice:
            plays = legal_plays(position)
            assert len(plays) > 1, "a forced play must play itself"
            match = live.make_play(match, rng.choice(plays))
        else:
            assert not position.why_no_double(), "the dice must roll themselves"
            match = live.double(match) if rng.random() < 0.05 else live.roll_dice(match)
    return match


@pytest.mark.parametrize("seed", range(8))
def test_a_match_file_reads_back(seed):
    match = random_match(seed, 7)
    read = read_match(write_match(["A: 1)", "; 高"], 7, match.sheets))
    assert read.players == ("A: 1)", "; 高")
    assert read.games[-1].score_after == tuple(min(points, 7) for points in match.position.score)
    assert not any(turn.fault for game in read.games for turn in game.turns)


@needs_gnubg
@pytest.mark.parametrize("seed", range(4))
def test_gnubg_imports_a_match_file(seed, tmp_path):
    match = random_match(seed, 7)
    (tmp_path / "ours.mat").write_text(write_match(["Ann", "Bob"], 7, match.sheets))
    with gnubg() as run:
        output = run(f"import mat {tmp_path}/ours.mat", f"export match mat {tmp_path}/theirs.mat")
    assert not re.search("(?i)warning|invalid|illegal|unrecog", output)
    ours, theirs = (read_match((tmp_path / f"{n}.mat").read_text()) for n in ("ours", "theirs"))
    for our_game, their_game in zip(ours.games, theirs.games, strict=True):
        assert their_game.score_after == our_game.score_after
        assert their_game.turns[-1].position.board == our_game.turns[-1].position.board


@needs_gnubg
@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_gnubg_counts_a_game_resigned_on_its_opening_roll(seed, tmp_path):
    match = live.accept_resignation(live.resign(live.start(seed, 1), 1))
    (tmp_path / "ours.mat").write_text(write_match(["Ann", "Bob"], 1, match.sheets))
    with gnubg() as run:
        output = run(f"import mat {tmp_path}/ours.mat")
    assert tuple(map(int, re.findall(r"(\d) points?\n", output))) == match.position.score
    (game,) = read_match((tmp_path / "ours.mat").read_text()).games
    assert game.score_after == match.position.score


@pytest.mark.parametrize("has_wins", [True, False])
@pytest.mark.parametrize(
    "then",
    [
        lambda match: match,
        live.double,
        lambda match: live.accept_resignation(live.resign(match, 2)),
    ],
    ids=["a roll", "a take", "the next game's first play"],
)
def test_a_match_lost_on_time_reads_back_with_its_winner(then, has_wins):
    match = live.start("a", 5)
    match = live.time_out(then(live.make_play(match, legal_plays(match.position)[0])))
    sheets = live.written_sheets(match) if has_wins else [s for s in match.sheets if s.entries]
    comment = f"; Player {1 + (match.lost_on_time is Side.RED)} lost the match on time\n"
    last = read_match(comment + write_match(["Ann", "Bob"], 5, sheets)).games[-1]
    assert (last.winner, last.score_after) == (match.winner, match.final_score)
    assert last.remarks[-1] == f"{match.lost_on_time} lost the match on time."


@needs_gnubg
def test_gnubg_counts_a_loss_on_time(tmp_path):
    match = live.start("a", 3)
    match = live.time_out(live.make_play(match, legal_plays(match.position)[0]))
    (tmp_path / "ours.mat").write_text(write_match(["Ann", "Bob"], 3, live.written_sheets(match)))
    with gnubg() as run:
        output = run(f"import mat {tmp_path}/ours.mat")
    assert tuple(map(int, re.findall(r"(\d) points?\n", output))) == match.final_score == (0, 3)


def resigned_matches(length):
    """Either side gives up: before a roll, at a double, at an offer, and as a game begins."""
    begun = live.start("a", length)
    begun = live.make_play(begun, legal_plays(begun.position)[0])
    offered = live.resign(begun, 1)
    for match in (begun, live.double(begun), offered, live.accept_resignation(offered)):
        for side in Side:
            yield side, live.resign_match(match, side)


@pytest.mark.parametrize("length", [2, 3, 7])
def test_a_resigned_match_reads_back_with_its_winner(length):
    for loser, match in resigned_matches(length):
        games = read_match(write_match(["Ann", "Bob"], length, live.written_sheets(match))).games
        assert (games[-1].winner, games[-1].score_after) == (loser.other, match.final_score)
        assert not any(turn.fault for game in games for turn in game.turns)


@pytest.mark.parametrize("length", [2, 3, 7])
def test_the_news_of_a_resigned_match_names_no_gammon(length):
    match = live.resign_match(live.start("a", length), Side.RED)
    assert (match.winner, match.news[-1]) == (Side.WHITE, "Red resigns the match.")


@needs_gnubg
def test_gnubg_counts_a_resigned_match(tmp_path):
    with gnubg("set confirm new off") as run:
        for loser, match in resigned_matches(3):
            text = write_match(["Ann", "Bob"], 3, live.written_sheets(match))
            (tmp_path / "ours.mat").write_text(text)
            output = run(f"import mat {tmp_path}/ours.mat")
            scores = dict(zip(Side, re.findall(r"(\d) points?\n", output)[-2:], strict=True))
            assert int(scores[loser.other]) >= 3, text + output


def test_there_is_one_crawford_game():
    match, crawford = live.start("seed", 3), []
    for loser in (Side.RED, Side.RED, Side.WHITE, Side.WHITE):
        match = replace(match, position=replace(match.position, turn=loser))
        match = live.accept_resignation(live.resign(match, 1))
        crawford.append(match.position.crawford)
    assert (crawford, match.position.score) == ([False, True, False, False], (2, 2))


def test_a_gammon_counts_with_the_cube():
    position = read_position("XGID=-A-----------------o------:1:1:1:00:0:0:0:7:10")
    match = live.roll_dice(replace(live.start("seed", 7), position=position))
    assert (match.position.score, len(match.sheets)) == ((4, 0), 2)


def test_the_news_leaves_out_points_that_the_final_score_does_not_show():
    position = read_position("XGID=-A-----------------o------:1:1:1:00:0:0:0:3:10")
    match = live.roll_dice(replace(live.start("seed", 3), position=position))
    assert (match.final_score, match.news[-1]) == ((3, 0), "**White wins a gammon and the match.**")


def test_the_dice_are_even_and_never_change():
    counts = Counter(roll("seed", number) for number in range(1, 36_001))
    assert len(counts) == 36
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66  # p = 0.001
    assert [roll("0" * 32, number) for number in (1, 2, 3)] == [(5, 3), (6, 3), (4, 3)]


@given(boards(), st.integers(1, 6), st.integers(1, 6), st.randoms(use_true_random=False))
def test_a_checker_at_a_time_always_ends_in_a_legal_play(board, first, second, rng):
    position = Position(board=board, dice=(first, second))
    legal = {moved(board, play.steps) for play in legal_plays(position)}
    begun, reachable = Play(), set()
    while completions(board, position.dice, begun) != (begun,):
        steps = [
            step for found in next_steps(board, position.dice, begun).values() for step in found
        ]
        for step in steps:
            wholes = completions(board, position.dice, Play((*begun.steps, step)))
            reachable |= {moved(board, whole.steps) for whole in wholes}
        begun = Play((*begun.steps, rng.choice(steps)))
    assert reachable | {moved(board, begun.steps)} == legal


def test_an_automatic_roll_that_waited_for_a_resignation_follows_its_refusal():
    match = live.start("a", 5)
    match = live.make_play(match, legal_plays(match.position)[0])
    roller = match.position.turn
    match = live.resign(match, 1, roller.other)
    match = live.set_automatic(match, roller, live.Automatic.ROLL, is_on=True)
    assert not match.position.dice
    assert live.refuse_resignation(match).position.dice
