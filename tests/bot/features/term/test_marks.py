"""Regrades, a teacher's own marks, answers and the gradebooks."""

import io
import zipfile

import pytest

from bot.core.errors import RefusalError
from bot.workers.child import Failed
from bot.workers.pool import WorkerError
from tests.support.chat import attached, fenced
from tests.support.chores import do_chores
from tests.support.classes import CANVAS, DOUBLING, RIGHT, SQUARE, add, enrol, hand_in, sheet

MISTAKEN = SQUARE.replace("n * n", "n + n")


async def set_mark(chat, teacher, member, name, **fields):
    page = await chat.slash("class student", teacher, member=member)
    await chat.choose(page, name, teacher)
    return await chat.fill(page, "Mark or comment…", teacher, **fields)


@pytest.mark.usefixtures("sandbox")
async def test_a_correction_regrades_and_keeps_times_and_the_teachers_mark(chat, teacher, clock):
    await add(chat, teacher, MISTAKEN)
    await chat.slash("class assign", teacher, name="square", deadline="1 hour")
    cy = chat.member("cy")
    await hand_in(chat, chat.ann, RIGHT)
    await hand_in(chat, chat.bob, DOUBLING)
    await hand_in(chat, cy, "[0, 4, 9, 16]")
    await set_mark(chat, teacher, chat.bob, "square", mark="80")
    clock.seconds += 7200
    report = await add(chat, teacher)
    assert report.ephemeral
    assert report.content.splitlines() == [
        "**square is regraded.** 3 results changed.",
        "- ann: 2 of 4 → passed",
        "- bob: passed → 2 of 4 (your mark of 80 stands)",
        "- cy: 2 of 4 → passed",
    ]
    rows = await sheet(chat, teacher)
    assert [(row["mark"], row["late"]) for row in rows] == [(m, "no") for m in ("100", "80", "100")]
    assert "regrad" not in (await add(chat, teacher)).content, "nothing has changed"

    other_cases = await add(chat, teacher, SQUARE.replace("[4]", "[5]"))
    assert "0 results changed.\n⚠ These have a hand-in that keeps its old" in other_cases.content
    assert other_cases.content.endswith("\n- cy")


