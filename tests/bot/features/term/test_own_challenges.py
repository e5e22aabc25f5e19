"""A challenge's life: secret, opened, replaced and deleted, with no mark won early or lost."""

import pytest

from bot.chat.timers import FIRST_WAIT
from bot.storage.schema import DAY
from tests.support.chat import attached, labels, last
from tests.support.classes import (
    SQUARE,
    add,
    add_and_assign,
    enrol,
    join,
    set_mark,
    sheet,
    stored_text,
    submit,
    upload_roster,
)
from tests.support.due_work import run_due_work
from tests.support.exercises import zipped

SECRET = "The secret question."


async def assign(chat, teacher, name="exam", **options):
    return await chat.slash("class assign", teacher, name=name, **options)


async def can_read(chat, member):
    return SECRET in (await chat.slash("challenge show", member, name="exam")).content


async def test_students_find_no_trace_of_what_is_not_assigned(chat, teacher, own_challenge):
    await own_challenge("exam")
    for command in ("challenge list", "challenge status"):
        assert "exam" not in (await chat.slash(command)).content
    for command in ("challenge show", "challenge inputs", "challenge submit"):
        assert "no challenge `exam`" in (await chat.slash(command, name="exam")).content
    assert "no challenge `exam`" in (await submit(chat, chat.ann, name="exam")).content
    assert not await chat.ann.autocomplete(chat.channel, "challenge show", "name", "exa")
    assert await teacher.autocomplete(chat.channel, "challenge show", "name", "exa")
    assert await can_read(chat, teacher)
    assert "hidden until you assign it" in (await chat.slash("challenge list", teacher)).content
    assert SECRET in (await assign(chat, teacher)).content
    assert await can_read(chat, chat.ann)


async def test_a_statement_is_posted_once_when_it_opens(
    chat, teacher, own_challenge, services, clock, posts
):
    await own_challenge("exam")
    await own_challenge("withdrawn")
    for name in ("exam", "die", "withdrawn"):
        assert SECRET not in (await assign(chat, teacher, name, opens="2 days")).content
    await assign(chat, teacher, "roll", opens="1 day", closes="25 hours")
    await chat.slash("class remove", teacher, name="withdrawn")
    await run_due_work(services)
    assert (posts, await can_read(chat, chat.ann)) == ([], False)
    clock.seconds += 2 * DAY
    for posts.is_down in (True, False, False):
        await run_due_work(services)
        clock.seconds += FIRST_WAIT
    die, exam = sorted((reply for _, reply in posts), key=lambda reply: reply.text)
    assert die.text.startswith("## die\n")
    assert exam.text.startswith(f"## exam\n{SECRET}")
    assert (exam.rows[0][0].label, exam.private) == ("Submit", False)


async def test_one_sections_exam_stays_secret_from_the_others(
    chat, teacher, own_challenge, services, clock, posts
):
    await enrol(chat, teacher)
    await own_challenge("exam")
    everybody = (chat.ann, chat.bob, chat.member("stranger"))
    assert SECRET not in (await assign(chat, teacher, section="Lab A")).content
    assert [await can_read(chat, each) for each in everybody] == [True, False, False]
    await assign(chat, teacher, section="Lab B", opens="1 day")
    assert SECRET not in (await assign(chat, teacher)).content
    assert [await can_read(chat, each) for each in everybody] == [True, False, False]
    clock.seconds += DAY
    await run_due_work(services)
    assert [SECRET in reply.text for _, reply in posts] == [True]
    assert [await can_read(chat, each) for each in everybody] == [True, True, True]


async def test_a_built_in_challenge_takes_no_work_before_it_opens(chat, teacher):
    await enrol(chat, teacher)
    await assign(chat, teacher, "best-tile", opens="1 day")
    await assign(chat, teacher, "die")
    await assign(chat, teacher, "die", section="Lab B", opens="1 day")
    assert "**best-tile** opens <t:" in (await submit(chat, chat.ann, name="best-tile")).content
    assert "not open to you" in (await submit(chat, chat.member("cy"), name="die")).content
    assert "Nobody has submitted" in (await chat.slash("class export", teacher)).content


