"""The main jobs, done on the demo's page in Chromium at a phone's width."""

import re
from datetime import UTC, datetime

import pytest

from bot.demo.page import open_page
from bot.demo.server import simulated_server
from tests.support.browser import HAS_BROWSER, on_a_phone
from tests.support.demo import running_demo
from tests.support.records import needs_engine

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not HAS_BROWSER, reason="needs Chromium and playwright"),
    pytest.mark.usefixtures("sandbox"),
    needs_engine,
]
DIE = "print('+-------+\\n| o   o |\\n|   o   |\\n| o   o |\\n+-------+')"


@pytest.fixture
async def demo(tmp_path):
    async with running_demo(tmp_path, "--no-browser") as demo:
        yield demo


@pytest.fixture
async def phone(demo):
    async with on_a_phone(demo.url) as phone:
        yield phone
    assert all(re.match(r"(blob:)?http://127\.0\.0\.1:", url) for url in phone.requested)


async def test_a_newcomers_first_minute(phone):
    for command in ("class", "quiz", "tile", "checker", "backgammon"):
        message = await phone.message(f"used /{command}")
        assert await message.locator(".message-author").inner_text() == "boardbot"
    sent = datetime.fromisoformat(await message.locator("time").get_attribute("datetime"))
    assert abs((datetime.now(UTC) - sent).total_seconds()) < 600

    await phone.view_as("Ann")
    await phone.command("help")
    page = await phone.message("What I can do")
    await phone.shows_whole(page)
    for topic in ("Tiles", "Overview", "Tiles"):  # the same choice works a second time
        await phone.choose(page, topic)
    await phone.message("north:3")

    await phone.send("/backgammon moves:8/5 6/5")
    await phone.press(await phone.message("White \\(O\\)"), "Picture")
    await phone.press(await phone.message("Always use pictures"), "Always use pictures")
    await phone.send("/tile numbers:2 4 6 8 north:2")
    await (await phone.message("North 4")).locator("img").wait_for()

    await phone.send("What now? W:W17,22,23:B11,13")
    await phone.reply(await phone.message("What now"), "show position")
    await phone.message("Only you can see this.*W:W17,22,23:B11,13")


async def test_two_members_play(phone):
    await phone.view_as("Ann")
    await phone.send("/play game:checkers opponent:@Bob")
    await phone.message("Withdraw")
    await phone.view_as("Bob")
    await phone.press(await phone.message("Withdraw"), "Accept")
    board = await phone.message("Your turn")
    await phone.press(board, "More")
    private = await phone.message("Only you can see this.*Resign")
    assert "Resign" not in await board.inner_text()
    await phone.press(private, "Resign")
    await phone.message("really want to resign")


async def test_a_rollout_shows_progress_and_stops(phone):
    await phone.send("/analyze dice:62")
    await phone.press(await phone.message("Rollout"), "Rollout")
    progress = await phone.message("[1-9]\\d?%.*Stop")
    await phone.press(progress, "Stop")
    await progress.get_by_role("button", name="Share").wait_for()


async def test_the_sample_games_are_reviewed(phone, demo):
    for name, result in (("match.mat", "Ann.*PR"), ("game.pdn", "Bob is White.*mistake")):
        await phone.command("replay", demo.samples / name)
        replay = await phone.message(f"used /replay.*{'White' if 'mat' in name else 'American'}")
        await phone.press(replay, "Review")
        await phone.message(f"Only you can see this.*{result}.*Share")


async def test_the_sample_screenshot_is_analyzed(phone, demo):
    await phone.command("analyze", demo.samples / "screenshot.png")
    asking = await phone.message("Only you can see this.*Is this the position")
    await phone.fill(asking, "That's right", "2-4 to 7")
    await phone.message("White to play 63.*Shared by")


async def test_a_lesson(phone, demo):
    async with phone.page.expect_download() as download:
        await phone.page.get_by_role("button", name="Download exercise.zip").click()
    await (await download.value).save_as(exercise := demo.samples / "downloaded.zip")
    await phone.command("class add", exercise)
    await phone.message("game-score")
    await phone.command("class roster", demo.samples / "roster.csv")
    await phone.message("2 students")
    await phone.view_as("Ann")
    await phone.fill(await phone.message("prints a die"), "Submit", DIE)
    await phone.message("Only you can see this.*[Pp]assed")


async def test_a_scheduled_post_appears_by_itself(tmp_path, clock):
    async with (
        simulated_server(tmp_path, clock) as server,
        open_page(server) as page,
        on_a_phone(page.url) as phone,
    ):
        await phone.send("/club queue position:W:W17,22,23:B11,13")
        await phone.message("Added")
        await phone.send("/club daily time:9:00")
        await phone.message("Done")
        clock.seconds += 3600
        await (await phone.message("Daily position.*your move")).locator("img").wait_for()
