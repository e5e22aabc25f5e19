"""A bounded pool of worker processes, started on demand and replaced when they fail.

`concurrent.futures` cannot end one hung job, nor let one job overtake another.
"""

import asyncio
import logging
import os
import pickle
import signal
import sys
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.core.errors import FAULT, RefusalError
from bot.workers.child import HEADER, Failed, Outcome, StepsDone, frame
from bot.workers.job import Call
from games.errors import InputError

T = TypeVar("T")
KEPT = 400  # answers, of about 10 KB
log = logging.getLogger(__name__)
OnStep = Callable[[StepsDone], Awaitable[None]]
JOBS_PER_USER = 4
REPORT_EVERY = 3  # seconds, so a quick job shows no progress at all
ILLEGAL_INSTRUCTION = (-4, 0xC000001D)  # SIGILL, and its status on Windows
_KILLED = -9
_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL", "DATABASE_KEY")
_SECONDS_TO_CLEAR_UP = 1


class ConcurrencyLimit:
    """A count of the work under way, with a limit for one person and perhaps one for all."""

    def __init__(self, noun: str, per_person: int, in_all: int | None = None) -> None:
        """Set the limits. `noun` is the plural by which a refusal names the work."""
        self._noun, self._per_person, self._in_all = noun, per_person, in_all
        self._held: Counter[int] = Counter()

    def check(self, user_id: int) -> None:
        """Check that there is room for more of this person's work, or raise `RefusalError`."""
        if self._held[user_id] >= self._per_person:
            raise RefusalError(
                f"I am still busy with your earlier {self._noun}. Try again after that."
            )
        if self._in_all is not None and self._held.total() >= self._in_all:
            raise RefusalError(f"I am busy with other {self._noun}. Please try again in a minute.")

    @contextmanager
    def counting(self, user_id: int) -> Iterator[None]:
        """Count one piece of work while the block runs. Raises `RefusalError` as `check` does."""
        self.check(user_id)
        self._held[user_id] += 1
        try:
            yield
        finally:
            self._held -= Counter([user_id])  # this also drops a count of zero


class ResultCache:
    """The most recently used results of jobs. A failure is not kept."""

    def __init__(self) -> None:
        self._answers: OrderedDict[Hashable, Any] = OrderedDict()
        self._asking: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def answer(self, call: Call[T], compute: Callable[[], Awaitable[T]]) -> T:
        """Return the call's result. If the same call is under way, wait for that one."""
        key = (call.function, call.arguments, tuple(call.keywords.items()))
        async with self._asking.setdefault(key, asyncio.Lock()):
            answer: T = self._answers.pop(key) if key in self._answers else await compute()
            self._answers[key] = answer
            if len(self._answers) > KEPT:
                self._answers.popitem(last=False)
            return answer


class WorkerError(RefusalError):
    """A job that died, hung or raised. `cause` is for the operator, and the log has the rest."""

    def __init__(self, failure: Failed) -> None:
        super().__init__(FAULT)
        self.failure = failure
        self.cause = failure.details.strip().splitlines()[-1]


class Priority(Enum):
    """A job's priority. A job starts only when no job with a higher one is waiting.

    One that is `LAST` also waits for urgent ones to end, since they would share the processor.
    """

    URGENT = auto()
    BACKGROUND = auto()
    LAST = auto()


@dataclass
class _Worker:
    process: asyncio.subprocess.Process
    last_used: float = 0