async def test_staying_off_the_roster_does_not_get_round_a_sections_closing(chat, teacher, clock):
    await enrol(chat, teacher)
    await assign(chat, teacher, "die")
    await assign(chat, teacher, "die", section="Lab A", closes="1 hour")
    clock.seconds += DAY
    assert "has closed for some" in (await submit(chat, chat.member("cy"), name="die")).content


async def test_practice_from_before_the_opening_does_not_count(chat, teacher, graded, clock):
    async def marks():
        return [(row["student"], row["cases passed"]) for row in await sheet(chat, teacher)]

    await graded(chat.ann, "die")
    clock.seconds += 60
    question = await assign(chat, teacher, "die", opens="1 day")
    assert "1 student submitted **die** before it would open: ann." in question.content
    assert await marks() == [("ann", "8")]
    await chat.click(question, "Assign it", teacher)
    assert "**die**: not started" in (await chat.slash("challenge status")).content
    clock.seconds += 60
    assert not (await assign(chat, teacher, "die", opens="now")).ephemeral
    await graded(chat.ann, "die", passed=2)
    clock.seconds += 60
    assert not (await assign(chat, teacher, "die", opens="now")).ephemeral
    assert await marks() == [("ann", "2")]
    await assign(chat, teacher, "die", opens="none")
    assert await marks() == [("ann", "8")]


@pytest.mark.usefixtures("sandbox")
async def test_another_exercise_of_the_same_name_replaces_nothing_unasked(chat, teacher):
    async def add_week(week, *names):
        files = {}
        for name in names:
            files[f"week{week}/{name}/README.md"] = f"Print {week}."
            files |= {f"week{week}/{name}/1.in": "", f"week{week}/{name}/1.out": str(week)}
        return await chat.slash("class add", teacher, file=("week.zip", zipped(files)))

    await add_week(3, "ex1", "ex2", "ex3")
    await assign(chat, teacher, "ex1")
    await assign(chat, teacher, "ex2")
    await submit(chat, chat.ann, "print(3)", "ex1")
    question = await add_week(4, "ex1", "ex2", "ex3")
    assert "- **ex1** has 1 submission. It begins: `Print 3.`\n  Download" in question.content
    assert "\n- **ex2** has 0" in question.content
    assert labels(question) == ["Replace and regrade", "Add under another name"]
    await chat.restart()
    await chat.click(question, "Add under another name", teacher)
    assert "**ex1** is added as **ex1-2**." in question.content
    assert [row["passed"] for row in await sheet(chat, teacher)] == ["yes"]
    assert "Print 4" not in (await chat.slash("challenge list")).content
    await assign(chat, teacher, "ex1-2")
    assert "Passed" in (await submit(chat, chat.ann, "print(4)", "ex1-2")).content


@pytest.mark.usefixtures("sandbox")
async def test_a_one_file_challenge_works_under_another_name(chat, teacher, graded):
    await add_and_assign(chat, teacher)
    await graded(chat.ann, "square")
    question = await add(chat, teacher, SQUARE.replace("n * n", "n + n"))
    await chat.click(question, "Add under another name", teacher)
    inputs = await chat.slash("challenge inputs", teacher, name="square-2")
    assert b'"challenge": "square-2"' in await inputs.attachments[0].read()


async def test_a_challenge_is_deleted_for_good_after_a_question(
    chat, teacher, own_challenge, graded, services
):
    await own_challenge("exam")
    await assign(chat, teacher)
    await graded(chat.ann, "exam")
    await graded(chat.ann, "die")
    await set_mark(chat, teacher, chat.ann, "exam", mark="50")
    await chat.slash("class remove", teacher, name="exam")
    assert await teacher.autocomplete(chat.channel, "class remove", "name", "exa")
    page = await chat.slash("class remove", teacher, name="exam")
    await chat.click(page, "Delete permanently…", teacher)
    assert "1 submission, and your marks, comments and extensions for 1 student" in page.content
    await own_challenge("exam")
    assert "added again" in (await chat.click(page, "Delete it", teacher)).content
    await chat.slash("class remove", teacher, name="exam")
    await chat.click(page, "Delete it", teacher)
    assert "exam" not in await stored_text(services)
    assert [row["challenge"] for row in await sheet(chat, teacher)] == ["die"]


