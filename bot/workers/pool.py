"""A bounded pool of worker processes, started on demand and replaced when they fail.

`concurrent.futures` cannot end one hung job, nor let one job overtake another.
"""

import asyncio
import contextlib
import logging
import os
import pickle
import sys
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from bot.core.allowance import Allowance
from bot.core.errors import FAULT, RefusalError
from bot.workers.child import HEADER, frame
from games.errors import InputError

log = logging.getLogger(__name__)

T = TypeVar("T")

JOBS_PER_USER = 4
_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")
UNKNOWN_INSTRUCTION = "the worker died on an instruction that this processor lacks"
_ILLEGAL_INSTRUCTION = (-4, 0xC000001D)  # SIGILL, and its status on Windows
_KILLED = -9
_SECONDS_TO_CLEAR_UP = 1


class WorkerError(RefusalError):
    """A job died, hung or raised. `cause` is for the operator, and the log has the details."""

    def __init__(self, cause: str) -> None:
        super().__init__(FAULT)
        self.cause = cause


@dataclass
class _Worker:
    process: asyncio.subprocess.Process
    last_used: float = 0


class Pool:
    def __init__(self, noun: str, size: int, queue: int) -> None:
        """`noun` names the jobs in a refusal. `queue` counts those waiting and those running."""
        self.allowance = Allowance(noun, JOBS_PER_USER, queue)
        self._free = size
        self._urgent: list[asyncio.Future[None]] = []
        self._background: list[asyncio.Future[None]] = []
        self._idle: list[_Worker] = []

    async def run(
        self,
        function: Callable[..., T] | str,
        *arguments: Any,
        user_id: int,
        seconds: float,
        background: bool = False,
    ) -> T:
        """Call a function in a worker. Give its name, `module:function`, to spare the import."""
        name = (
            function if isinstance(function, str) else f"{function.__module__}:{function.__name__}"
        )
        # Background jobs go last, and whoever asks for them limits their number.
        with contextlib.nullcontext() if background else self.allowance.hold(user_id):
            async with self._place(self._background if background else self._urgent):
                status, value = await self._ask(name, arguments, seconds)
        if status == "refused":
            raise InputError(value)
        if status == "failed":
            log.error("%s failed: %s", name, value)
            raise WorkerError(value.strip().splitlines()[-1])
        result: T = value
        return result

    async def retire(self, idle_seconds: float = 0) -> None:
        """End the workers that have had nothing to do for this long."""
        resting = [w for w in self._idle if time.monotonic() - w.last_used >= idle_seconds]
        self._idle = [worker for worker in self._idle if worker not in resting]
        for worker in resting:
            await _end(worker)

    @contextlib.asynccontextmanager
    async def _place(self, line: list[asyncio.Future[None]]) -> AsyncIterator[None]:
        """Wait in line for a free worker."""
        turn = asyncio.get_running_loop().create_future()
        line.append(turn)
        self._admit()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._free += 1
                self._admit()

    def _admit(self) -> None:
        for line in (self._urgent, self._background):
            while line and self._free:
                if not (turn := line.pop(0)).cancelled():
                    self._free -= 1
                    turn.set_result(None)

    async def _ask(self, name: str, arguments: Any, seconds: float) -> tuple[str, Any]:
        self._idle = [worker for worker in self._idle if worker.process.returncode is None]
        worker = self._idle.pop() if self._idle else await _start()
        requests, answers = worker.process.stdin, worker.process.stdout
        assert requests
        assert answers
        try:
            async with asyncio.timeout(seconds):
                requests.write(frame((name, arguments)))
                await requests.drain()
                (size,) = HEADER.unpack(await answers.readexactly(HEADER.size))
                answer: tuple[str, Any] = pickle.loads(await answers.readexactly(size))
        except TimeoutError:
            await _end(worker)
            return "failed", f"no answer in {seconds} s, so the worker was ended"
        except (EOFError, ConnectionError):
            return "failed", _death(await worker.process.wait())
        except asyncio.CancelledError:
            await _end(worker)
            raise
        worker.last_used = time.monotonic()
        self._idle.append(worker)
        return answer


async def _start() -> _Worker:
    environment = {name: value for name, value in os.environ.items() if name not in _SECRETS}
    # -P keeps the working folder off the path, where a student's random.py could be lying.
    boot = (
        f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); import bot.workers.child"
    )
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", f"{boot}; bot.workers.child.main()"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=environment,
    )
    return _Worker(process)


def _death(status: int) -> str:
    if status in _ILLEGAL_INSTRUCTION:
        return UNKNOWN_INSTRUCTION
    if status == _KILLED:
        return "the worker died of SIGKILL, which is what a machine out of memory sends"
    return f"the worker died with status {status}"


async def _end(worker: _Worker) -> None:
    try:
        with contextlib.suppress(ProcessLookupError, TimeoutError):
            worker.process.terminate()
            await asyncio.wait_for(worker.process.communicate(), _SECONDS_TO_CLEAR_UP)
    finally:
        with contextlib.suppress(ProcessLookupError):
            worker.process.kill()
    await worker.process.communicate()
