import asyncio
import sys
import time

import pytest

from bot.workers.pool import Pool
from bot.workers.sandbox import Sandbox
from classroom.submission import Submission
from tests.support.process import bot_process, until
from tests.support.stored import write_released


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
async def test_a_shutdown_during_the_build_leaves_no_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    sandbox = Sandbox(Pool("submissions", size=1, queue=1), Pool("games", size=1, queue=0))
    grading = asyncio.create_task(sandbox.grade(1, "tile", None, Submission("python", ""), 0))
    await until(lambda: list(tmp_path.glob("boardbot/tmp*/scratch/*")))
    grading.cancel()
    await sandbox.close()
    assert list((tmp_path / "boardbot").iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
@pytest.mark.parametrize(
    ("command", "options"),
    [("class progress", {}), ("challenge show", {"name": "tile"}), ("a restart", {})],
)
async def test_a_class_begins_the_build_before_anybody_submits(
    loopback, tmp_path, command, options
):
    if command == "a restart":
        teacher = f"INSERT INTO teachers VALUES (5, 2000, {int(time.time())})"
        write_released(tmp_path / "bot.db", change=f"DELETE FROM submissions; {teacher}")
    async with bot_process(loopback, tmp_path, XDG_CACHE_HOME=str(tmp_path)) as bot:
        if command != "a restart":
            await (await loopback.slash("tile", numbers="1 5 7 9")).message("```")
            assert not (tmp_path / "boardbot").exists()
            await (await loopback.slash(command, **options)).message()
        await until(lambda: list(tmp_path.glob("boardbot/tmp*/scratch/*")))
    assert "ERROR" not in bot.log
