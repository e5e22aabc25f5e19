"""Backgammon's reviews, and the ways through their mistakes."""

import pytest

from bot.features.kinds.backgammon_replay import MatchReview
from bot.features.replay import store
from bot.storage.database import Database
from bot.workers.child import Failed
from bot.workers.engine import JUDGE
from bot.workers.pool import WorkerError
from games.backgammon import Side, read_match
from games.backgammon.match.review import Verdict
from tests.support import xg
from tests.support.chat import attached, choices, controls, labels
from tests.support.records import MATCH, needs_engine
from tests.support.selfplay import random_match
from tests.support.stored import KEY, write_released


@pytest.fixture
async def replay(chat):
    return await chat.slash("replay", file=("match.mat", MATCH.encode()))


@needs_engine
async def test_a_review_leads_to_each_mistake(chat, replay):
    review = await chat.click(replay, "Review")
    assert review.content.startswith(
        "**Åse \\*B\\*** (White): **PR 45.1**\nChecker play 60.2 · cube 0.0 · luck -0.06\n"
        "1 blunder and 2 errors in 4 decisions\n"
        "- **??** Game 1, move 1: `24/23 24/21` costs 0.296. Best: `8/5 6/5`\n"
    )
    assert (await attached(review)).startswith(b"\x89PNG")
    assert "Åse *B*'s chance to win the match" in review.attachments[0].description
    assert (await chat.click(review, "Share")).content.startswith(review.content)

    shown = await chat.choose(review, "Game 1, move 1:")
    assert "Played: 24/23 24/21. Best: 8/5 6/5" in shown.attachments[0].description
    assert "`24/23 24/21` costs" in (await chat.click(shown, "Analyze")).content
    assert "8/5 6/5" in labels(await chat.click(shown, "Quiz"))
    await chat.restart()
    await chat.click(shown, "Next")
    assert "mistake 2 of 3\n**?** Game 1, move 4: `bar/22` costs 0.035" in shown.content
    assert not (await chat.click(shown, "Share")).ephemeral

    in_replay = await chat.click(shown, "Replay")
    assert "**?** `bar/22` costs 0.035" in in_replay.content
    marked = [label.partition(". ")[2] for label in choices(in_replay) if "?" in label]
    assert marked == ["Åse *B* 31: 24/23 24/21 ??", "Bob doubles ?", "Åse *B* 21: bar/22 ?"]


async def test_every_error_is_on_a_page(chat, services):
    text = random_match(1, 3)
    replay = await chat.slash("replay", file=("match.mat", text.encode()))
    turns = [
        (game, move, turn)
        for game, each in enumerate(read_match(text).games, 1)
        for move, turn in enumerate(each.turns, 1)
        if turn.play and turn.position.turn is Side.WHITE
    ]
    verdicts = [
        Verdict(game, move, Side.WHITE, 0.5 - n / 100, *[str(turn.play)] * 2, match_chance=0.5)
        for n, (game, move, turn) in enumerate(turns[:20])
    ]
    key = controls(replay)[0]["custom_id"].split("|")[1]
    numbers = [game.numbers for game in read_match(text).games]
    stored = MatchReview(["Ann", "Bob"], verdicts, numbers).dump()
    await store.save_review(services.database, await store.load(services.database, key), 1, stored)

    review = await chat.click(replay, "Review")
    assert "Mistakes: Bob" not in labels(review)
    page = await chat.click(review, "Mistakes: Ann")
    listed = choices(page)
    while "Next" in labels(page):
        await chat.click(page, "Next")
        listed += choices(page)
    assert "page 3 of 3" in page.content
    assert controls(page)[-1]["custom_id"] == f"replay.mistakes|{key}|0|2"
    assert listed == [
        f"Game {v.game}, move {numbers[v.game - 1][v.move - 1]}: Ann {v.made} ??" for v in verdicts
    ]
    assert "mistake 20 of 20" in (await chat.choose(page, listed[-1])).content
    assert "PR" in review.content, "the review stays beside its pages"


