"""A replaced challenge's stored work is graded again."""

import pytest

from bot.chat.timers import FIRST_WAIT
from bot.core.errors import RefusalError
from bot.workers.child import Failed
from bot.workers.pool import WorkerError
from tests.support.classes import (
    DOUBLING,
    RIGHT,
    SQUARE,
    add,
    add_and_assign,
    correct,
    set_mark,
    sheet,
    submit,
)
from tests.support.due_work import run_due_work

MISTAKEN = SQUARE.replace("n * n", "n + n")


@pytest.mark.usefixtures("sandbox")
async def test_a_correction_regrades_and_keeps_times_and_the_teachers_mark(chat, teacher, clock):
    await add(chat, teacher, MISTAKEN)
    await chat.slash("class assign", teacher, name="square", deadline="1 hour", answers=True)
    cy = chat.member("cy")
    await submit(chat, chat.ann, RIGHT)
    await submit(chat, chat.bob, DOUBLING)
    await submit(chat, cy, "[0, 4, 9, 16]")
    await set_mark(chat, teacher, chat.bob, "square", mark="80")
    clock.seconds += 7200
    report = await correct(chat, teacher)
    assert report.ephemeral
    assert report.content.splitlines() == [
        "**square is regraded.** 3 results changed.",
        "- ann: changed from 2 of 4 to passed",
        "- bob: changed from passed to 2 of 4 (your mark of 80 stays)",
        "- cy: changed from 2 of 4 to passed",
    ]
    rows = await sheet(chat, teacher)
    assert [(row["mark"], row["late"]) for row in rows] == [(m, "no") for m in ("100", "80", "100")]
    assert "regrad" not in (await add(chat, teacher)).content, "nothing has changed"

    other_cases = await correct(chat, teacher, SQUARE.replace("[4]", "[5]"))
    assert "0 results changed.\n⚠ I could not regrade some work" in other_cases.content
    assert other_cases.content.endswith("\n- cy")


@pytest.mark.usefixtures("sandbox")
async def test_a_regrade_survives_a_restart_and_a_failing_submission(
    chat, teacher, services, graded, monkeypatch
):
    await add(chat, teacher, MISTAKEN)
    await graded(chat.ann, "square", 2, 4, RIGHT)
    await graded(chat.bob, "square", 4, 4, DOUBLING)
    await graded(chat.member("cy"), "square", 1, 4, "# kills its worker")
    regrade, seen = services.sandbox.regrade, []

    async def unsteady(name, own, work, seed):
        seen.append(work.text)
        if len(seen) == 2:
            raise RefusalError("I am restarting.")
        if "kills" in work.text:
            raise WorkerError(Failed("A worker died."))
        return await regrade(name, own, work, seed)

    monkeypatch.setattr(services.sandbox, "regrade", unsteady)
    assert "is being regraded (33% done)" in (await correct(chat, teacher)).content
    await chat.restart()
    services.clock.seconds += FIRST_WAIT
    await run_due_work(services)
    assert seen.count(RIGHT) == 1
    told = await teacher.slash(chat.channel, "class progress")
    assert told.response.content.endswith("`/class student`.\n- cy")
    assert "2 of 4 to passed\n- bob: changed from passed to 2 of 4" in told.response.content
    assert "Passed: ann" in told.followups[0].content
    assert not (await teacher.slash(chat.channel, "class progress")).followups


@pytest.mark.usefixtures("sandbox")
async def test_the_teacher_hears_of_a_mark_that_becomes_late(chat, teacher, graded, clock):
    await add(chat, teacher, MISTAKEN)
    await chat.slash("class assign", teacher, name="square", deadline="1 hour")
    await graded(chat.ann, "square", 4, 4, DOUBLING)
    clock.seconds += 7200
    await graded(chat.ann, "square", 2, 4, RIGHT)
    assert (await correct(chat, teacher)).content.endswith(
        "- ann: changed from passed to passed (late)"
    )


@pytest.mark.usefixtures("sandbox")
async def test_answers_whose_cases_are_not_known_change_only_to_a_pass(chat, teacher, graded):
    await add(chat, teacher, MISTAKEN)
    await graded(chat.ann, "square", 2, 4, "[0, 4, 9, 16]", way="json")
    await graded(chat.bob, "square", 4, 4, "[0, 4, 6, 8]", way="json")
    report = (await correct(chat, teacher)).content
    assert "1 result changed.\n- ann: changed from 2 of 4 to passed\n⚠" in report
    assert report.endswith("\n- bob")
    assert [row["passed"] for row in await sheet(chat, teacher)] == ["yes", "yes"]


@pytest.mark.usefixtures("sandbox")
async def test_a_regrade_draws_the_same_random_cases(chat, teacher):
    varied = SQUARE + "import random\ndef random_case(): return [random.randint(5, 10**9)]\n"
    await add_and_assign(chat, teacher, varied)
    for member in (chat.ann, chat.bob, chat.member("cy")):
        await submit(chat, member, "def square(n): return n * n if n < 5 or n % 8 else 0")
    before = await sheet(chat, teacher)
    reworded = await correct(chat, teacher, varied.replace("Multiply n by itself", "Square n"))
    assert reworded.content == "**square is regraded.** 0 results changed."
    assert await sheet(chat, teacher) == before
