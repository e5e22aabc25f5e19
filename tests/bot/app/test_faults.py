"""Whatever breaks, the user gets a true message, the log one entry, and the bot carries on."""

import asyncio
import os
from types import SimpleNamespace
from unittest.mock import AsyncMock

import psutil
import pytest
from sqlalchemy import insert, text

from bot.app.clock import run_clock
from bot.app.features import FEATURES
from bot.chat.services import PER_USER, UnderWay
from bot.chat.timers import schedule
from bot.core.errors import RefusalError
from bot.features.course.marks import standings
from bot.features.course.tables import GRADING_TIMER, submissions
from tests.support import solutions
from tests.support.loopback import TOKEN
from tests.support.process import bot_process
from tests.support.stored import opened

CODE = solutions.ENDLESS + "# a private remark"


@pytest.fixture
def database_address(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.storage.database.WAIT_SECONDS", 0.3)
    return f"sqlite:///{tmp_path / 'bot.db'}"


def entries(bot):
    """The log's warnings and errors, none of which may hold a secret."""
    assert not any(secret in bot.log for secret in (TOKEN, "token-", "private remark", "Traceback"))
    return [line for line in bot.log.splitlines() if " WARNING " in line or " ERROR " in line]


async def carries_on(loopback):
    await (await loopback.slash("tile", numbers="1 5 7 9")).message("```")


async def submit(loopback, code=CODE, user=7, **upload):
    file = loopback.upload("mine.py", code.encode(), **upload)
    return await loopback.slash("challenge submit", user, name="checkerboard", file=file)


async def busy_worker(parent):
    used = {}  # a worker may have served an earlier test
    async with asyncio.timeout(30):
        while True:
            for worker in psutil.Process(parent).children():
                seconds = worker.cpu_times().user
                if (
                    seconds - used.setdefault(worker, seconds) > 1
                    and "bot.workers" in worker.cmdline()[-1]
                ):
                    return worker
            await asyncio.sleep(0.05)


@pytest.mark.slow
async def test_the_gateway_drops_and_resumes(loopback, tmp_path):
    async with bot_process(loopback, tmp_path) as bot:
        await carries_on(loopback)
        await loopback.drop()
        await asyncio.wait_for(loopback.connected.wait(), 20)
        await carries_on(loopback)
    assert (loopback.resumes, len(loopback.identifies), entries(bot)) == (1, 1, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "code", "shown", "logged"),
    [
        (429, 0, "White on roll", "rate limited"),
        (500, 0, "White on roll", None),
        (403, 50013, "not allowed to attach files", "refused an attachment"),
        (404, 10062, None, "did not take the answer to backgammon"),
    ],
)
@pytest.mark.usefixtures("no_thinking")
async def test_discord_refuses_an_answer(loopback, tmp_path, status, code, shown, logged):
    async with bot_process(loopback, tmp_path) as bot:
        await (await loopback.slash("backgammon", style="picture")).message()
        failed = loopback.fail("callback", status, code)
        exchange = await loopback.slash("backgammon", style="picture")
        await failed.wait()
        if shown:
            message = await exchange.message(shown)
            assert [len(png) > 1000 for png in message["files"].values()] == [True] * (not code)
        await carries_on(loopback)
    assert bool(exchange.messages) == bool(shown)
    assert [logged in entry for entry in entries(bot)] == [True] * bool(logged)


async def test_an_attachment_does_not_download(loopback, tmp_path):
    async with bot_process(loopback, tmp_path) as bot:
        await (await submit(loopback, lost=True)).message("could not get your file")
        await carries_on(loopback)
    assert ["did not download" in entry for entry in entries(bot)] == [True]


@pytest.mark.slow
@pytest.mark.usefixtures("sandbox")
async def test_a_worker_is_killed(loopback, tmp_path):
    async with bot_process(loopback, tmp_path) as bot:
        exchange = await submit(loopback)
        (await busy_worker(bot.process.pid)).kill()
        await exchange.message("Your work is saved, but has no grade")
        await (await submit(loopback, solutions.CHECKERBOARD)).message("Passed")
        await (await loopback.slash("challenge status")).message("passed, 2 attempts")
    assert ["the worker died of SIGKILL" in entry for entry in entries(bot)] == [True]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
