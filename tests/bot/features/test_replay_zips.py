"""`/replay` with a zip, whose matches are reviewed in the background."""

import asyncio
import shutil
from datetime import date
from itertools import count
from unittest.mock import AsyncMock

import pytest

from bot.chat.timers import CLAIM_SECONDS
from bot.core.spreadsheet import zip_bytes
from bot.features.replay import profile, zip_store
from bot.storage.database import Database
from bot.storage.schema import DAY
from bot.workers.child import Failed
from bot.workers.engine import JUDGE
from bot.workers.pool import Priority, WorkerError
from tests.support import crashes
from tests.support.chat import choices, fenced, fits_a_phone, labels
from tests.support.due_work import run_due_work
from tests.support.records import SGF_POSITION, needs_engine
from tests.support.seasons import analyzed, as_text, run_timers, season
from tests.support.seats import pings
from tests.support.stored import KEY


async def send(chat, files, by=None):
    content = files if isinstance(files, bytes) else zip_bytes(files)
    return await chat.slash("replay", by, file=("season.zip", content))


async def claim_ann(chat):
    replay = await chat.slash("replay", file=("match.xg", analyzed(99)))
    await chat.click(await chat.click(await chat.click(replay, "Review"), "Ann"), "This is me")


@pytest.fixture
def judging(services, monkeypatch):
    """Has a function called before each of the engine's jobs in a review."""

    def watch(before):
        run = services.engine.run

        async def watched(call, user_id, **options):
            if call.function is JUDGE.function:
                await before(options["priority"])
            return await run(call, user_id, **options)

        monkeypatch.setattr(services.engine, "run", watched)

    return watch


async def test_a_zip_is_summed_up_and_anybody_can_claim_their_matches(chat, services):
    files = {f"{n}.xg": analyzed(n, day=date(2026, 9 - n, 1)) for n in range(2)}
    files["long.xg"] = analyzed(2, ("Cy", "ANN"), plays=8, day=date(2026, 1, 1))
    message = await send(chat, files | {"anybody.xg": analyzed(3, ("White", "Cy"))})
    assert (message.ephemeral, "reviewed 0 of 4 matches" in message.content) == (False, True)
    assert "**Your zip:** I have reviewed 0 of 4" in (await chat.slash("games")).content
    assert "still reviewing your earlier zip" in (await send(chat, files)).content
    await chat.restart()
    await run_due_work(services)
    assert fenced(message).splitlines() == [
        "Matches   PR Player",
        "      3 27.5 Ann",
        "      2  5.0 Bob",
        "      2 35.0 Cy",
        "      1 50.0 White",
    ]
    assert "White can be another person" in message.content
    assert pings(chat) == [], "it was quick"

    page = await chat.choose(message, "Ann", chat.bob)
    assert (page.ephemeral, fits_a_phone(fenced(page))) == (True, True)
    await chat.click(page, "This is me", chat.bob)
    own = await chat.slash("games", chat.bob)
    assert "27.5 over 3 matches" in own.content
    chart = (await chat.click(own, "PR", chat.bob)).attachments[0]
    assert "from 2026-01-01 to 2026-09-01" in chart.description
    await chat.click(page, "This is not me", chat.bob)
    assert "PR:" not in (await chat.slash("games", chat.bob)).content
    review = await chat.choose(await chat.click(message, "Matches"), "White 50.0, Cy 5.0")
    assert "**White** is White and **Cy** is Red" in review.content


async def test_claiming_an_opponent_takes_none_of_ones_own_matches(chat, services):
    message = await send(chat, {"a.xg": analyzed(1), "b.xg": analyzed(2, ("Cy", "Bob"))})
    await run_due_work(services)
    await chat.click(await chat.choose(message, "Ann"), "This is me")
    page = await chat.click(await chat.choose(message, "Bob"), "This is me")
    assert "In 1 of them you are the other player" in page.content
    await chat.click(page, "This is not me")
    assert "50.0 over 1 match" in (await chat.slash("games")).content


async def test_only_its_sender_stops_a_zip_and_can_then_send_another(chat, services):
    message = await send(chat, {"a.xg": analyzed(1)})
    assert "Only the person" in (await chat.click(message, "Stop", chat.bob)).content
    await chat.click(message, "Stop")
    await run_due_work(services)
    assert "Stopped" in message.content
    assert "reviewed 0 of 1" in (await send(chat, {"b.xg": analyzed(2)})).content