class Pool:
    """Up to `size` workers, and the queues of jobs that wait for one."""

    def __init__(self, noun: str, size: int, queue: int) -> None:
        """Set the limits. `noun` names the jobs in a refusal. `queue` counts running ones too."""
        self.limit = ConcurrencyLimit(noun, JOBS_PER_USER, queue)
        self._size = size
        self._running: Counter[Priority] = Counter()
        self._queues: dict[Priority, list[asyncio.Future[None]]] = {each: [] for each in Priority}
        self._cache = ResultCache()
        self._idle: list[_Worker] = []

    async def run(
        self,
        call: Call[T],
        user_id: int,
        *,
        on_step: OnStep | None = None,
        priority: Priority = Priority.URGENT,
    ) -> T:
        """Run a call in a worker, within one person's limit. `on_step` gets the job's reports.

        The caller must limit the number of jobs that are not urgent. Raises `InputError` as the job
        does, `RefusalError` if the queue is full, and `WorkerError` for any fault.
        """
        compute = partial(self._run, call, user_id, on_step, priority)
        return await (self._cache.answer(call, compute) if call.is_remembered else compute())

    async def _run(
        self, call: Call[T], user_id: int, on_step: OnStep | None, priority: Priority
    ) -> T:
        with self.limit.counting(user_id) if priority is Priority.URGENT else nullcontext():
            async with self._place(priority):
                outcome = await self._ask(call, on_step)
        if isinstance(outcome, InputError):
            raise outcome
        if isinstance(outcome, Failed):
            log.error("%s failed: %s", call.function.__name__, outcome.details)
            raise WorkerError(outcome)
        result: T = outcome.value
        return result

    async def retire(self, idle_seconds: float = 0) -> None:
        """End the workers that have had nothing to do for this long."""
        unused = [w for w in self._idle if time.monotonic() - w.last_used >= idle_seconds]
        self._idle = [worker for worker in self._idle if worker not in unused]
        for worker in unused:
            await _end(worker)

    @asynccontextmanager
    async def _place(self, priority: Priority) -> AsyncIterator[None]:
        """Wait in a queue for a free worker."""
        turn = asyncio.get_running_loop().create_future()
        self._queues[priority].append(turn)
        self._admit()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._running[priority] -= 1
                # Not at once: the next job of a review must first get into its own queue.
                asyncio.get_running_loop().call_soon(self._admit)

    def _admit(self) -> None:
        for priority, queue in self._queues.items():
            if priority is Priority.LAST and self._running[Priority.URGENT]:
                return
            while queue and self._running.total() < self._size:
                if not (turn := queue.pop(0)).cancelled():
                    self._running[priority] += 1
                    turn.set_result(None)

    async def _ask(self, call: Call[Any], on_step: OnStep | None) -> Outcome:
        request = frame((call, REPORT_EVERY))
        self._idle = [worker for worker in self._idle if worker.process.returncode is None]
        worker = self._idle.pop() if self._idle else await _start()
        try:
            async with asyncio.timeout(call.seconds) as limit:
                await _send(worker, request)
                while isinstance(answer := await _receive(worker), StepsDone):
                    if on_step:
                        with _paused(limit):  # a slow Discord is not the job's fault
                            await on_step(answer)
        except BaseException as error:  # also a shutdown, or a fault in `on_step`
            await _end(worker)  # it is in the middle of the job
            if isinstance(error, TimeoutError) and limit.expired():
                return Failed(f"no answer in {call.seconds} s, so the worker was ended")
            raise
        worker.last_used = time.monotonic()
        self._idle.append(worker)
        return answer


@contextmanager
def _paused(limit: asyncio.Timeout) -> Iterator[None]:
    now = asyncio.get_running_loop().time
    left = (limit.when() or 0) - now()
    limit.reschedule(None)
    yield
    limit.reschedule(now() + left)


async def _send(worker: _Worker, request: bytes) -> None:
    assert worker.process.stdin
    with suppress(ConnectionError):  # it has died, and `_receive` finds out how
        worker.process.stdin.write(request)
        await worker.process.stdin.drain()


async def _receive(worker: _Worker) -> StepsDone | Outcome:
    answers = worker.process.stdout
    assert answers
    try:
        (size,) = HEADER.unpack(await answers.readexactly(HEADER.size))
        answer: StepsDone | Outcome = pickle.loads(await answers.readexactly(size))
    except (EOFError, ConnectionError):
        status = await worker.process.wait()
        return Failed(_death(status), exit_status=status)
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
    if status in ILLEGAL_INSTRUCTION:
        return "the worker died on an instruction that this processor lacks"
    if status == _KILLED:
        return "the worker died of SIGKILL, which is what a machine out of memory sends"
    return f"the worker died with status {status}"


async def _end(worker: _Worker) -> None:
    try:
        with suppress(TimeoutError):
            _signal(worker, at_once=False)
            await asyncio.wait_for(worker.process.communicate(), _SECONDS_TO_CLEAR_UP)
    finally:
        _signal(worker, at_once=True)
    await worker.process.communicate()


def _signal(worker: _Worker, *, at_once: bool) -> None:
    """Tell a worker to end. On POSIX, `kill` would take a dead one's status away from asyncio."""
    if worker.process.returncode is None:
        with suppress(ProcessLookupError):
            if sys.platform == "win32":
                worker.process.kill()
            else:
                os.kill(worker.process.pid, signal.SIGKILL if at_once else signal.SIGTERM)
