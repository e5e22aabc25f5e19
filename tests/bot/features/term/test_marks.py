"""A teacher's own marks and comments, and marks that rest on typed answers."""

import pytest

from tests.support.chat import attached, fenced, last
from tests.support.classes import (
    SQUARE,
    add,
    hand_in,
    set_mark,
)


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