async def test_an_engine_that_never_starts_holds_up_no_zip(chat, services, clock, monkeypatch):
    monkeypatch.setattr(services.engine, "check", AsyncMock(side_effect=WorkerError(Failed("x"))))
    message = await send(chat, {"a.mat": as_text(1), "b.xg": analyzed(2)})
    for _ in range(4):
        await run_due_work(services)
        clock.seconds += 3600
    assert "I have reviewed 1 match." in message.content
    assert "engine failed on it" in (await chat.click(message, "Left out")).content


@needs_engine
async def test_a_zip_as_people_make_it(chat, services, clock, judging):
    await claim_ann(chat)
    priorities = set()
    judging(lambda priority: asyncio.sleep(0, priorities.add(priority)))
    files = {
        "club/a.mat": as_text(1),
        "club/a.xg": analyzed(1),
        "club/march/b.txt": as_text(2, ("Åse", "Ann")).decode().encode("cp1252"),
        "club/known.xg": analyzed(99),
        "club/cut.xg": analyzed(3)[:8300],
        "club/*notes*.txt": "Bring boards.",
        "club/position.sgf": SGF_POSITION,
        "club/game.pdn": "1. 11-15 22-18 *",
        "__MACOSX/club/._a.xg": "\0\5",
    }
    message = await send(chat, files)
    assert "I left out 5 files: \\*notes\\*.txt, a.mat, cut.xg, game.pdn and 1" in message.content
    clock.seconds += 20 * 60  # the command's token has expired
    await run_due_work(services)
    await run_due_work(services)
    assert "I have reviewed 3 matches." in message.content
    assert choices(message) == ["Ann", "Bob", "Åse"]
    assert (priorities, pings(chat)) == ({Priority.LAST}, [chat.ann.id])
    left_out = await chat.click(message, "Left out")
    for cause in ("same match as club/a.xg", "XG file is", "checkers", "not a match file"):
        assert cause in left_out.content
    assert "one position" in (await chat.click(left_out, "Next")).content
    page = await chat.slash("games")
    assert "over 3 matches" in page.content
    assert message.content in (await chat.click(page, "Zips")).content

    clock.seconds += 31 * DAY
    await run_due_work(services)
    assert "This zip has expired" in (await chat.click(message, "Matches")).content


async def test_fifty_matches_are_the_limit_and_a_second_copy_is_not_one(chat, services):
    files = {f"{n}.xg": analyzed(n, (f"Ann{n % 9}", "Bob")) for n in range(50)}
    refused = await send(chat, files | {"more.xg": analyzed(50)})
    assert (refused.ephemeral, "more than 50 matches" in refused.content) == (True, True)
    assert "I keep nothing" in (await chat.slash("privacy")).content
    message = await send(chat, files | {"copy.mat": as_text(0)})
    await run_due_work(services)
    assert "I have reviewed 50 matches." in message.content
    page = await chat.click(message, "All 10 players")
    assert choices(await chat.click(page, "Next")) == ["Ann7", "Ann8"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zip_bytes({}), "no match"),
        (zip_bytes({"in.zip": season(1)}), "in.zip: That is an archive"),
        (season(1)[:-40], "damaged"),
    ],
    ids=["empty", "nested", "cut"],
)
async def test_a_useless_zip_is_refused_in_private(chat, content, cause):
    refused = await send(chat, content)
    assert (refused.ephemeral, cause in refused.content) == (True, True)


async def test_what_cannot_be_stored_or_reviewed_is_named(chat, services, monkeypatch):
    monkeypatch.setattr("bot.features.replay.store.STORED_MB_PER_USER", 0.05)
    monkeypatch.setattr("bot.workers.machine._HAS_ENGINE", False)
    message = await send(chat, {"a.xg": analyzed(1), "b.mat": as_text(2), "c.xg": analyzed(3)})
    await run_due_work(services)
    assert "I have reviewed 1 match." in message.content
    _, second, third = (await chat.click(message, "Left out")).content.splitlines()
    assert second.startswith("- b.mat: The backgammon engine cannot run")
    assert third.startswith("- c.xg: Your replays have reached the limit")