async def test_early_work_comes_back_for_a_student_confirmed_since(chat, teacher, graded, clock):
    await upload_roster(chat, teacher)
    await graded(chat.bob, "die")
    clock.seconds += 60
    question = await assign(chat, teacher, "die", section="Lab A", opens="1 day")
    await chat.click(question, "Assign it", teacher)
    assert "Submit it again" in (await chat.slash("challenge status", chat.bob)).content
    await join(chat, teacher, chat.bob, "452")
    await assign(chat, teacher, "die", section="Lab A", opens="none")
    assert "**die**: passed" in (await chat.slash("challenge status", chat.bob)).content


async def test_what_was_assigned_by_mistake_comes_back_hidden(chat, teacher, own_challenge, graded):
    async def remove_and_add():
        reply = await chat.slash("class remove", teacher, name="exam")
        await own_challenge("exam")
        return reply.content

    await own_challenge("exam")
    await assign(chat, teacher)
    await graded(teacher, "exam")
    assert "is not assigned" in await remove_and_add()
    assert not await can_read(chat, chat.ann)
    await assign(chat, teacher)
    await graded(chat.ann, "exam", passed=1)
    assert "To show it to students again" in await remove_and_add()
    assert await can_read(chat, chat.ann)


@pytest.mark.parametrize(("days", "marks"), [(1, ["100%"]), (3, ["100%", "0%"])])
async def test_nobody_gets_0_for_what_was_removed_before_its_deadline(
    chat, teacher, own_challenge, graded, clock, days, marks
):
    await enrol(chat, teacher)
    await own_challenge("exam")
    await assign(chat, teacher, deadline="2 days")
    await graded(chat.ann, "exam")
    clock.seconds += days * DAY
    await chat.slash("class remove", teacher, name="exam")
    clock.seconds += 2 * DAY
    await upload_roster(chat, teacher)
    assert [row["exam"] for row in await sheet(chat, teacher, format="canvas")][1:] == marks


async def test_code_typed_while_it_closes_comes_back(chat, teacher, clock):
    form = await chat.ann.click(await assign(chat, teacher, "die", closes="1 hour"), label="Submit")
    clock.seconds += DAY
    refused = last(await chat.ann.submit_modal(form, {"code": "print('mine')"}))
    assert "I cannot accept your work" in refused.content
    assert (refused.ephemeral, await attached(refused)) == (True, b"print('mine')")


async def test_an_old_form_leaves_no_mark_for_the_next_challenge_of_that_name(
    chat, teacher, own_challenge, graded, services
):
    await own_challenge("exam")
    await graded(chat.ann, "exam")
    work = await set_mark(chat, teacher, chat.ann, "exam", mark="50")
    page = await chat.slash("class remove", teacher, name="exam")
    await chat.click(page, "Delete permanently…", teacher)
    await chat.click(page, "Delete it", teacher)
    refused = await chat.fill(work, "Mark or comment…", teacher, mark="0")
    assert "no challenge `exam`" in refused.content
    assert "exam" not in await stored_text(services)


@pytest.mark.usefixtures("sandbox")
async def test_work_says_when_it_is_not_assigned_in_this_server(chat, teacher):
    assert "not assigned here" in (await submit(chat, chat.ann, "print()", "die")).content
    await assign(chat, teacher, "die")
    assert "not assigned" not in (await submit(chat, chat.ann, "print()", "die")).content


async def test_an_extension_alone_does_not_keep_a_removed_challenge_assigned(
    chat, teacher, own_challenge
):
    await own_challenge("exam")
    await chat.slash("class assign", teacher, name="exam", deadline="2 days")
    await chat.slash("class extend", teacher, member=chat.ann, name="exam", deadline="1 day")
    assert "is not assigned" in (await chat.slash("class remove", teacher, name="exam")).content