@pytest.mark.usefixtures("sandbox")
async def test_a_regrade_survives_a_restart_and_a_failing_hand_in(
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
    assert "is being regraded (33%)" in (await add(chat, teacher)).content
    await chat.restart()
    await do_chores(services, None)
    assert seen.count(RIGHT) == 1
    told = await teacher.slash(chat.channel, "class progress")
    assert told.response.content.endswith("can set a mark.\n- cy")
    assert "- ann: 2 of 4 → passed\n- bob: passed → 2 of 4" in told.response.content
    assert "Passed: ann" in told.followups[0].content
    assert not (await teacher.slash(chat.channel, "class progress")).followups


@pytest.mark.usefixtures("sandbox")
async def test_typed_answers_are_warned_of_shown_and_turned_off(chat, teacher):
    assert "only fixed cases" in (await add(chat, teacher)).content
    await hand_in(chat, chat.ann, "[0, 4, 9, 16]")
    await hand_in(chat, chat.bob)
    assert "Handed in answers: ann\n" in (await chat.slash("class progress", teacher)).content
    assert (
        "(ann)" in (await chat.slash("class assign", teacher, name="square", answers=False)).content
    )
    await chat.slash("class assign", teacher, name="square")
    assert "takes no answers" in (await hand_in(chat, chat.bob, "[0, 4, 9, 16]")).content
    assert "takes no answers" in (await chat.slash("challenge inputs", name="square")).content
    await hand_in(chat, chat.ann)
    assert "answers" not in (await chat.slash("class progress", teacher)).content
    varied = SQUARE + "import random\ndef random_case(): return [random.randint(5, 999)]"
    result = await teacher.slash(chat.channel, "class add", file=("a.py", varied.encode()))
    assert "fixed cases" not in result.response.content


async def test_a_teacher_reads_attempts_and_the_student_reads_the_mark(chat, teacher, graded):
    await graded(chat.ann, "die", code="print('```')")
    await graded(chat.ann, "die", passed=0, code="stub = 1\n" * 50)
    page = await chat.slash("class student", teacher, member=chat.ann)
    assert page.ephemeral
    assert "**die**: passed, 2 attempts" in page.content
    await chat.choose(page, "die", teacher)
    assert "Attempt 1 of 2, the best" in page.content
    assert fenced(page).startswith("print('`")
    await chat.choose(page, "Attempt 2", teacher)
    assert await attached(page) == b"stub = 1\n" * 50

    refused = await set_mark(chat, teacher, chat.ann, "die", mark="B+", comment="One.\nTwo.")
    assert "from 0 to 100" in refused.content
    assert await attached(refused) == b"One.\nTwo."
    await set_mark(chat, teacher, chat.ann, "die", mark="87,5%", comment="*Tidy* @everyone")
    status = (await chat.slash("challenge status")).content
    assert "mark: **87.5** of 100" in status
    assert "comment: \\*Tidy\\* @\u200beveryone" in status
    assert "87.5" not in (await chat.slash("challenge status", chat.bob)).content
    await set_mark(chat, teacher, chat.ann, "die", mark="", comment="")
    assert "Teacher" not in (await chat.slash("challenge status")).content


async def test_the_zip_also_holds_the_marked_attempt(chat, teacher, graded):
    await graded(chat.ann, "die", code="good")
    await graded(chat.ann, "die", passed=0, code="stub")
    await graded(chat.bob, "die", code="only")
    archive = zipfile.ZipFile(
        io.BytesIO(await attached(await chat.slash("class export", teacher), 1))
    )
    assert {name: archive.read(name) for name in archive.namelist()} == {
        f"die/ann-{chat.ann.id}-marked.py": b"good",
        f"die/ann-{chat.ann.id}.py": b"stub",
        f"die/bob-{chat.bob.id}.py": b"only",
    }


async def test_the_gradebooks(chat, teacher, graded, clock):
    await graded(chat.ann, "die", passed=1, total=3)
    plain = list((await sheet(chat, teacher))[0])
    assert (len(plain), plain[-1]) == (14, "latest failure")
    assert "needs a roster" in (await chat.slash("class export", teacher, format="canvas")).content
    await enrol(chat, teacher, CANVAS.replace("Cole, Cy", "=Cole, Cy"))
    assert list((await sheet(chat, teacher))[0])[:14] == plain
    await chat.slash("class assign", teacher, name="die", deadline="1 hour")
    await chat.slash("class assign", teacher, name="roll", section="Lab B")
    await chat.slash("class assign", teacher, name="pips")
    clock.seconds += 7200
    await graded(chat.bob, "die")
    await graded(chat.bob, "pips", passed=None, total=None)
    await graded(chat.bob, "tile")
    await graded(chat.member("guest"), "die")
    await set_mark(chat, teacher, chat.bob, "roll", mark="70")

    canvas = await chat.slash("class export", teacher, format="canvas")
    assert (await attached(canvas)).decode("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Die (1234),roll,pips",
        "    Points Possible,,,,,100,100,100",
        '"\'=Cole, Cy",13,00453,cy@example.org,Lab A and Lab B,0,0,0',
        '"Arden, Ann",11,00451,ann@example.org,Lab A,33.33,,0',
        '"Bröst, Bob",12,00452,bob@example.org,Lab B,100,70,',
    ]
    for caution in ("so 0 (1): =Cole", "so left out (1): guest", "so left empty (1): Bröst"):
        assert caution in canvas.content
    assert (await sheet(chat, teacher, format="moodle", name="die"))[1] == {
        "First name": "Ann",
        "Last name": "Arden",
        "ID number": "00451",
        "Email address": "ann@example.org",
        "die": "33.33",
    }