@needs_engine
async def test_a_match_on_which_the_engine_keeps_failing_is_left_out(
    chat, services, clock, judging
):
    async def fail(_):
        raise WorkerError(Failed("no answer in 60 s"))

    judging(fail)
    message = await send(chat, {"a.mat": as_text(1), "b.xg": analyzed(2)})
    for _ in range(3):
        assert "Refresh" in labels(message)
        await run_due_work(services)
        clock.seconds += 120
    assert "I have reviewed 1 match." in message.content
    assert "a.mat: The engine failed" in (await chat.click(message, "Left out")).content


@needs_engine
async def test_a_review_goes_on_meanwhile_and_deleting_stops_the_zip(chat, services, judging):
    await claim_ann(chat)
    await send(chat, {"a.mat": as_text(1), "b.mat": as_text(2)})
    started, may_go_on, jobs = asyncio.Event(), asyncio.Event(), []

    async def hold(priority):
        if priority is Priority.LAST:
            jobs.append(priority)
            started.set()
            await may_go_on.wait()

    judging(hold)
    working = asyncio.create_task(run_due_work(services))
    await started.wait()
    other = await chat.slash("replay", file=("match.mat", as_text(3)))
    assert "Error rate (PR)" in (await chat.click(other, "Review")).content
    await chat.click(await chat.click(await chat.slash("privacy"), "Delete"), "Delete everything")
    may_go_on.set()
    await working
    assert ("I keep nothing" in (await chat.slash("privacy")).content, len(jobs)) == (True, 1)


@needs_engine
async def test_zips_share_one_worker_and_go_on_in_the_middle_of_a_match(
    chat, services, monkeypatch
):
    first = await send(chat, {"a.mat": as_text(1, plays=12)})
    second = await send(chat, {"b.mat": as_text(2, plays=12)}, chat.bob)
    run, running, done, has_begun = services.engine.pool.run, [], [], asyncio.Event()

    async def watched(call, user_id, **options):
        if call.function is not JUDGE.function:
            return await run(call, user_id, **options)
        assert not running
        running.append(call)
        try:
            if len(done) == 2 and not has_begun.is_set():
                has_begun.set()
                await asyncio.Event().wait()
            verdicts = await run(call, user_id, **options)
        finally:
            running.clear()
        done.append(call)
        return verdicts

    monkeypatch.setattr(services.engine.pool, "run", watched)
    working = asyncio.create_task(run_due_work(services))
    await has_begun.wait()
    working.cancel()  # as a shutdown does
    await asyncio.wait([working])
    await run_due_work(services)
    assert ["reviewed 1 match." in each.content for each in (first, second)] == [True, True]
    assert len(done) == 6, "no batch of four turns is rated twice"


async def test_where_the_bot_cannot_edit_refresh_shows_the_result(loopback, running_bot):
    guest = {"where": "user-install"}
    async with running_bot() as bot:
        loopback.account.permissions.view_channel = False
        sent = await loopback.slash("replay", 7, guest, file=loopback.upload("a.zip", season(2)))
        message = await sent.message("reviewed 0 of 2")
        while "Reviewing" in message["content"]:
            await run_due_work(bot.services)
            message = await (await loopback.click(message, "Refresh", 7, guest)).message()
    assert "      2 50.0 Ann" in message["content"]


@pytest.mark.slow
async def test_a_kill_at_any_step_loses_and_doubles_nothing(chat, services, clock, tmp_path):
    if not (file := services.database.file):
        pytest.skip("copies SQLite's file")
    await claim_ann(chat)
    await send(chat, season(3))
    await services.database.scrub()
    for line in count(0, 41):
        address = f"sqlite:///{shutil.copy(file, tmp_path / f'{line}.db')}"
        ending = crashes.run_apart(crashes.killed_at_line, line, run_timers, address, clock())
        await asyncio.to_thread(run_timers, address, clock() + CLAIM_SECONDS)
        database = Database(address, KEY)
        (key,) = await zip_store.keys_of(database, chat.ann.id)
        upload = await zip_store.load(database, key)
        counted = await profile.overall(database, chat.ann.id)
        await database.close()
        assert (upload.is_done, len(upload.contents.reviewed)) == (True, 3)
        assert counted == (4, pytest.approx(50))
        if ending != crashes.KILLED:
            break
    assert (ending, line > 200) == (0, True)
