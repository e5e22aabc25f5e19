"""Backgammon's reviews, and the ways through their mistakes."""

import pytest

from bot.features.kinds.backgammon_review import MatchReview
from bot.features.replay import store
from bot.storage.database import Database
from bot.workers.child import Failed
from bot.workers.engine import JUDGE
from bot.workers.pool import WorkerError
from games.backgammon import Side, read_match
from games.backgammon.match.review import Verdict
from tests.support import xg
from tests.support.chat import attached, choices, controls, fenced, fits_a_phone, labels
from tests.support.records import MATCH, needs_engine
from tests.support.selfplay import random_match
from tests.support.stored import KEY, write_released


@pytest.fixture
async def replay(chat):
    return await chat.slash("replay", file=("match.mat", MATCH.encode()))


@needs_engine
async def test_a_review_leads_to_each_mistake(chat, replay):
    review = await chat.click(replay, "Review")
    assert review.content.splitlines()[:-2] == [
        "**Åse \\*B\\*** is White and **Bob** is Red.",
        "```",
        "Player            White    Red",
        "Error rate (PR)    45.1    5.4",
        "  Checker play     60.2    0.8",
        "  Cube              0.0   24.1",
        "Decisions             4      5",
        "Mistakes              3      1",
        "  Blunders            1      0",
        "Luck              -0.06  +0.15",
        "```",
        "Bob played better. Bob had luckier dice.",
        "**Åse \\*B\\*'s worst mistake** (game 1, move 1): `24/23 24/21` costs 0.296 in equity. "
        "The best play is `8/5 6/5`.",
        "**Bob's worst mistake** (game 1, move 2): Doubling costs 0.048 in equity. "
        "Not doubling is better.",
    ]
    assert (await attached(review)).startswith(b"\x89PNG")
    assert "Åse *B*'s chance to win the match" in review.attachments[0].description
    assert (await chat.click(review, "Share")).content.startswith(review.content)

    shown = await chat.choose(review, "Game 1, move 1:")
    assert "Played: 24/23 24/21. Best: 8/5 6/5" in shown.attachments[0].description
    assert "`24/23 24/21` costs" in (await chat.click(shown, "Analyze")).content
    assert "8/5 6/5" in labels(await chat.click(shown, "Quiz"))
    await chat.restart()
    await chat.click(shown, "Next")
    assert "mistake 2 of 3\n**Game 1, move 4:** `bar/22` costs 0.035" in shown.content
    assert not (await chat.click(shown, "Share")).ephemeral

    in_replay = await chat.click(shown, "Replay")
    assert "**Mistake:** `bar/22` costs 0.035" in in_replay.content
    marked = [label.partition(". ")[2] for label in choices(in_replay) if "(" in label]
    assert marked == [
        "Åse *B* 31: 24/23 24/21 (blunder)",
        "Bob doubles (mistake)",
        "Åse *B* 21: bar/22 (mistake)",
    ]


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
    assert "made no mistakes" in (await chat.click(review, "Bob")).content
    page = await chat.click(review, "Ann")
    listed = choices(page)
    while "Next" in labels(page):
        await chat.click(page, "Next")
        listed += choices(page)
        assert fenced(page).startswith("Game Move Played          Cost\n")
        assert fits_a_phone(fenced(page))
    assert "Page 3 of 3" in page.content
    assert controls(page)[1]["custom_id"] == f"replay.mistakes|{key}|0|2"
    assert listed == [
        f"Game {v.game}, move {numbers[v.game - 1][v.move - 1]}: Ann's blunder" for v in verdicts
    ]
    assert "mistake 20 of 20" in (await chat.choose(page, listed[-1])).content
    assert "PR" in review.content, "the review stays beside its pages"


async def test_xgs_own_analysis_shows_at_once_and_needs_no_engine(chat, monkeypatch):
    monkeypatch.setattr("bot.workers.machine._HAS_ENGINE", False)
    replay = await chat.slash("replay", file=("match.xg", xg.analyzed_opening()))
    assert "The error rate (PR) is **125.0** for Ann and **0.0** for Bob." in replay.content
    assert "**Blunder:** `24/23 24/21` costs 0.250" in (await chat.click(replay, "Start")).content
    review = await chat.click(replay, "Review")
    assert "+0.12" in fenced(review).splitlines()[-1]
    for reply in (review, await chat.choose(review, "Ann's blunder")):
        assert "eXtreme Gammon made this analysis." in reply.content


@pytest.mark.parametrize(
    ("content", "term"),
    [
        (xg.analyzed_opening(), "**error rate (PR)**"),
        (b'[FEN "B:W32:B1"] 1-5 *', "**missed shot**"),
    ],
    ids=["backgammon", "checkers"],
)
async def test_anybody_can_have_a_shared_review_explained(chat, content, term):
    review = await chat.click(await chat.slash("replay", file=("game", content)), "Review")
    shared = await chat.click(review, "Share")
    explained = await chat.click(shared, "Explain", chat.bob)
    assert (explained.ephemeral, term in explained.content) == (True, True)
    assert shared.content.startswith(review.content)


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
    assert "The best play is `8/5 6/5`" in review.content
    assert "The engine failed on some moves. I have rated only 6 of 10 moves" in review.content
    assert "Share" not in labels(review)
    await chat.restart()
    await chat.click(review, "Resume")
    assert "rated only" not in review.content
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
    assert "(move 43): `24/23 8/2`" in review.content
    shown = await chat.click(await chat.choose(review, "move 44"), "Replay")
    assert "move 44 of 44" in shown.content
    assert [label[:7] for label in choices(shown)] == ["43. Ann", "43. Bob", "44. Ann", "44. End"]


@needs_engine
def test_in_the_terminal(terminal, tmp_path):
    (tmp_path / "match.xg").write_bytes(xg.analyzed_opening())
    moves = terminal("replay", "match.xg", "--game", 1)[1]
    assert "1 White 31: 24/23 24/21 (blunder)" in " ".join(moves.split())
    assert terminal("replay", "match.xg", "--mistakes")[1].splitlines()[:4] == [
        "Ann's mistakes, worst first",
        "No. Move Played           Cost",
        "  1    1 24/23 24/21     0.250",
        "         Best: 8/5 6/5",
    ]
    status, output, _ = terminal("replay", "match.xg", "--mistake", 1, "--output", "board.png")
    assert (status, output.partition("\n")[0]) == (0, "**Ann**, mistake 1 of 1")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
