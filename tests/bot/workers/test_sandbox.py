import asyncio
import sys

import pytest

from bot.workers.pool import Pool
from bot.workers.sandbox import Sandbox
from classroom.submission import Submission
from tests.support.process import until


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
async def test_a_shutdown_during_the_build_leaves_no_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    sandbox = Sandbox(Pool("submissions", size=1, queue=1), Pool("games", size=1, queue=0))
    grading = asyncio.create_task(sandbox.grade(1, "tile", None, Submission("python", ""), 0))
    await until(lambda: list(tmp_path.glob("boardbot/tmp*/scratch/*")))
    grading.cancel()
    await sandbox.close()
    assert list((tmp_path / "boardbot").iterdir()) == []
