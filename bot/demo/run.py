"""The demo from start to end: its sample files, its first messages and its address."""

import asyncio
import signal
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from bot.app.run import start_logging, stop_on_signal
from bot.core.errors import RefusalError
from bot.core.spreadsheet import zip_bytes
from bot.demo.page import open_page
from bot.demo.server import Server, simulated_server
from games.backgammon.reader import read_position
from renderers.backgammon_picture import picture

_SAMPLES = Path(__file__).with_name("samples")
_ABOUT_SAMPLES = """\
Here are some files to try. Download one, then attach it to its command:
- `/backgammon` or `/analyze`: `screenshot.png`
- `/replay`: `match.mat` or `game.pdn`
- `/class add`: `exercise.zip`
- `/class roster`: `roster.csv`"""
_BACKGAMMON_QUIZ = "XGID=-b---BD-B---dE-a-c-e---AA-:0:0:1:62:0:0:0:0:10"
_SCREENSHOT = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:1:63:2:4:0:7:10"
_CHECKERS_QUIZ = "W:W17,22,23:B11,13"


def run_demo(port: int, *, opens_browser: bool) -> None:
    """Serve the page until Ctrl-C, or until the page ends the session.

    Raises `RefusalError` if the port cannot be used.
    """
    start_logging("", quiet=True)
    with TemporaryDirectory(prefix="boardbot-demo-") as name:
        folder = Path(name)
        asyncio.run(_serve(folder, _write_samples(folder / "samples"), port, opens_browser))


def _write_samples(folder: Path) -> dict[str, bytes]:
    samples = {path.name: path.read_bytes() for path in sorted(_SAMPLES.glob("*.*"))}
    exercise = (path for path in (_SAMPLES / "game-score").iterdir() if path.is_file())
    samples["exercise.zip"] = zip_bytes({f"game-score/{p.name}": p.read_bytes() for p in exercise})
    samples["screenshot.png"] = picture(read_position(_SCREENSHOT), home_left=True)
    folder.mkdir()
    for name, content in samples.items():
        (folder / name).write_bytes(content)
    return samples


async def _serve(folder: Path, samples: dict[str, bytes], port: int, opens_browser: bool) -> None:
    stop = stop_on_signal()
    if sys.platform != "win32":  # closing the terminal must delete the data too
        signal.signal(signal.SIGHUP, signal.getsignal(signal.SIGTERM))
    async with simulated_server(folder) as server:
        await _fill_channel(server, samples)
        if stop.is_set():
            return
        async with open_page(server, port) as page:
            print(f"The demo is at {page.url}")
            print(f"Sample files are in {folder / 'samples'}")
            print("This is a simulation. Ctrl-C ends it and deletes its data.", flush=True)
            if opens_browser:
                # On a thread that nobody waits for, since a browser may run until it is closed.
                Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
            await page.serve_until(stop)


async def _fill_channel(server: Server, samples: dict[str, bytes]) -> None:
    channel, (organiser, ann, bob) = server.channel, server.people
    await organiser.send(channel, _ABOUT_SAMPLES, attachments=list(samples.items()))
    await organiser.slash(channel, "class assign", name="die", deadline="3 days")
    quiz = _CHECKERS_QUIZ
    with suppress(RefusalError):  # not every machine has the backgammon engine
        await server.bot.services.engine.check(user_id=0)
        quiz = _BACKGAMMON_QUIZ
    await organiser.slash(channel, "quiz", position=quiz)
    await server.finish_requests()
    await ann.slash(channel, "tile", numbers="1 5 7 9")
    await bob.slash(channel, "checker", moves="11-15 22-18", style="picture")
    await ann.slash(channel, "backgammon", moves="31: 8/5 6/5", style="picture")
    await server.finish_requests()
