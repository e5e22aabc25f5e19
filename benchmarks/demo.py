"""Times `boardbot demo` from its start to its address, each time with an empty cache."""

import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks.report import report
from tests.support.demo import running_demo


async def seconds_to_start():
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        async with running_demo(Path(folder), "--no-browser", XDG_CACHE_HOME=folder):
            return time.perf_counter() - started


async def main():
    times = [await seconds_to_start() for _ in range(5)]
    report("The demo's address, slowest of 5", max(times), "s", under=10)


if __name__ == "__main__":
    asyncio.run(main())
