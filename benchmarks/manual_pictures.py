"""Takes the manual's pictures from the demo's page, and says how much of a screen each fills."""

import asyncio
import io
import tempfile
import time
from pathlib import Path

from PIL import Image

from benchmarks.report import report
from bot.demo.page import open_page
from bot.demo.server import simulated_server
from bot.storage.schema import DAY
from games.backgammon import read_position
from screenshots.training.paint import Painter
from screenshots.training.scenes import draw_scene
from tests.support.browser import PHONE, on_a_phone
from tests.support.chat import controls
from tests.support.process import until
from tests.support.screenshots import reading_of
from tests.support.shared import ROOT

BOARDS = {
    "backgammon": "moves:31: 8/5 6/5",
    "tile": "numbers:1 5 7 9 | 2 3 4 5 / 7 1 1 1 | .",
    "checker": "moves:11-15 22-18",
}
DAYS = [
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    "XGID=-b---BD-B---dE-a-c-e---AA-:0:0:1:62:0:0:0:0:10",
]
LOOK = 1458  # a seed whose board has one roll and one cube


async def save(name, message):
    await message.page.mouse.move(0, 0)
    await message.page.wait_for_function("() => simcordPreview.ready")
    picture = Image.open(io.BytesIO(await message.screenshot())).convert("RGB")
    picture.quantize(128).save(ROOT / f"docs/pictures/{name}.png", optimize=True)
    report(f"{name}: screens", (await message.bounding_box())["height"] / PHONE["height"])


async def club(server, days):
    """Let the members vote on one daily position, and wait for the next."""
    channel = server.channel

    async def next_day():
        before = channel.last_message.id
        days.append(DAY)
        await server.catch_up()
        return await until(
            lambda: (last := channel.last_message).id != before and last.components and last, 90
        )

    await server.people[0].slash(channel, "club queue", position=" ".join(DAYS))
    await server.people[0].slash(channel, "club daily", time="9:00")
    await server.finish_requests()
    question = await next_day()
    by_label = sorted(controls(question), key=lambda button: button["label"])
    for person, button in zip(server.people, by_label[::2], strict=True):
        await person.click(question, custom_id=button["custom_id"])
    await server.finish_requests()
    await next_day()


async def read_screenshot(phone):
    """Make up another program's screenshot, and let the bot read it."""
    seen = reading_of(read_position(DAYS[1]).board)
    file = ROOT / "docs/pictures/screenshot.png"
    draw_scene(Painter(LOOK), (seen.white, seen.red)).image.quantize(128).save(file, optimize=True)
    await phone.command("analyze", file)
    await asyncio.sleep(1)
    await save("reading", await phone.message("Is this the position"))


async def main():
    days = [-2 * DAY, 10 * 3600 - time.time() % DAY]  # so that each day starts just after the post
    with tempfile.TemporaryDirectory() as folder:
        async with simulated_server(Path(folder), lambda: time.time() + sum(days)) as server:
            await club(server, days)
            screen = {"viewport": PHONE | {"height": 1200}, "device_scale_factor": 2}
            async with open_page(server) as page, on_a_phone(page.url, **screen) as phone:
                await phone.view_as("Ann")
                await save("daily", phone.messages.last)
                commands = {name: f"{options} style:picture" for name, options in BOARDS.items()}
                for name, options in (
                    commands | {"standings": "month:all time", "play": "points:3"}
                ).items():
                    await phone.send(f"/{name} {options}")
                    await server.finish_requests()
                    await asyncio.sleep(1)  # the page asks for changes twice a second
                    await save(name, await phone.message(f"used /{name}"))
                await read_screenshot(phone)


if __name__ == "__main__":
    asyncio.run(main())
