"""`boardbot demo` in a process of its own."""

import asyncio
import signal
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.process import clean_environment


@dataclass
class Demo:
    process: asyncio.subprocess.Process
    printed: str
    url: str
    samples: Path


async def start_demo(folder, *flags, **settings):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", *flags),
        cwd=folder,
        env=clean_environment(folder) | settings,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


@asynccontextmanager
async def running_demo(folder, *flags, **settings):
    """It must end well at Ctrl-C, and print nothing after its first lines."""
    process = await start_demo(folder, *flags, **settings)
    try:
        async with asyncio.timeout(90):
            lines = [(await process.stdout.readline()).decode().strip() for _ in range(3)]
        assert lines[0].startswith("The demo is at "), lines
        samples = Path(lines[1].removeprefix("Sample files are in "))
        yield Demo(process, "\n".join(lines), lines[0].split()[-1], samples)
    finally:
        if process.returncode is None:
            process.send_signal(signal.SIGINT)
        rest, _ = await process.communicate()
    ending = (process.returncode, rest.decode())
    assert ending == (0, ""), ending  # pytest explains no assertion in this file
