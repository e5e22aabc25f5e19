"""A teacher's own marks and comments, and marks that rest on typed answers."""

import pytest

from tests.support.chat import attached, fenced, last
from tests.support.classes import SQUARE, add, enrol, set_mark, sheet, submit, upload_roster


@pytest.mark.usefixtures("sandbox")
async def test_fixed_cases_take_typed_answers_only_if_the_teacher_says_so(chat, teacher):
    assert "must answer in Python" in (await add(chat, teacher)).content
    await chat.slash("class assign", teacher, name="square")
    assert "accepts only Python" in (await submit(chat, chat.ann, "[0, 4, 9, 16]")).content
    await chat.slash("class assign", teacher, name="square", answers=True)
    await chat.slash("class assign", teacher, name="square", deadline="1 week")
    await submit(chat, chat.ann, "[0, 4, 9, 16]")
    await submit(chat, chat.bob)
    assert "Submitted JSON answers: ann\n" in (await chat.slash("class progress", teacher)).content
    changed = await chat.slash("class assign", teacher, name="square", answers=False)
    assert "keep their marks for JSON answers: ann." in changed.content
    await chat.slash("class assign", teacher, name="square")
    assert "accepts only Python" in (await submit(chat, chat.bob, "[0, 4, 9, 16]")).content
    assert "accepts only Python" in (await chat.slash("challenge inputs", name="square")).content
    await submit(chat, chat.ann)
    assert "answers" not in (await chat.slash("class progress", teacher)).content
    varied = SQUARE + "import random\ndef random_case(): return [random.randint(5, 999)]"
    assert "in Python" not in (await add(chat, teacher, varied.replace("square", "sq"))).content
    await chat.slash("class assign", teacher, name="sq")
    assert (await chat.slash("challenge inputs", name="sq")).attachments


async def test_a_teacher_reads_attempts_and_the_student_reads_the_mark(chat, teacher, graded):
    await graded(chat.ann, "die", code="print('```')")
    await graded(chat.ann, "die", passed=0, code="stub = 1\n" * 50)
    page = await chat.slash("class student", teacher, member=chat.ann)
    assert page.ephemeral
    assert "**die**: passed, 2 attempts" in page.content
    await chat.choose(page, "die", teacher)
    assert "Attempt 1 of 2 (the best)" in page.content
    assert fenced(page).startswith("print('`")
    await chat.choose(page, "Attempt 2", teacher)
    assert await attached(page) == b"stub = 1\n" * 50

    await set_mark(chat, teacher, chat.ann, "die", mark="87,5%", comment="*Tidy* @everyone")
    status = (await chat.slash("challenge status")).content
    assert "mark: **87.5** out of 100" in status
    assert "comment: \\*Tidy\\* @\u200beveryone" in status
    assert "87.5" not in (await chat.slash("challenge status", chat.bob)).content
    await set_mark(chat, teacher, chat.ann, "die", mark="", comment="")
    assert "Teacher" not in (await chat.slash("challenge status")).content


async def test_a_mark_stays_in_its_server(chat, teacher, graded):
    await graded(chat.ann, "die")
    await set_mark(chat, teacher, chat.ann, "die", mark="61", comment="Untidy")
    guild = chat.env.create_guild()
    channel, other = guild.create_text_channel("x"), chat.member("x", guild, manage_guild=True)
    ann = guild.add_member(chat.ann.user)
    await other.slash(channel, "class assign", name="die")
    status = last(await ann.slash(channel, "challenge status")).content
    page = last(await other.slash(channel, "class student", member=ann)).content
    for text in (status, page):
        assert "**die**: not started" in text
        assert not any(private in text for private in ("**61**", "Untidy"))


@pytest.mark.parametrize(
    ("typed", "mark"), [("8/10", "80"), ("7,5 out of 20", "37.5"), ("2 / 3", "66.67"), ("0/5", "0")]
)
async def test_a_mark_can_be_a_share(chat, teacher, graded, typed, mark):
    await graded(chat.ann, "die")
    await set_mark(chat, teacher, chat.ann, "die", mark=typed)
    assert [row["mark"] for row in await sheet(chat, teacher)] == [mark]


@pytest.mark.parametrize(
    ("mark", "comment", "cause"),
    [
        ("B+", "Good.", "from 0 to 100"),
        ("11/10", "Good.", "from 0 to 100"),
        ("0/0", "", "from 0 to 100"),
        ("80", "Too long. " * 70 + "End", "600 characters"),
    ],
)
async def test_a_refused_form_opens_again_as_it_was_typed(
    chat, teacher, graded, mark, comment, cause
):
    await graded(chat.ann, "die")
    page = await chat.slash("class student", teacher, member=chat.ann)
    await chat.choose(page, "die", teacher)
    await chat.fill(page, "Mark or comment…", teacher, mark=mark, comment=comment)
    assert cause in page.content
    assert "Teacher" not in (await chat.slash("challenge status")).content
    await chat.restart()
    form = await teacher.click(page, label="Mark or comment…")
    boxes = [label["component"].get("value") or "" for label in form.modal["components"]]
    assert boxes == [mark, comment]


async def test_a_mark_at_what_was_never_assigned_gets_its_column(chat, teacher, graded):
    await enrol(chat, teacher)
    await graded(chat.ann, "die", passed=2)
    await graded(chat.ann, "roll")
    await set_mark(chat, teacher, chat.ann, "die", mark="60")
    rows = await sheet(chat, teacher, format="canvas")
    assert rows[1]["Die (1234)"] == "60%"
    assert "roll" not in rows[1]


async def test_progress_counts_each_student_once(chat, teacher, graded):
    await upload_roster(chat, teacher, "name,id\nAnn,1\nBob,2")
    await chat.slash("class assign", teacher, name="die")
    for member in (chat.ann, chat.bob):
        await graded(member, "die")
    for options in ({}, {"name": "die"}):
        page = (await chat.slash("class progress", teacher, **options)).content
        assert "**die**: 2 of 2 passed. Students made 2 attempts." in page
        assert "Not joined: " in page


async def test_a_mark_without_a_submission_is_not_called_not_started(chat, teacher):
    await enrol(chat, teacher)
    await chat.slash("class assign", teacher, name="die")
    await set_mark(chat, teacher, chat.ann, "die", mark="60")
    overview = (await chat.slash("class progress", teacher)).content
    assert "**die**: 0 of 3 passed." in overview
    assert "- Marked by you: Arden, Ann" in overview
    lines = (await chat.slash("class progress", teacher, name="die")).content
    assert "Not started: 1. Not joined: 1. Marked by you: 1." in lines
    assert "Arden, Ann (Lab A): marked without a submission, your mark is 60" in lines
    assert "**die**: marked" in (await chat.slash("challenge status")).content
