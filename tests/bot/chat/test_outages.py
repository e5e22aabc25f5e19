"""The real process against a Discord that loses answers, is slow, or withholds permissions."""

import asyncio
import re

import discord
import pytest

from bot.app.client import BoardBot
from bot.chat.timers import LONGEST_WAIT
from bot.core.settings import Settings
from tests.support import solutions, wire
from tests.support.due_work import run_due_work
from tests.support.loopback import TOKEN
from tests.support.process import until
from tests.support.records import ANALYSIS
from tests.support.stored import opened


@pytest.fixture
def database_address(tmp_path):
    return f"sqlite:///{tmp_path / 'bot.db'}"


def stored(folder, query):
    with opened(folder / "bot.db") as database:
        return [value for (value,) in database.execute(query)]


async def submit(loopback, way):
    if way == "file":
        file = loopback.upload("mine.py", solutions.CHECKERBOARD.encode())
        return lambda: loopback.slash("challenge submit", name="checkerboard", file=file)
    opened = await loopback.slash("challenge submit", name="checkerboard")
    await opened.changed.wait()
    return lambda: loopback.submit(opened, code=solutions.CHECKERBOARD)


@pytest.mark.usefixtures("sandbox")
async def test_a_submission_is_graded_and_answered_when_an_answer_is_lost(loopback, running_bot):
    losses = [("callback", 502), ("callback", "reset"), ("@original", "reset")]
    async with running_bot() as bot:
        for way in ("file", "form"):
            for path, how in losses:
                send = await submit(loopback, way)
                lost = loopback.lose(path, how)
                await (await send()).message("Passed")
                await asyncio.wait_for(lost.wait(), 5)
        loopback.fail("/files/", 503)
        await (await (await submit(loopback, "file"))()).message("Passed")
        await (await loopback.slash("challenge status")).message("passed, 7 attempts")
    assert not re.search("WARNING|ERROR", bot.log), bot.log


@pytest.mark.usefixtures("sandbox")
async def test_a_submission_is_stored_whatever_discord_does(
    loopback, running_bot, tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.chat.outbox._STALLED", 1)
    async with running_bot():
        send = await submit(loopback, "form")
        loopback.lose("callback", "silence")
        stalled = await send()
        await until(lambda: stored(tmp_path, "SELECT code FROM submissions"))
        await stalled.changed.wait()
        send = await submit(loopback, "file")
        for _ in range(3):
            loopback.fail("callback", 404, 10062)
        await send()
        await until(
            lambda: stored(tmp_path, "SELECT count(*) FROM submissions WHERE passed") == [2]
        )
        await stalled.message("Passed")


@pytest.mark.parametrize("how", [502, "reset"])
async def test_a_first_answer_whose_receipt_is_lost_counts_once(
    loopback, running_bot, tmp_path, how
):
    async with running_bot() as bot:
        draft = await (await loopback.slash("quiz", position=ANALYSIS)).message("only you")
        loopback.lose("callback", how)
        posting = await loopback.click(draft, "Post the quiz")
        quiz = await posting.message("your play")
        await until(lambda: stored(tmp_path, "SELECT message_id FROM quizzes") == [int(quiz["id"])])
        await (await loopback.click(draft, "Post the quiz")).message("already posted")

        board = await (await loopback.slash("play", game="checkers", level="easy")).message("turn")
        menu = wire.controls(board)[0]["custom_id"]
        board = await (await loopback.press(board, menu, value="11-15")).message("Chosen")
        loopback.lose("callback", how)
        await (await loopback.click(board, "Confirm")).message("(?s)White \\d.*Your turn")
    assert len(posting.messages) == 1
    assert not re.search("WARNING|ERROR", bot.log), bot.log


@pytest.mark.usefixtures("no_thinking")
async def test_a_refused_edit_is_not_blamed_on_the_picture(loopback, running_bot):
    async with running_bot():
        board = await (await loopback.slash("play", game="checkers", level="easy")).message("turn")
        loopback.fail("callback", 403, 50001)
        chosen = await loopback.press(board, wire.controls(board)[0]["custom_id"], value="11-15")
        assert list((await chosen.message("Chosen"))["files"]) == ["position.png"]


@pytest.mark.slow
async def test_a_large_file_is_acknowledged_in_time_on_a_slow_link(loopback, running_bot):
    async with running_bot():
        loopback.slow_down(latency=0.1, bytes_a_second=200_000)
        message = await (await loopback.slash("checker", size=500)).message("as a file")
    assert len(message["files"]["checkerboard-500.txt"]) == 750_500


async def test_replies_attach_files_whatever_app_permissions_says(loopback, running_bot):
    async with running_bot():
        exchange = await loopback.slash("backgammon", context={"permissions": 0}, style="picture")
        assert list((await exchange.message())["files"]) == ["position.png"]


@pytest.mark.usefixtures("sandbox")
async def test_a_form_never_has_an_id_that_a_phone_has_seen(loopback, running_bot):
    forms = []
    async with running_bot():
        for code in ("a = 1", "b = 2", "a = 1", "c = 3"):
            opened = await loopback.slash("challenge submit", name="tile")
            await (await loopback.submit(opened, code=code)).message("Not passed yet")
            forms.append(opened.form)
    assert len({custom_id for custom_id, _ in forms}) == 4
    assert [values["code"] for _, values in forms[1:]] == ["a = 1", "b = 2", "a = 1"]


@pytest.fixture
async def closing_time(loopback, running_bot, tmp_path, services, clock, monkeypatch):
    """A quiz is over. Gives a function that runs the timers a little later each time."""
    async with running_bot():
        draft = await (await loopback.slash("quiz", position=ANALYSIS)).message("only you")
        await (await loopback.click(draft, "Post the quiz")).message("your play")
    (clock.seconds,) = stored(tmp_path, "SELECT closes_at FROM quizzes")
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{loopback.port}/api")
    async with BoardBot(Settings(shard_count=1), services) as bot:
        await bot.http.static_login(TOKEN)

        async def run_timers():
            await run_due_work(services)
            clock.seconds += LONGEST_WAIT
            return loopback.account.posts

        yield run_timers


@pytest.mark.parametrize(
    ("withheld", "quotes", "files"),
    [
        ({}, True, ["position.png"]),
        ({"read_message_history": False}, False, ["position.png"]),
        ({"attach_files": False}, False, []),
    ],
)
async def test_a_timed_reveal_is_as_whole_as_it_may_be(
    loopback, closing_time, withheld, quotes, files
):
    loopback.account.permissions.update(**withheld)
    (post,) = await closing_time()
    assert ("message_reference" in post, list(post["files"])) == (quotes, files)
    assert ("not allowed to attach" in post["content"]) == (not files)


async def test_a_timed_reveal_outlasts_an_outage_and_is_posted_once(loopback, closing_time):
    for status, times in ((503, 1), (503, 1), (429, 5)):  # discord.py repeats a 429 itself
        for _ in range(times):
            loopback.fail("messages", status)
        assert await closing_time() == []
    loopback.lose("messages", "reset")
    for _ in range(3):
        assert len(await closing_time()) == 1
