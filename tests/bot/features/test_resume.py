"""Progress messages that go on after a crash, with the work that was done before it."""

from contextlib import contextmanager

import pytest

from bot.chat.outbox import Outbox
from bot.core.spreadsheet import zip_bytes
from bot.storage.database import Database, DatabaseUnavailableError
from bot.workers import batches
from bot.workers.child import Failed
from bot.workers.pool import Pool, WorkerError
from bot.workers.sandbox import Sandbox
from tests.support.chat import controls, fenced, labels
from tests.support.clubs import analyses
from tests.support.records import LAST_ROLLS, MATCH, needs_engine
from tests.support.shared import ROOT

GAME = b'[FEN "W:W17,22,23:B11,13"] 1. 22-18 13x22 2. 18-14 11-16 3. 14-10 16-20 *'
REVIEWS = [
    pytest.param(("a.mat", MATCH.encode()), "judge", marks=needs_engine, id="backgammon"),
    pytest.param(("a.pdn", GAME), "verified_depth", id="checkers"),
]


class Jobs:
    """The jobs that have finished. `before` is called with the name of each that starts."""

    def __init__(self):
        self.done, self.before = [], lambda _: None

    def named(self, name):
        return [repr(call.arguments) for call in self.done if call.function.__name__ == name]


@pytest.fixture
def jobs(monkeypatch):
    run, jobs = Pool.run, Jobs()

    async def noted(pool, call, *arguments, **options):
        jobs.before(call.function.__name__)
        result = await run(pool, call, *arguments, **options)
        jobs.done.append(call)
        return result

    monkeypatch.setattr(Pool, "run", noted)
    monkeypatch.setattr(batches, "REPORT_EVERY", 0)
    return jobs


@contextmanager
def killed_after(jobs, name, show_count):
    """Act as after a SIGKILL once that many messages are shown: send, store and run nothing."""
    show, shown = Outbox.show, []

    def refuse(*_, **__):
        raise DatabaseUnavailableError("killed")

    async def show_or_drop(outbox, reply):
        if len(shown) < show_count:
            shown.append(await show(outbox, reply))
        if len(shown) == show_count:
            patch.setattr(Database, "begin", refuse)
            patch.setattr(jobs, "before", lambda started: started == name and refuse())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Outbox, "show", show_or_drop)
        yield


@needs_engine
async def test_a_rollout_goes_on_from_its_saved_rounds(chat, jobs):
    posted = await chat.slash("analyze", position=LAST_ROLLS)
    with killed_after(jobs, "roll_out", 4):
        message = await chat.click(posted, "Rollout")
    assert "8%" in message.content
    await chat.restart()
    assert "press Resume" in (await chat.click(message, "Stop")).content
    await chat.click(message, "Resume")
    assert "Truncated rollout: 1,296 trials" in message.content
    assert labels(message) == ["Share"]
    assert len(jobs.named("roll_out")) == 36
    assert fenced(message) == fenced(await chat.click(posted, "Rollout", chat.bob))


@pytest.mark.parametrize(("file", "job"), REVIEWS)
async def test_a_review_goes_on_from_its_saved_turns(chat, jobs, file, job):
    replay = await chat.slash("replay", file=file)
    with killed_after(jobs, job, 2):
        message = await chat.click(replay, "Review")
    assert message.content.startswith("Reviewing ▰")
    await chat.restart()
    jobs.done.clear()
    await chat.click(message, "Resume")
    resumed = set(jobs.named(job))
    jobs.done.clear()
    whole = await chat.click(await chat.slash("replay", chat.bob, file=file), "Review", chat.bob)
    assert (message.content, labels(message)) == (whole.content, labels(whole))
    assert 0 < len(resumed) < len(jobs.named(job))


@pytest.mark.parametrize(("file", "job"), REVIEWS)
async def test_a_review_outlives_a_dead_worker(chat, jobs, file, job):
    deaths = [WorkerError(Failed("the worker died"))]

    def die_once(started):
        if started == job and deaths:
            raise deaths.pop()

    replay, jobs.before = await chat.slash("replay", file=file), die_once
    review = await chat.click(replay, "Review")
    assert (deaths, "⚠" in review.content, labels(review)[-1]) == ([], False, "Share")


