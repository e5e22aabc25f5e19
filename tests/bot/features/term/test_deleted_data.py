"""Deleting their data takes a student's code and identity, and leaves the teacher's record."""

import json

import pytest

from bot.features.course import marks
from bot.storage.schema import DAY
from tests.support.chat import attached
from tests.support.classes import (
    DOUBLING,
    SQUARE,
    add_and_assign,
    confirm,
    correct,
    delete_data,
    enrol,
    join,
    set_mark,
    sheet,
    stored_text,
    submit,
)

COLUMNS = ("student", "name", "mark", "comment", "attempts")


async def record(chat, teacher):
    return [tuple(row[column] for column in COLUMNS) for row in await sheet(chat, teacher)]


async def news(chat, teacher):
    told = await teacher.slash(chat.channel, "class progress")
    return told.response.content if told.followups else ""


async def copied(chat, teacher, graded, member):
    await graded(member, "die", code="my_own_code")
    await set_mark(chat, teacher, member, "die", mark="0", comment="Copied")


async def test_the_row_keeps_its_marks_also_when_the_student_comes_back(
    chat, teacher, graded, services
):
    zoe = chat.member("zoe_on_discord")
    await enrol(chat, teacher)
    await join(chat, teacher, zoe, "453")
    await copied(chat, teacher, graded, zoe)
    summary = await chat.slash("privacy", zoe)
    data = json.loads(await attached(await chat.click(summary, "Export", zoe)))
    assert [row["name"] for row in data["roster"]] == ["Cole, Cy"]
    await chat.click(summary, "Delete", zoe)
    assert "your row on the roster, with its marks and comments" in summary.content
    await chat.click(summary, "Delete everything", zoe)

    stored = await stored_text(services)
    assert not any(gone in stored for gone in (str(zoe.id), "zoe_on_discord", "my_own_code"))
    assert "**Cole, Cy** deleted their data" in await news(chat, teacher)
    assert await news(chat, teacher) == ""
    assert await record(chat, teacher) == [("Cole, Cy", "Cole, Cy", "0", "Copied", "1")]
    assert (await sheet(chat, teacher))[0]["discord id"] == ""
    assert "Copied" not in (await chat.slash("challenge status", zoe)).content

    for attempts in "23":
        await graded(zoe, "die")
        await join(chat, teacher, zoe, "453")
        assert await record(chat, teacher) == [(zoe.name, "Cole, Cy", "0", "Copied", attempts)]
        page = await chat.slash("class student", teacher, member=zoe)
        await chat.choose(page, "die", teacher)
        assert "They have deleted this code." in page.content
        await delete_data(chat, zoe)


async def test_without_a_roster_the_teachers_mark_stays_and_the_teacher_is_told(
    chat, teacher, graded, services
):
    await copied(chat, teacher, graded, chat.ann)
    await graded(chat.bob, "die")
    await graded(teacher, "die")
    for member in (chat.ann, chat.bob, teacher):
        await delete_data(chat, member)
        assert str(member.id) not in await stored_text(services)
    first, second = (await news(chat, teacher)).splitlines()
    assert "the name **Former student 1**: **die**, mark 0, comment `Copied`" in first
    assert "1 student deleted their data" in second
    assert await record(chat, teacher) == [("Former student 1", "", "0", "Copied", "1")]


async def test_kept_marks_return_to_their_row_after_a_wrong_link(chat, teacher, graded):
    await enrol(chat, teacher)
    await copied(chat, teacher, graded, chat.ann)
    await delete_data(chat, chat.ann)
    sly = chat.member("sly")
    await graded(sly, "roll")
    await join(chat, teacher, sly, "451")
    await set_mark(chat, teacher, sly, "die", mark="5", comment="Copied")
    page = await chat.slash("class student", teacher, member=chat.ann)
    await chat.fill(page, "Link…", teacher, student="451")
    await chat.click(page, "Link anyway", teacher)
    assert await record(chat, teacher) == [
        ("Arden, Ann", "Arden, Ann", "5", "Copied", "1"),
        ("sly", "", "100", "", "1"),
    ]


async def test_no_mark_is_overwritten_when_a_student_comes_back(chat, teacher, graded):
    await enrol(chat, teacher)
    await copied(chat, teacher, graded, chat.ann)
    await delete_data(chat, chat.ann)
    await graded(chat.ann, "die")
    await set_mark(chat, teacher, chat.ann, "die", mark="50")
    await chat.slash("challenge join", id="451")
    assert "I did not link **Arden, Ann**" in (await confirm(chat, teacher)).content
    await set_mark(chat, teacher, chat.ann, "die", mark="")
    await confirm(chat, teacher)
    assert await record(chat, teacher) == [("ann", "Arden, Ann", "0", "Copied", "2")]


@pytest.mark.usefixtures("sandbox")
async def test_deleting_escapes_neither_the_daily_limit_nor_a_regrades_report(
    chat, teacher, clock, monkeypatch
):
    monkeypatch.setattr(marks, "SUBMISSIONS_PER_DAY", 1)
    await enrol(chat, teacher)
    await add_and_assign(chat, teacher, SQUARE.replace("n * n", "n + n"))
    await submit(chat, chat.ann, DOUBLING)
    await delete_data(chat, chat.ann)
    assert "The limit is 1" in (await submit(chat, chat.ann)).content
    report = (await correct(chat, teacher)).content
    assert "with deleted code" in report
    assert report.endswith("\n- Arden, Ann")
    clock.seconds += DAY
    assert "Passed" in (await submit(chat, chat.ann)).content


async def test_the_teacher_hears_the_name_also_after_the_student_is_back(chat, teacher, graded):
    await enrol(chat, teacher)
    await copied(chat, teacher, graded, chat.ann)
    page = await chat.slash("class student", teacher, member=chat.ann)
    await delete_data(chat, chat.ann)
    await chat.fill(page, "Link…", teacher, student="451")
    assert "**Arden, Ann** deleted their data" in await news(chat, teacher)


async def test_a_mark_given_just_after_a_deletion_is_not_left_out_silently(chat, teacher, graded):
    await enrol(chat, teacher)
    await graded(chat.ann, "die")
    page = await chat.slash("class student", teacher, member=chat.ann)
    await chat.choose(page, "die", teacher)
    await delete_data(chat, chat.ann)
    await chat.fill(page, "Mark or comment…", teacher, mark="0")
    assert "not linked to the roster" in page.content
    export = await chat.slash("class export", teacher, format="canvas")
    chat.nameless = f"<@{chat.ann.id}>"
    assert f"not linked to the roster: {chat.nameless} for **die**" in export.content
