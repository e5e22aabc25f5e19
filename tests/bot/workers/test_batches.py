"""The runner of long work: its limits, its reports, and what it does when a worker fails."""

import asyncio
from collections import deque
from types import SimpleNamespace

import pytest

from bot.workers import batches
from bot.workers.batches import Ending, run_batches
from bot.workers.child import Failed
from bot.workers.pool import WorkerError


class Work:
    """Batches of one second each. A worker fails once for each time that `fails` names one."""

    def __init__(self):
        self.now, self.fails, self.done, self.events = 0, [], [], []

    async def __call__(self, batch):
        await asyncio.sleep(0)
        self.now += 1
        if batch in self.fails:
            self.fails.remove(batch)
            raise WorkerError(Failed("the worker died"))
        self.done.append(batch)

    async def save(self):
        self.events.append(("saved", len(self.done)))

    async def report(self):
        self.events.append(("reported", len(self.done)))


@pytest.fixture
def work(monkeypatch):
    work = Work()
    monkeypatch.setattr(batches, "time", SimpleNamespace(monotonic=lambda: work.now))
    return work


async def test_it_saves_and_reports_every_three_seconds_and_saves_at_the_end(work):
    ending = await run_batches(deque(range(7)), work, save=work.save, report=work.report)
    assert ending is Ending.DONE
    assert work.events == [
        ("saved", 3),
        ("reported", 3),
        ("saved", 6),
        ("reported", 6),
        ("saved", 7),
    ]


async def test_work_that_ran_out_of_time_is_resumed(work):
    waiting = deque(range(5))
    assert await run_batches(waiting, work, seconds=2) is Ending.OUT_OF_TIME
    assert list(waiting) == [2, 3, 4]
    assert await run_batches(waiting, work, at_once=2) is Ending.DONE
    assert work.done == [0, 1, 2, 3, 4]


async def test_it_can_be_stopped(work):
    ending = await run_batches(deque(range(5)), work, is_stopped=lambda: 1 in work.done)
    assert (ending, work.done) == (Ending.STOPPED, [0, 1])


async def test_a_batch_is_tried_again_and_then_skipped(work):
    work.fails, waiting = [0, 1, 1], deque(range(3))
    assert await run_batches(waiting, work) is Ending.FAILED
    assert (work.done, list(waiting)) == ([0, 2], [1])


async def test_it_gives_up_on_workers_that_keep_failing(work):
    work.fails, waiting = [*range(9), *range(9)], deque(range(9))
    assert await run_batches(waiting, work) is Ending.FAILED
    assert (work.now, list(waiting)) == (6, list(range(9)))


async def test_it_saves_when_it_is_cancelled(work):
    async def cancel_at_two(batch):
        if batch == 2:
            task.cancel()
        await work(batch)

    task = asyncio.create_task(run_batches(deque(range(5)), cancel_at_two, save=work.save))
    with pytest.raises(asyncio.CancelledError):
        await task
    assert work.events == [("saved", 2)]


async def test_at_shutdown_every_batch_can_clear_up():
    started, cleared_up = asyncio.Barrier(3), []

    async def work(seconds):
        try:
            await started.wait()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(seconds)  # as the pool waits for its worker to end
            cleared_up.append(seconds)

    running = asyncio.create_task(run_batches(deque([0, 0.05]), work, at_once=2))
    await started.wait()
    await asyncio.sleep(0)
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert cleared_up == [0, 0.05]