@pytest.mark.usefixtures("sandbox")
async def test_sigterm_with_work_under_way(loopback, tmp_path):
    slow = "def count_plays(board, dice):\n    while True: pass"
    async with bot_process(loopback, tmp_path, afresh=True) as bot:
        file = loopback.upload("mine.py", slow.encode())
        long = await loopback.slash("challenge submit", name="legal-plays", file=file)
        worker = await busy_worker(bot.process.pid)
        worker.suspend()  # it stays as busy to the bot, and leaves the processor to other tests
        # On a busy machine, a second worker would not start within the grace.
        await (await submit(loopback, solutions.CHECKERBOARD, user=9)).message("Passed")
        (second,) = set(psutil.Process(bot.process.pid).children()) - {worker}
        second.suspend()
        short = await submit(loopback, solutions.CHECKERBOARD, user=8)
        await short.changed.wait()
        bot.process.terminate()
        second.resume()
        await short.message("Passed")
        await (await loopback.slash("backgammon")).message("restarting")
        await long.message("restarting")
        assert await bot.ended() == 0
    assert not worker.is_running()
    assert entries(bot) == []
    with opened(tmp_path / "bot.db") as database:
        assert (slow,) in database.execute("SELECT code FROM submissions").fetchall()


@pytest.mark.usefixtures("sandbox")
async def test_timers_grade_what_the_last_run_left_until_shutdown(services, monkeypatch, caplog):
    monkeypatch.setattr("bot.chat.services.GRACE_SECONDS", 0.5)
    monkeypatch.setattr("bot.workers.pool._SECONDS_TO_CLEAR_UP", 0.05)  # within the grace
    left = {"guild_id": 0, "user_id": 7, "user_name": "ann", "way": "python", "size": 1}
    left |= {"challenge": "checkerboard", "submitted_at": services.now() - 3600}
    endless = {"challenge": "legal-plays", "code": "while True: pass"}
    async with services.database.begin() as connection:
        await connection.execute(
            insert(submissions), [left | {"code": solutions.CHECKERBOARD}, left | endless]
        )
        for key in ("1", "2"):
            await schedule(connection, GRADING_TIMER, key, services.now(), guild_id=1)
    bot, stop = (
        SimpleNamespace(features=FEATURES, services=services, removals=AsyncMock()),
        asyncio.Event(),
    )
    clock = asyncio.create_task(run_clock(bot, stop))
    worker = await busy_worker(os.getpid())
    stop.set()
    await clock
    assert (worker.is_running(), caplog.messages) == (False, [])
    found = await standings(services.database, 0)
    assert [standing.latest.result for standing in found] == ["passed", "not graded"]


async def test_the_database_is_away_at_the_start_and_comes_back(loopback, tmp_path):
    (blocker := tmp_path / "disk").touch()
    async with bot_process(loopback, tmp_path, DATABASE_URL=f"sqlite:///{blocker}/bot.db") as bot:
        board = await (await loopback.slash("backgammon")).message("```")
        await (await loopback.click(board, "Flip")).message("Red on roll")
        await (await loopback.slash("games")).message("cannot use my database")
        blocker.unlink()
        await (await loopback.slash("games")).message("no open games")
    assert ["database is unavailable" in entry for entry in entries(bot)] == [True]


async def test_the_database_is_locked(chat, tmp_path, caplog):
    game = await chat.slash("play", game="checkers", level="easy")
    await chat.click(game, "11-15")
    with opened(tmp_path / "bot.db") as other:
        other.execute("BEGIN EXCLUSIVE")
        refusal = await chat.click(game, "Confirm")
        assert refusal.ephemeral
        assert "cannot use my database" in refusal.content
        assert "White 167" in (await chat.slash("backgammon")).content
    assert ["locked" in message for message in caplog.messages] == [True]
    assert "Chosen: 11-15" in game.content
    await chat.click(game, "Confirm")
    assert "Chosen" not in game.content


@pytest.mark.usefixtures("sandbox")
async def test_the_database_is_full(chat, services, caplog):
    async def limit(pages):
        async with services.database.begin() as connection:
            await connection.execute(text(f"PRAGMA max_page_count = {pages}"))

    await limit(1)
    code = "# a private remark\n" * 200
    for _ in range(6):  # the first ones still fit into pages that are free
        reply = await chat.fill(
            await chat.slash("challenge show", name="tile"), "Submit", code=code
        )
    assert "cannot use my database" in reply.content
    assert await reply.attachments[0].read() == code.encode()
    assert "full" in caplog.text
    assert "private remark" not in caplog.text
    await limit(10**6)
    assert "Your turn" in (await chat.slash("play", game="checkers")).content


async def test_one_person_cannot_take_up_the_bot():
    requests = UnderWay()
    release = asyncio.Event()

    async def request(user):
        with requests.track(user):
            await release.wait()

    tasks = [asyncio.create_task(request(user)) for user in [1] * (PER_USER + 1) + [2]]
    await asyncio.sleep(0)
    release.set()
    *served, refused, other = await asyncio.gather(*tasks, return_exceptions=True)
    assert isinstance(refused, RefusalError)
    assert {*served, other} == {None}
