"""The real process keeps the disk off its event loop, and large libraries out of its memory."""

import os
import re

from tests.support import wire
from tests.support.process import bot_process
from tests.support.records import ANALYSIS
from tests.support.shared import ROOT

# Python runs this as it starts. Importing a module opens its file, so that is seen too.
WATCH = """
import asyncio, atexit, logging, sys
from sqlalchemy import Engine, event
from sqlcipher3 import dbapi2

is_bot = "tests.support.launch" in sys.orig_argv  # and not a worker

def note(what):
    if is_bot and asyncio._get_running_loop():
        print("On the loop:", what, file=sys.stderr, flush=True)

def audit(name, arguments):
    if name in ("open", "os.listdir", "os.scandir"):
        if not isinstance(arguments[0], int):  # a pipe
            note(arguments[0])

sys.addaudithook(audit)
event.listen(Engine, "before_cursor_execute", lambda _, cursor, sql, *rest: note(sql))
connect = dbapi2.connect  # which tells no audit hook
dbapi2.connect = lambda file, *rest, **more: (note(file), connect(file, *rest, **more))[1]
emit = logging.StreamHandler.emit
logging.StreamHandler.emit = lambda handler, record: (note(record.msg), emit(handler, record))
if is_bot:
    atexit.register(lambda: print("Holds:", {"alembic", "dateparser"} & set(sys.modules)))

async def try_the_watch():
    open(__file__).close()

asyncio.run(try_the_watch())
"""
TEACHER = {"may_manage": True}
COMMANDS = [
    ("settings", {"style": "picture"}, "Saved"),
    ("backgammon", {"moves": "31: 8/5 6/5"}, "XGID"),
    ("checker", {"moves": "11-15"}, "11-15"),
    ("tile", {"numbers": "1 5 7 9"}, "1"),
    ("quiz", {"position": ANALYSIS}, "only you"),
    ("challenge show", {"name": "tile"}, "tile"),
    ("standings", {}, "Standings|standings"),
    ("privacy", {}, "settings"),
    ("help", {}, "/"),
]


async def test_no_request_waits_for_the_disk_or_loads_a_large_library(loopback, tmp_path):
    (watch := tmp_path / "sitecustomize.py").write_text(WATCH)
    path = f"{ROOT}{os.pathsep}{tmp_path}"
    async with bot_process(loopback, tmp_path, afresh=True, PYTHONPATH=path) as bot:
        for command, options, answer in COMMANDS:
            await (await loopback.slash(command, **options)).message(answer)
        dates = {"deadline": "tomorrow 5pm", "timezone": "Berlin"}
        assigned = await loopback.slash("class assign", 7, TEACHER, name="tile", **dates)
        await assigned.message("Due")
        for game in ("backgammon", "checkers"):
            asked = await loopback.slash("play", game=game, opponent=wire.User(8))
            board = await (await loopback.click(await asked.message(), "Accept", 8)).message()
            user = int(re.search(r"Your turn, user(\d)", board["content"])[1])
            move = wire.controls(board)[0]
            value = move["options"][0]["value"] if "options" in move else None
            await (await loopback.press(board, move["custom_id"], user, value)).message("Chosen")
    assert re.findall("On the loop: (.*)", bot.log) == [str(watch)]
    assert "Holds: set()" in bot.log