@pytest.mark.parametrize(("file", "job"), REVIEWS)
async def test_a_review_that_runs_out_of_time_has_resume(chat, jobs, monkeypatch, file, job):
    monkeypatch.setattr(batches, "TIME_LIMIT", 0)
    review = await chat.click(await chat.slash("replay", file=file), "Review")
    assert ("Time ran out" in review.content, jobs.named(job)) == (True, [])
    monkeypatch.setattr(batches, "TIME_LIMIT", 600)
    await chat.click(review, "Resume")
    assert ("Time ran out" in review.content, labels(review)[-1]) == (False, "Share")


async def test_practice_goes_on_to_find_a_position(chat, jobs, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 3)
    card = await chat.slash("practice", game="brazilian")
    await chat.click(card, labels(card)[0])
    with killed_after(jobs, "find_puzzle", 1):
        await chat.click(card, "Next")
    assert card.content.startswith("Finding a position…")
    assert controls(card)[0]["custom_id"] == "practice.next|brazilian"
    await chat.click(card, "Resume")
    assert "Brazilian draughts" in card.content


async def test_a_file_that_was_being_read_is_read_again(chat, jobs, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.REPORT_EVERY", 0)
    with killed_after(jobs, "", 2):
        message = await chat.slash("replay", file=("a.pdn", b"\n\n".join([GAME] * 3)))
    assert message.content.startswith("Reading game 2 of 3…")
    await chat.click(message, "Resume")
    assert message.content.startswith("The file has 3 games.")


async def test_a_file_that_fails_while_it_is_read_leaves_no_progress(chat, monkeypatch):
    monkeypatch.setattr("bot.workers.pool.REPORT_EVERY", 0)
    monkeypatch.setattr("bot.features.replay.store.STORED_MB_PER_USER", 0)
    refusal = await chat.slash("replay", file=("a.pdn", GAME))
    assert (refusal.ephemeral, "limit of 0 MB" in refusal.content) == (True, True)
    (message,) = chat.channel.history(viewer=chat.bob)
    assert (message.content, labels(message)) == ("I could not open this file.", [])


async def test_a_clubs_queue_goes_on_with_the_positions_that_were_left(chat, teacher, jobs):
    with killed_after(jobs, "", show_count=1):
        progress = await chat.slash("club queue", teacher, position=analyses(3))
    assert "33%" in progress.content
    assert "Added 2 positions" in (await chat.click(progress, "Resume", teacher)).content
    assert "has 3 positions" in progress.content


@pytest.mark.usefixtures("sandbox")
async def test_a_teachers_zip_goes_on_without_being_sent_again(chat, teacher, jobs):
    parts = {"README.md": "Print 1.", "solution.py": "print(1)", "1.in": "", "1.out": "1"}
    files = {f"{name}/{path}": text for name in ("one", "two") for path, text in parts.items()}
    with killed_after(jobs, "try_exercise", show_count=1):
        progress = await chat.slash("class add", teacher, file=("a.zip", zip_bytes(files)))
    assert "50%" in progress.content
    await chat.click(progress, "Resume", teacher)
    assert all(f"**{name}**" in progress.content for name in ("one", "two"))


@pytest.mark.usefixtures("sandbox")
async def test_a_wait_for_the_sandbox_has_a_way_on(chat, teacher, jobs, monkeypatch):
    async def slowly(sandbox, progress=None, prepare=Sandbox.prepare):
        if progress:
            await progress("Setting up")
        await prepare(sandbox)

    await chat.slash(
        "class add", teacher, file=("mine.py", (ROOT / "docs/examples/mine.py").read_bytes())
    )
    monkeypatch.setattr(Sandbox, "prepare", slowly)
    with killed_after(jobs, "inputs_file", show_count=1):
        progress = await chat.slash("challenge inputs", teacher, name="mine", language="matlab")
    assert (await chat.click(progress, "Resume", teacher)).attachments[0].filename.endswith(".m")
    with killed_after(jobs, "grade", show_count=1):
        progress = await chat.slash("challenge submit", name="die", file=("a.py", b"1"))
    assert "**die**: not graded" in (await chat.click(progress, "Status")).content
