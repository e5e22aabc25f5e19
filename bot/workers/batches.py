"""The runner of work that takes minutes, such as a review, and the bar that shows its progress."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import TypeVar

from bot.workers.pool import REPORT_EVERY, WorkerError

T = TypeVar("T")
TIME_LIMIT = 12 * 60  # with one hung job on top, still inside Discord's 15 minutes
_TRIES = 2  # for each batch: the pool replaces a worker that has died
_MOST_SKIPPED = 3


class Ending(Enum):
    """The reason why `run_batches` has returned."""

    DONE = auto()
    STOPPED = auto()
    OUT_OF_TIME = auto()
    FAILED = auto()


async def do_nothing(*_: object) -> None:
    """Stand in for a callback that is not needed."""


async def run_batches(
    waiting: deque[T],
    work: Callable[[T], Awaitable[None]],
    *,
    at_once: int = 1,
    seconds: float | None = None,
    is_stopped: Callable[[], bool] = lambda: False,
    save: Callable[[], Awaitable[None]] = do_nothing,
    report: Callable[[], Awaitable[None]] = do_nothing,
) -> Ending:
    """Call `work` on each batch, for at most `seconds`, or else `TIME_LIMIT`.

    `work` may add to `waiting`. On return it holds the batches that are not done, with which the
    work can be resumed. `save` and `report` are called every few seconds, and `save` once more at
    any end, also at shutdown. A batch on which a worker fails twice is skipped. Any other error
    stops the work and is raised.
    """
    reported = time.monotonic()
    deadline = reported + (TIME_LIMIT if seconds is None else seconds)
    skipped: list[T] = []
    is_reporting = False

    def may_continue() -> bool:
        return not is_stopped() and time.monotonic() < deadline and len(skipped) < _MOST_SKIPPED

    async def run_one(batch: T) -> None:
        for _ in range(_TRIES):
            try:
                await work(batch)
                return
            except WorkerError:  # the pool has logged it
                if not may_continue():
                    break
        skipped.append(batch)

    async def run_all() -> None:
        nonlocal reported, is_reporting
        while waiting and may_continue():
            await run_one(waiting.popleft())
            is_due = time.monotonic() - reported >= REPORT_EVERY and not is_reporting
            if is_due and waiting and may_continue():
                is_reporting = True  # or a slow save could overwrite a newer one
                await save()
                await report()
                reported, is_reporting = time.monotonic(), False

    tasks = [asyncio.create_task(run_all()) for _ in range(at_once)]
    try:
        # Unlike `gather`, this cancels nothing. A second cancel would cut a task's clearing up.
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION)
        await asyncio.gather(*ended)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        waiting.extendleft(reversed(skipped))
        await save()
    if not waiting:
        return Ending.DONE
    return Ending.STOPPED if is_stopped() else Ending.FAILED if skipped else Ending.OUT_OF_TIME


def progress_bar(doing: str, share: float) -> str:
    """Draw a bar after the words `doing`, for a `share` from 0 to 1."""
    filled = round(12 * share)
    return f"{doing} {'▰' * filled}{'▱' * (12 - filled)} {share:.0%}"
