import asyncio
import os
import signal
import statistics
import time

import psutil
import pytest

from bot.core.errors import RefusalError
from bot.workers.child import StepsDone
from bot.workers.job import Job, ReportingJob
from bot.workers.pool import JOBS_PER_USER, Pool, Priority, WorkerError
from games.errors import InputError
from games.typed import read_numbers
from tests.support.jobs import count_to, start_endless_thread


@pytest.fixture
async def pool():
    pool = Pool("jobs", size=1, queue=JOBS_PER_USER + 1)
    yield pool
    await pool.retire()


def run(pool, function, *arguments, user_id=1, seconds=30, priority=Priority.URGENT):
    call = Job(function, seconds)(*arguments)
    return asyncio.ensure_future(pool.run(call, user_id, priority=priority))


async def test_a_worker_that_hangs_or_dies_is_replaced(pool, caplog):
    first = await run(pool, os.getpid)
    with pytest.raises(WorkerError):
        await run(pool, time.sleep, 60, seconds=0.1)
    with pytest.raises(WorkerError):
        await run(pool, os._exit, 3)
    assert await run(pool, os.getpid) != first
    assert not psutil.pid_exists(first)
    assert len(caplog.records) == 2


async def test_bad_input_comes_back_as_bad_input(pool):
    with pytest.raises(InputError, match="not a whole number"):
        await run(pool, read_numbers, "x")


async def test_the_queue_is_bounded_for_one_person_and_for_all(pool):
    users = [1] * (JOBS_PER_USER + 1) + [2, 3]
    jobs = [run(pool, abs, -1, user_id=user) for user in users]
    *mine, one_more, other, late = await asyncio.gather(*jobs, return_exceptions=True)
    assert [*mine, other] == [1] * (JOBS_PER_USER + 1)
    assert "your earlier jobs" in str(one_more)
    assert isinstance(late, RefusalError)
    assert "busy with other jobs" in str(late)


async def test_background_jobs_give_way_and_a_cancelled_job_frees_its_place(pool):
    running, waiting, cancelled, urgent = (
        run(pool, time.monotonic_ns, priority=priority)
        for priority in (Priority.BACKGROUND, Priority.BACKGROUND, Priority.URGENT, Priority.URGENT)
    )
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await running <= await urgent <= await waiting


async def test_the_last_line_waits_even_for_the_next_job_of_a_series(pool):
    async def series():
        return [
            await pool.run(Job(time.monotonic_ns, 30)(), 1, priority=Priority.BACKGROUND)
            for _ in "ab"
        ]

    review = asyncio.ensure_future(series())
    await asyncio.sleep(0)
    assert await run(pool, time.monotonic_ns, priority=Priority.LAST) >= max(await review)


async def test_the_last_line_leaves_the_processor_to_an_urgent_job():
    pool = Pool("jobs", size=2, queue=2)
    await asyncio.gather(run(pool, abs, 1), run(pool, abs, 1))
    urgent = run(pool, time.sleep, 0.2)
    await run(pool, abs, 1, priority=Priority.LAST)
    assert urgent.done()
    await pool.retire()


async def test_a_remembered_call_is_made_once_until_newer_ones_push_it_out(pool, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.KEPT", 2)
    ask = Job(os.urandom, seconds=30, is_remembered=True)
    first, second = await asyncio.gather(pool.run(ask(16), 1), pool.run(ask(16), 2))
    await pool.run(ask(17), 1)
    assert first == second == await pool.run(ask(16), 3)
    for size in (18, 19):
        await pool.run(ask(size), 1)
    assert await pool.run(ask(16), 1) != first


async def test_a_failure_is_not_remembered(pool, tmp_path):
    ask = Job(os.listdir, seconds=30, is_remembered=True)(tmp_path / "late")
    with pytest.raises(WorkerError):
        await pool.run(ask, 1)
    (tmp_path / "late").mkdir()
    assert await pool.run(ask, 1) == []


async def test_a_worker_gets_no_token_and_imports_nothing_from_the_folder(
    pool, tmp_path, monkeypatch
):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "statistics.py").write_text("raise SystemExit")
    assert await run(pool, os.getenv, "DISCORD_TOKEN") is None
    assert await run(pool, statistics.mean, [1, 3]) == 2


async def test_a_job_reports_its_progress_but_no_faster_than_it_is_shown(pool, monkeypatch):
    steps, call = [], ReportingJob(count_to, seconds=30)(3)

    async def note(step):
        steps.append(step)

    assert (await pool.run(call, 1, on_step=note), steps) == (3, [])
    monkeypatch.setattr("bot.workers.pool.REPORT_EVERY", 0)
    assert await pool.run(call, 1, on_step=note) == 3
    assert steps == [StepsDone(0, 3), StepsDone(1, 3), StepsDone(2, 3)]
    assert await pool.run(call, 1) == 3, "nobody has to listen"


async def test_the_time_limit_counts_the_job_and_not_the_showing(pool, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.REPORT_EVERY", 0)
    await pool.run(ReportingJob(count_to, seconds=30)(1), 1)  # starts the worker
    job = ReportingJob(count_to, seconds=1)
    assert await pool.run(job(1), 1, on_step=lambda _: asyncio.sleep(1.2)) == 1
    with pytest.raises(WorkerError) as raised:
        await pool.run(job(6000, pause=0.01), 1, on_step=lambda _: asyncio.sleep(0))
    assert "no answer in 1 s" in raised.value.cause


async def test_a_listener_that_fails_leaves_no_answer_for_the_next_job(pool, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.REPORT_EVERY", 0)

    async def fail(step):
        raise TimeoutError("its own")

    with pytest.raises(TimeoutError, match="its own"):
        await pool.run(ReportingJob(count_to, seconds=30)(2), 1, on_step=fail)
    assert await run(pool, abs, -5) == 5


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to handle")
async def test_a_worker_that_is_told_to_end_waits_for_no_thread(pool):
    await run(pool, start_endless_thread)
    with pytest.raises(WorkerError) as ended:
        await run(pool, signal.raise_signal, signal.SIGTERM, seconds=5)
    assert ended.value.failure.exit_status == 1