async def test_xgs_own_analysis_shows_at_once_and_needs_no_engine(chat, monkeypatch):
    monkeypatch.setattr("bot.workers.machine._HAS_ENGINE", False)
    replay = await chat.slash("replay", file=("match.xg", xg.analyzed_opening()))
    assert (
        "eXtreme Gammon's analysis in the file: Ann **PR 125.0**, Bob **PR 0.0**" in replay.content
    )
    assert "**??** `24/23 24/21` costs 0.250" in (await chat.click(replay, "Start")).content
    review = await chat.click(replay, "Review")
    assert "luck +0.12" in review.content
    assert "Analysis: eXtreme Gammon, from the file." in review.content


@needs_engine
async def test_a_failed_job_costs_only_its_own_turns(chat, replay, services, monkeypatch):
    run, jobs = services.engine.run, []

    async def second_fails_twice(call, user_id, **options):
        jobs.append(call)
        if len(jobs) > 1 and call == jobs[1] and jobs.count(call) <= 2:
            raise WorkerError(Failed("no answer in 60 s"))
        return await run(call, user_id, **options)

    monkeypatch.setattr(services.engine, "run", second_fails_twice)
    review = await chat.click(replay, "Review")
    assert "Best: `8/5 6/5`" in review.content
    assert "The engine failed on some moves: 4 of 10 turns are not rated yet" in review.content
    assert "Share" not in labels(review)
    await chat.restart()
    await chat.click(review, "Resume")
    assert "not rated" not in review.content
    assert "Share" in labels(review)
    judged = [job for job in jobs if job.function is JUDGE.function]
    assert judged[4:] == [judged[1]]


@pytest.mark.parametrize(("schema", "key"), [(3, "9d4997b62c532882"), (5, "f60779601a924fb0")])
async def test_an_old_review_gets_its_move_numbers_and_keeps_the_rest(tmp_path, schema, key):
    cut_short = (
        '[["Ann", "Bob"], [[1, 2, "Red", 0.05, "take", "pass", null]], "", [[1, 3], [2, 1]]]'
    )
    change = f"UPDATE replays SET review = '{cut_short}' WHERE id = '{key}'"
    database = Database(str(write_released(tmp_path / "bot.db", schema, change)), KEY)
    await database.open()
    review = MatchReview.load((await store.load(database, key)).review)
    await database.close()
    verdicts = [Verdict(1, 2, Side.RED, 0.05, "take", "pass")]
    numbers = [[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 2, 3, 3]]
    assert review == MatchReview(
        ["Ann", "Bob"], verdicts, numbers, "", [(1, 3), (2, 1)], "outdated"
    )


@needs_engine
async def test_a_replay_and_its_review_use_the_files_own_numbers(chat):
    rows = " 43) 31: 8/5 6/5       61: 24/23 8/2\n 44) 31: 6/2\n"
    text = f" 1 point match\n Game 1\n Ann : 0          Bob : 0\n{rows}"
    replay = await chat.slash("replay", file=("match.mat", text.encode()))
    review = await chat.click(replay, "Review")
    assert "Game 1, move 43: `24/23 8/2`" in review.content
    shown = await chat.click(await chat.choose(review, "move 44"), "Replay")
    assert "move 44 of 44" in shown.content
    assert [label[:7] for label in choices(shown)] == ["43. Ann", "43. Bob", "44. Ann", "44. End"]


@needs_engine
def test_in_the_terminal(terminal, tmp_path):
    (tmp_path / "match.xg").write_bytes(xg.analyzed_opening())
    assert "1. Ann 31: 24/23 24/21 ??" in terminal("replay", "match.xg", "--game", 1)[1]
    assert "1. Ann **??** Game 1, move 1" in terminal("replay", "match.xg", "--mistakes")[1]
    status, output, _ = terminal("replay", "match.xg", "--mistake", 1, "--output", "board.png")
    assert (status, output.partition("\n")[0]) == (0, "**Ann**, mistake 1 of 1")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
